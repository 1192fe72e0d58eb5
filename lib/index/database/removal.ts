/** Takes text out of the index, leaving no trace of it in the file. */
import type { DatabaseSync } from "node:sqlite";
import { parseTerms } from "../passages.ts";
import { IDS_PER_CONTENT, usedBytes } from "./database.ts";
import { VocabularyChanges } from "./vocabulary.ts";

const EVICTED_AT_ONCE = 500;
/** To erase a passage's words in place takes about as long as to rewrite this much of the index. */
const BYTES_PER_ERASURE = 250_000;

/** Removes the contents that no file has. Gives the keys and hashes that no other content has. */
export function removeUnused(database: DatabaseSync): string[] {
  const rows = database.prepare(
    "DELETE FROM contents WHERE id NOT IN (SELECT content FROM files) RETURNING id, key",
  ).all();
  if (rows.length === 0) return [];
  removeTexts(database, rows.map(({ id }) => id as number).sort((a, b) => a - b));
  const hashes = database.prepare(
    "DELETE FROM hashes WHERE content NOT IN (SELECT id FROM contents) RETURNING hash AS key",
  ).all();
  return withoutHeld(database, [...rows, ...hashes].map(({ key }) => key as string));
}

/** Those of some keys and hashes that nothing in the index has. */
export function withoutHeld(database: DatabaseSync, keys: string[]): string[] {
  const holder = database.prepare(
    "SELECT 1 FROM hashes WHERE hash = ?1 UNION ALL SELECT 1 FROM contents WHERE key = ?1",
  );
  return keys.filter((key) => !holder.get(key));
}

function removeTexts(database: DatabaseSync, removed: number[]): void {
  const ofContent = `id BETWEEN ?1 * ${IDS_PER_CONTENT} AND (?1 + 1) * ${IDS_PER_CONTENT} - 1`;
  const count = database.prepare(`SELECT count(*) AS count FROM passages WHERE ${ofContent}`);
  const passages = removed.reduce((sum, id) => sum + (count.get(id)!.count as number), 0);
  const isInPlace = passages * BYTES_PER_ERASURE < usedBytes(database);
  if (passages > 0) {
    database.exec(`INSERT INTO words (words, rank) VALUES ('secure-delete', ${Number(isInPlace)})`);
  }
  const texts = database.prepare(`SELECT id, text FROM passages WHERE ${ofContent} ORDER BY id`);
  const removeWords = database.prepare(
    "INSERT INTO words (words, rowid, terms) VALUES ('delete', ?, ?)",
  );
  const removePassages = database.prepare(`DELETE FROM passages WHERE ${ofContent}`);
  const removeOutlines = database.prepare(`DELETE FROM outlines WHERE ${ofContent}`);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const vocabulary = new VocabularyChanges();
  for (const content of removed) {
    for (const { id, text } of texts.all(content)) {
      const terms = parseTerms(decoder.decode(text as Uint8Array));
      removeWords.run(BigInt(id as number), terms);
      vocabulary.count(terms, -1);
    }
    removePassages.run(content);
    removeOutlines.run(content);
  }
  vocabulary.write(database);
  // Otherwise FTS5 only marks words as deleted, and keeps them until it merges.
  if (passages > 0 && !isInPlace) database.exec("INSERT INTO words (words) VALUES ('optimize')");
}

/** Drops the files of other folders, those indexed longest ago first, down to `goalBytes`. */
export function evict(database: DatabaseSync, prefix: string, goalBytes: number): void {
  const removeOldest = database.prepare(`
    DELETE FROM files WHERE path IN (
      SELECT path FROM files WHERE substr(path, 1, length(?1)) != ?1 ORDER BY content LIMIT ?2
    )
  `);
  // Twice as many each time, since each round may rewrite the words.
  for (let files = EVICTED_AT_ONCE; usedBytes(database) > goalBytes; files *= 2) {
    if (removeOldest.run(prefix, files).changes === 0) return;
    removeUnused(database);
  }
}
