import { createHash } from "node:crypto";
import { OpenFile } from "../../fs/open_file.ts";
import type { Interruptible } from "../../fs/source.ts";
import { joinRelative } from "../../sandbox/checked_path.ts";
import { walkAll } from "../../walk/walker.ts";

const BLOCK_BYTES = 256 * 1024;
/** Stands for a link or a device. */
const HASH_OF_OTHER = createHash("sha256").update("\0other").digest("hex");

/** The hash of a file that holds these bytes. */
export function hashOfBytes(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** A SHA-256 of a file's content, or of a folder's names and contents. It follows no link. */
export async function hashFile(path: string, work: Interruptible): Promise<string> {
  const { isFile, isDirectory } = Deno.lstatSync(path);
  if (isDirectory) return await hashOfFolder(path, work);
  return isFile ? await hashOfFile(path, work) : HASH_OF_OTHER;
}

async function hashOfFile(path: string, work: Interruptible): Promise<string> {
  const hash = createHash("sha256");
  await eachBlock(path, work, (block) => void hash.update(block));
  return hash.digest("hex");
}

async function hashOfFolder(top: string, work: Interruptible): Promise<string> {
  const folderHashes = new Map<string, string>();
  // Backwards, a walk gives each folder after those inside it.
  for (const { visit, listing } of [...walkAll(top)].reverse()) {
    const files = new Set(listing.files);
    const hash = createHash("sha256").update("\0folder");
    for (const name of Object.values(listing).flat().sort()) {
      const relative = joinRelative(visit.folder, name);
      const inner = files.has(name)
        ? await hashOfFile(`${top}/${relative}`, work)
        : folderHashes.get(relative) ?? HASH_OF_OTHER;
      hash.update(`\0${name}\0${inner}`);
    }
    folderHashes.set(visit.folder, hash.digest("hex"));
  }
  return folderHashes.get("")!;
}

/** Passes a file's content to `use`, a block at a time. */
export async function eachBlock(
  path: string,
  work: Interruptible,
  use: (block: Uint8Array) => void,
): Promise<void> {
  using file = new OpenFile(path, path);
  const buffer = new Uint8Array(Math.min(BLOCK_BYTES, file.size + 1));
  for (let position = 0;; position += buffer.length) {
    await work.checkpoint();
    const block = file.fill(buffer, position);
    use(block);
    if (block.length < buffer.length) return;
  }
}
