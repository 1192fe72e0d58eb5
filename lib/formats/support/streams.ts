/** Between our blocks of bytes and the streams that decompressors take. */
import { Buffer } from "node:buffer";
import { Readable, type Transform } from "node:stream";
import { crc32 } from "node:zlib";
import { errorCode } from "../../base/errors.ts";
import { corrupt, libraryProblem, truncated } from "../../parsing/problem.ts";
import type { Child } from "../parts.ts";

export const ZLIB_OPTIONS = { chunkSize: 256 * 1024 };

/** What a zlib stream makes of some blocks. It reads no further than it is asked to. */
export async function* through(
  blocks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  transform: Transform,
): AsyncGenerator<Uint8Array> {
  const feed = Readable.from(blocks, { objectMode: false });
  feed.on("error", (error) => transform.destroy(error));
  try {
    yield* feed.pipe(transform) as AsyncIterable<Buffer>;
  } catch (error) {
    throw errorCode(error) === "Z_BUF_ERROR" ? truncated() : libraryProblem(error);
  } finally {
    feed.destroy();
  }
}

/** The same blocks, refused once they turn out not to have this size or this checksum. */
export async function* verified(
  blocks: AsyncIterable<Uint8Array>,
  size: number,
  checksum?: number,
): AsyncGenerator<Uint8Array> {
  let length = 0;
  let sum = 0;
  for await (const block of blocks) {
    length += block.length;
    if (length > size) throw corrupt();
    sum = crc32(block, sum);
    yield block;
  }
  if (length < size || (checksum !== undefined && sum !== checksum)) throw corrupt();
}

/** The one file that a compressed file holds: `a.txt` in `a.txt.gz`. */
export function uncompressed(compressedName: string, open: Child["open"]): Child {
  const name = compressedName.replace(/\.(tgz|tbz2?|txz)$/i, ".tar").replace(/\.(gz|bz2|xz)$/i, "");
  return { kind: "child", name, role: "whole", open };
}
