/** The index's SQLite file. Each job opens it anew, so that it can be deleted at any time. */
import { DatabaseSync } from "node:sqlite";
import { reasonOf, UserError } from "../../base/errors.ts";
import { READING_VERSIONS, RECOGNITION_VERSION } from "../../content/versions.ts";
import { type IndexPlace, makeIndexFile, removeIndex } from "./place.ts";

/**
 * Raise the number when the tables, the words or the passages change. V8's is there for its Unicode
 * tables, since a passage is removed by giving the very words that it was added with.
 */
const VERSION = `3 ${Deno.version.v8.split(".")[0]} ${READING_VERSIONS} ${RECOGNITION_VERSION}`;
/** How long to wait for another server that is writing. */
const BUSY_MS = 20_000;

/**
 * A passage's id is its content's id times this, plus its number there. So is an outline's, with
 * the number of its entry.
 */
export const IDS_PER_CONTENT = 2 ** 24;

/** Text is a BLOB because node:sqlite ends TEXT at a NUL. */
const SCHEMA = `
  CREATE TABLE version (version TEXT, generation TEXT);
  CREATE TABLE files (path TEXT PRIMARY KEY, identity TEXT, content INTEGER) WITHOUT ROWID;
  CREATE INDEX files_by_content ON files (content);
  CREATE TABLE contents (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT, summary TEXT);
  CREATE INDEX contents_by_key ON contents (key);
  CREATE TABLE hashes (hash TEXT, content INTEGER, PRIMARY KEY (hash, content)) WITHOUT ROWID;
  CREATE TABLE outlines (id INTEGER PRIMARY KEY, outline TEXT);
  CREATE TABLE passages (id INTEGER PRIMARY KEY, section INTEGER, line INTEGER, text BLOB);
  CREATE VIRTUAL TABLE words USING fts5 (
    terms, content = '', columnsize = 0, detail = none, tokenize = 'ascii'
  );
  CREATE TABLE vocabulary (term TEXT PRIMARY KEY, passages INTEGER) WITHOUT ROWID;
`;

const RUINED =
  /malformed|not a database|corrupt|no such (table|column)|vtable|file format|fts5|JSON/i;

const UNUSABLE = "The index in the cache folder cannot be used";

const inMemory = new Map<string, DatabaseSync>();

class OtherVersion extends Error {}

/** Runs `work` in one transaction. An index that is ruined or of another version starts afresh. */
export function transact<T>(
  place: IndexPlace,
  mode: "read" | "write",
  work: (database: DatabaseSync) => T,
): T {
  try {
    return attempt(place, mode, work);
  } catch (error) {
    if (!(error instanceof OtherVersion) && !RUINED.test(String(error))) throw explained(error);
  }
  try {
    if (place.kind === "disk") removeIndex(place.path);
    return attempt(place, mode, work);
  } catch (error) {
    throw explained(error);
  }
}

/** Job: lets go of an index in memory. */
export function dropIndex({ place }: { place: IndexPlace }): void {
  if (place.kind !== "memory") return;
  inMemory.get(place.name)?.close();
  inMemory.delete(place.name);
}

/** Differs after any write. */
export function readGeneration(database: DatabaseSync): string {
  return database.prepare("SELECT generation FROM version").get()!.generation as string;
}

/** The bytes that the index uses. */
export function usedBytes(database: DatabaseSync): number {
  const query = `SELECT (page_count - freelist_count) * page_size AS bytes
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size`;
  return database.prepare(query).get()!.bytes as number;
}

function attempt<T>(place: IndexPlace, mode: string, work: (database: DatabaseSync) => T): T {
  const database = place.kind === "disk" ? openFile(place.path) : openMemory(place.name);
  try {
    ensureTables(database);
    database.exec(mode === "write" ? "BEGIN IMMEDIATE" : "BEGIN");
    const result = work(database);
    if (mode === "write") {
      database.prepare("UPDATE version SET generation = ?").run(crypto.randomUUID());
    }
    database.exec("COMMIT");
    return result;
  } finally {
    if (place.kind === "disk") database.close();
    else if (database.isTransaction) database.exec("ROLLBACK");
  }
}

function openFile(path: string): DatabaseSync {
  makeIndexFile(path);
  return new DatabaseSync(path, { timeout: BUSY_MS });
}

function openMemory(name: string): DatabaseSync {
  if (!inMemory.has(name)) inMemory.set(name, new DatabaseSync(":memory:"));
  return inMemory.get(name)!;
}

function ensureTables(database: DatabaseSync): void {
  database.exec("PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY");
  const isEmpty = (): boolean => !database.prepare("SELECT 1 FROM sqlite_schema").get();
  if (isEmpty()) {
    database.exec("PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE");
    // Another server may have been quicker.
    if (isEmpty()) {
      database.exec(SCHEMA);
      database.prepare("INSERT INTO version VALUES (?, ?)").run(VERSION, crypto.randomUUID());
    }
    database.exec("COMMIT");
  }
  const stored = database.prepare("SELECT version FROM version").get();
  if (stored?.version !== VERSION) throw new OtherVersion();
}

/** Whether a job failed because the cache folder is full, locked or out of reach. */
export function isIndexUnusable(error: unknown): error is UserError {
  return error instanceof UserError && error.message.startsWith(UNUSABLE);
}

/** Trouble with the cache folder is not a bug. */
function explained(error: unknown): unknown {
  const isOutside = /locked|is full|I\/O|readonly|unable to open|os error/.test(String(error));
  if (!isOutside) return error;
  return new UserError(`${UNUSABLE}: ${reasonOf(error)}`);
}
