/** Where the index is kept. */
import { dirname, join } from "node:path";
import { tryLstat } from "../../fs/stat.ts";

export type IndexPlace =
  & { maxBytes: number }
  & (
    | { kind: "disk"; path: string }
    | { kind: "memory"; name: string }
  );

const MAX_INDEX_BYTES = 2_000_000_000;
const MAX_MEMORY_BYTES = 256_000_000;

export function onDisk(cacheFolder: string): IndexPlace & { kind: "disk" } {
  return { kind: "disk", path: join(cacheFolder, "index.sqlite"), maxBytes: MAX_INDEX_BYTES };
}

export function inMemory(): IndexPlace {
  return { kind: "memory", name: crypto.randomUUID(), maxBytes: MAX_MEMORY_BYTES };
}

/** SQLite would make the file readable by all. Its journal takes the file's own mode. */
export function makeIndexFile(path: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  Deno.openSync(path, { create: true, append: true, mode: 0o600 }).close();
}

/** Deletes the index, and first the journal that a kill may have left. */
export function removeIndex(path: string): void {
  for (const file of [`${path}-journal`, path]) {
    if (tryLstat(file)) Deno.removeSync(file);
  }
}
