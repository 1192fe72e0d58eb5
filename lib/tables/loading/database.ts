import { DatabaseSync, type StatementSync } from "node:sqlite";

const PAGE_BYTES = 16_384;

/** What `node:sqlite` has in this Deno, and its types lack. */
export type Database = DatabaseSync & {
  serialize(): Uint8Array;
  deserialize(bytes: Uint8Array): void;
  limits: { length: number };
  setAuthorizer(decide: ((action: number, ...names: (string | null)[]) => number) | null): void;
};

export type Statement = StatementSync & { setReturnArrays(isOn: boolean): void };

/** A database that never touches the disk, and in which a misspelt `"name"` is no string. */
export function newDatabase(): Database {
  const db = new DatabaseSync(":memory:", { enableDoubleQuotedStringLiterals: false });
  db.exec(
    `PRAGMA page_size = ${PAGE_BYTES}; PRAGMA temp_store = MEMORY; PRAGMA journal_mode = OFF`,
  );
  return db as Database;
}

export function sizeOf(db: DatabaseSync): number {
  return Number(db.prepare("PRAGMA page_count").get()!.page_count) * PAGE_BYTES;
}

/** Any text as the name of a table or a column. */
export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""').replaceAll("\0", " ")}"`;
}

/** Any text as a value in SQL. */
export function literal(text: string): string {
  return `'${text.replaceAll("'", "''").replaceAll("\0", " ")}'`;
}
