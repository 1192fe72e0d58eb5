/** The jobs that change the index. Each is one transaction, so a kill leaves all of it or none. */
import type { DatabaseSync } from "node:sqlite";
import type { JobContext } from "../../jobs/context.ts";
import type { KeyedFile } from "../extract.ts";
import type { Extract } from "../indexed_document.ts";
import { viewTest } from "../view.ts";
import { IDS_PER_CONTENT, transact, usedBytes } from "./database.ts";
import { type Folder, prefixOf, rowName } from "./known_files.ts";
import { evict, removeUnused } from "./removal.ts";
import { VocabularyChanges } from "./vocabulary.ts";

/** What share of its room a full index tries to free, from other folders. */
const EVICTED_SHARE = 0.1;

/** Job: ties files to the contents that the index has under their keys, and gives the others. */
export function linkFiles(
  { place, start, files }: Folder & { files: KeyedFile[] },
  { scope }: JobContext,
): KeyedFile[] {
  return transact(place, "write", (database) => {
    const link = linker(database, prefixOf(start));
    const isInView = viewTest(scope, start);
    const withKey = database.prepare(
      "SELECT id, summary FROM contents WHERE key = ? ORDER BY id DESC",
    );
    return files.filter((file) => {
      const same = withKey.all(file.key)
        .find(({ summary }) => isInView(JSON.parse(summary as string), file.path));
      if (same) link(file, same.id as number);
      return !same;
    });
  });
}

/** Job: adds new contents. Gives false, and adds nothing, if the index is full. */
export function storeFiles(
  { place, start, files }: Folder & { files: { file: KeyedFile; extract: Extract }[] },
): boolean {
  return transact(place, "write", (database) => {
    if (usedBytes(database) >= place.maxBytes) {
      evict(database, prefixOf(start), place.maxBytes * (1 - EVICTED_SHARE));
      if (usedBytes(database) >= place.maxBytes) return false;
    }
    const link = linker(database, prefixOf(start));
    const vocabulary = new VocabularyChanges();
    const insert = inserter(database, vocabulary);
    for (const { file, extract } of files) link(file, insert(extract));
    vocabulary.write(database);
    return true;
  });
}

/**
 * Job: removes the rows of files that have gone, and every text that no file has any more. Gives the
 * hashes that the cache should let go of.
 */
export function forgetFiles({ place, start, gone }: Folder & { gone: string[] }): string[] {
  return transact(place, "write", (database) => {
    const remove = database.prepare("DELETE FROM files WHERE path = ?");
    for (const name of gone) remove.run(prefixOf(start) + name);
    return removeUnused(database);
  });
}

function linker(database: DatabaseSync, prefix: string): (file: KeyedFile, id: number) => void {
  const replace = database.prepare("REPLACE INTO files VALUES (?, ?, ?)");
  return (file, content) => replace.run(prefix + rowName(file), file.identity, content);
}

function inserter(
  database: DatabaseSync,
  vocabulary: VocabularyChanges,
): (extract: Extract) => number {
  const addContent = database.prepare("INSERT INTO contents (key, summary) VALUES (?, ?)");
  const addHash = database.prepare("REPLACE INTO hashes VALUES (?, ?)");
  const addOutline = database.prepare("INSERT INTO outlines VALUES (?, ?)");
  const addPassage = database.prepare("INSERT INTO passages VALUES (?, ?, ?, ?)");
  const addTerms = database.prepare("INSERT INTO words (rowid, terms) VALUES (?, ?)");
  const findSame = database.prepare("SELECT id FROM contents WHERE key = ? AND summary = ?");
  const encoder = new TextEncoder();
  return ({ key, summary, hashes, texts }) => {
    const json = JSON.stringify(summary);
    const same = findSame.get(key, json);
    if (same) return same.id as number;
    const content = Number(addContent.run(key, json).lastInsertRowid);
    for (const hash of hashes) addHash.run(hash, content);
    const firstId = BigInt(content * IDS_PER_CONTENT);
    let id = firstId;
    for (const [entry, { outline, passages }] of texts.entries()) {
      if (outline) addOutline.run(firstId + BigInt(entry), JSON.stringify(outline));
      for (const { section, line, text, terms } of passages) {
        addPassage.run(id, section, line, encoder.encode(text));
        addTerms.run(id++, terms);
        vocabulary.count(terms, 1);
      }
    }
    return content;
  };
}
