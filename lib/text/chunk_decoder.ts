/** Turns a text of any size into strings with LF line ends, a piece at a time. */
import { Buffer, isUtf8 } from "node:buffer";
import { chooseReadingEncoding, decode, detectEncoding, type Encoding } from "./decode.ts";
import { withLineFeeds } from "./lines.ts";

/** Small enough to stay in the processor's cache, and for its text to be collected young. */
export const CHUNK_BYTES = 96 * 1024;

export interface Chunk {
  text: string;
  /** Known to have only ASCII characters, which makes searching it cheaper. */
  isAscii: boolean;
  isLast: boolean;
  /** Nothing named its encoding and it is not UTF-8, so it was read as Windows-1252. */
  isAssumed?: boolean;
}

/** An encoding that the caller, or the text itself, has named. */
export interface NamedEncoding {
  label: string;
  /** Use it even for bytes that are valid UTF-8. */
  isCertain: boolean;
}

/** The UTF-16 encoding that a byte order mark names. */
export function wideEncoding(head: Uint8Array): Encoding | undefined {
  if (head.length < 2 || head[0]! < 0xfe) return undefined;
  const encoding = detectEncoding(head.subarray(0, 2));
  return encoding.startsWith("utf-16") ? encoding : undefined;
}

export class ChunkDecoder {
  #wide?: Encoding;
  #named?: TextDecoder;
  #endedInReturn = false;

  constructor(head: Uint8Array, private encoding?: NamedEncoding) {
    this.#wide = wideEncoding(head);
  }

  /** The nearest place at or before an even `index` where a cut splits no character. */
  boundaryBefore(bytes: Uint8Array, index: number): number {
    if (this.#wide) {
      const highByte = bytes[this.#wide === "utf-16le" ? index + 1 : index] ?? 0;
      return (highByte & 0xfc) === 0xdc ? index - 2 : index;
    }
    let cut = index;
    while (cut > index - 3 && ((bytes[cut] ?? 0) & 0xc0) === 0x80) cut--;
    return cut;
  }

  /** Decodes the next bytes, which end at a boundary. */
  decode(bytes: Uint8Array, isLast: boolean): Chunk {
    const named = this.#namedDecoder(bytes);
    const encoding = named ? undefined : this.#wide ?? chooseReadingEncoding(bytes);
    let text = named ? named.decode(bytes, { stream: !isLast }) : decode(bytes, encoding);
    // A stray byte is one character too, but one that no query holds.
    const isAscii = encoding === "utf-8" && text.length === bytes.length;
    if (this.#endedInReturn && text[0] === "\n") text = text.slice(1);
    this.#endedInReturn = text.endsWith("\r");
    return { text: withLineFeeds(text), isAscii, isLast, isAssumed: encoding === "windows-1252" };
  }

  /** Once in use it is kept, since a character may lie across two chunks. */
  #namedDecoder(bytes: Uint8Array): TextDecoder | undefined {
    if (!this.encoding || this.#wide || this.#named) return this.#named;
    if (this.encoding.isCertain || !isUtf8(bytes)) {
      this.#named = new TextDecoder(this.encoding.label);
    }
    return this.#named;
  }
}

/** The chunks of a text whose bytes come in blocks of any size. */
export async function* decodeBlocks(
  blocks: AsyncIterable<Uint8Array>,
  decoder: ChunkDecoder,
): AsyncGenerator<Chunk> {
  let waiting: Uint8Array = new Uint8Array(0);
  for await (const block of blocks) {
    waiting = waiting.length === 0 ? block : Buffer.concat([waiting, block]);
    while (waiting.length >= CHUNK_BYTES) {
      const end = decoder.boundaryBefore(waiting, CHUNK_BYTES - 2);
      yield decoder.decode(waiting.subarray(0, end), false);
      waiting = waiting.subarray(end);
    }
  }
  yield decoder.decode(waiting, true);
}
