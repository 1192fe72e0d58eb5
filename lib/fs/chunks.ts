/** Reads a text file of any size through one buffer, which is what makes a search quick. */
import {
  type Chunk,
  CHUNK_BYTES,
  ChunkDecoder,
  type NamedEncoding,
} from "../text/chunk_decoder.ts";
import type { OpenFile } from "./open_file.ts";

/** Shared by every file of a thread: a chunk is decoded before anything else can run. */
const buffer = new Uint8Array(CHUNK_BYTES);

/** The first bytes of a file. They are overwritten by the next read of any file. */
export function firstBytes(file: OpenFile): Uint8Array {
  return file.fill(buffer, 0);
}

/** The text of a file. `first` is what {@link firstBytes} just gave. */
export function* readChunks(
  file: OpenFile,
  first: Uint8Array,
  encoding?: NamedEncoding,
): Generator<Chunk> {
  const decoder = new ChunkDecoder(first, encoding);
  let bytes = first;
  let position = 0;
  while (bytes.length === CHUNK_BYTES) {
    const end = decoder.boundaryBefore(bytes, CHUNK_BYTES - 2);
    yield decoder.decode(bytes.subarray(0, end), false);
    position += end;
    bytes = file.fill(buffer, position);
  }
  yield decoder.decode(bytes, true);
}
