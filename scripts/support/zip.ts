/** Whole ZIPs in memory. Neither way goes through the library that FileClerk reads them with. */
import { CFB } from "@e965/xlsx";
import { Buffer } from "node:buffer";
import { ZipWriter } from "../../lib/writers/zip.ts";

export type ZipContent = string | Uint8Array;

/** The files by their paths. Those in `programs` may be run. */
export function zip(
  files: Record<string, ZipContent>,
  { programs = [] as string[], modified = Date.now() } = {},
): Uint8Array {
  const blocks: Uint8Array[] = [];
  const writer = new ZipWriter((block) => void blocks.push(block));
  for (const [name, content] of Object.entries(files)) {
    const mode = programs.includes(name) ? 0o755 : 0o644;
    writer.addBytes(name, Buffer.from(content), { modified, mode });
  }
  writer.end();
  return Buffer.concat(blocks);
}

/** A ZIP's files, without its folders. */
export function unzip(bytes: Uint8Array): Record<string, Buffer> {
  const { FullPaths, FileIndex } = CFB.read(Buffer.from(bytes), { type: "buffer" });
  const files: Record<string, Buffer> = {};
  for (const [index, fullPath] of (FullPaths as string[]).entries()) {
    // The library puts everything under a root of its own, with a marker file.
    const path = fullPath.slice(FullPaths[0].length);
    if (/[^/]$/.test(path) && !path.startsWith("\x01")) {
      files[path] = Buffer.from(FileIndex[index].content);
    }
  }
  return files;
}
