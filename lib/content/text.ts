import type { Input } from "../formats/input.ts";
import {
  type Chunk,
  ChunkDecoder,
  decodeBlocks,
  type NamedEncoding,
} from "../text/chunk_decoder.ts";

/** A text file, on disk or inside another, from its start. */
export function decodeText(input: Input, encoding?: NamedEncoding): AsyncGenerator<Chunk> {
  return decodeBlocks(input.blocks(), new ChunkDecoder(input.head, encoding));
}
