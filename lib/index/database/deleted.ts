/** The jobs that take files which were deleted for good out of the index, wherever it knew them. */
import { posix } from "node:path";
import { transact } from "./database.ts";
import type { IndexPlace } from "./place.ts";
import { removeUnused, withoutHeld } from "./removal.ts";

/** What a file has in common with its own rows, from before a move, a rename or an edit. */
export interface Likeness {
  name: string;
  inode: number | null;
  size: number;
}

export interface Row {
  name: string;
  /** The file's full path, and what was known of it there. */
  path: string;
  identity: string;
}

/** Job: the rows that may be those of some files. */
export function findRowsLike({ place, files }: { place: IndexPlace; files: Likeness[] }): Row[] {
  const names = new Set(files.map(({ name }) => name));
  const inodes = new Set(files.map(({ inode }) => `${inode}`));
  const sizes = new Set(files.map(({ size }) => `${size}`));
  const all = transact(place, "read", (database) => {
    return database.prepare("SELECT path AS name, identity FROM files").all() as Omit<
      Row,
      "path"
    >[];
  });
  const rows = all.map((row) => ({ ...row, path: row.name.replace(/\/\/\d+$/, "") }));
  return rows.filter(({ path, identity }) => {
    const [inode = "", size = ""] = identity.split(" ");
    return names.has(posix.basename(path)) || inodes.has(inode) || sizes.has(size);
  });
}

/** Job: removes some rows. Gives their hashes and the others, less those that a file still has. */
export function forgetRows(
  { place, rows, hashes }: { place: IndexPlace; rows: Row[]; hashes: string[] },
): string[] {
  return transact(place, "write", (database) => {
    const remove = database.prepare("DELETE FROM files WHERE path = ?");
    for (const { name } of rows) remove.run(name);
    return [...removeUnused(database), ...withoutHeld(database, hashes)];
  });
}
