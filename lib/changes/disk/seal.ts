import { createHash } from "node:crypto";
import { withFile } from "../../fs/open_file.ts";
import type { Work } from "../../fs/source.ts";

const BLOCK_BYTES = 256 * 1024;

/** The seal of a file that holds these bytes. */
export function hashOfBytes(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** A SHA-256 of a file's content, or of a folder's names and contents. It follows no link. */
export async function hashOf(path: string, work: Work): Promise<string> {
  const { isFile, isDirectory } = Deno.lstatSync(path);
  const hash = createHash("sha256");
  if (isFile) await eachBlock(path, work, (block) => void hash.update(block));
  else if (!isDirectory) hash.update("\0other");
  else {
    hash.update("\0folder");
    for (const name of Array.from(Deno.readDirSync(path), ({ name }) => name).sort()) {
      hash.update(`\0${name}\0${await hashOf(`${path}/${name}`, work)}`);
    }
  }
  return hash.digest("hex");
}

/** Disk a file's content to `use`, a block at a time. */
export function eachBlock(
  path: string,
  work: Work,
  use: (block: Uint8Array) => void,
): Promise<void> {
  return withFile(path, path, async (file) => {
    const buffer = new Uint8Array(Math.min(BLOCK_BYTES, file.size + 1));
    for (let position = 0;; position += buffer.length) {
      await work.checkpoint();
      const block = file.fill(buffer, position);
      use(block);
      if (block.length < buffer.length) return;
    }
  });
}
