/** Reads a text file of any size as a stream of strings with LF line ends. */
import { decode, type Encoding, encodingOf } from "../text/decode.ts";
import { withLineFeeds } from "../text/lines.ts";
import type { OpenFile } from "./open_file.ts";

/** Small enough to stay in the processor's cache, and for its text to be collected young. */
export const CHUNK_BYTES = 96 * 1024;
const HEAD_BYTES = 8192;

/** Shared by every file of a thread: a chunk is decoded before anything else can run. */
const buffer = new Uint8Array(CHUNK_BYTES);

export interface Chunk {
  text: string;
  /** Known to have only ASCII characters, which makes searching it cheaper. */
  isAscii: boolean;
  isLast: boolean;
}

/** The first bytes of a file. They are overwritten by the next read of any file. */
export function firstBytes(file: OpenFile): Uint8Array {
  return file.fill(buffer, 0);
}

/** The part of a file's first bytes by which its kind is told. */
export function headOf(first: Uint8Array): Uint8Array {
  return first.length > HEAD_BYTES ? first.subarray(0, HEAD_BYTES) : first;
}

/** Whether a file that starts with these bytes is something other than text. */
export function isBinary(head: Uint8Array): boolean {
  if (wideEncoding(head)) return false;
  if (head.includes(0)) return true;
  let controls = 0;
  const sampled = Math.min(head.length, 256);
  for (let index = 0; index < sampled; index++) {
    const byte = head[index]!;
    // Tabs, line ends, form feeds, Ctrl+Z and a terminal's colours all occur in text.
    if (byte < 7 || (byte > 13 && byte < 26)) controls++;
  }
  return controls > 1 && controls * 50 > sampled;
}

/** The text of a file from the byte at `position`. `first` is what {@link firstBytes} just gave. */
export function* chunksOf(file: OpenFile, first: Uint8Array, position = 0): Generator<Chunk> {
  const wide = wideEncoding(first);
  let bytes = position === 0 ? first : file.fill(buffer, position);
  if (position > 0) {
    const start = boundaryBefore(bytes, 4, wide);
    bytes = file.fill(buffer, position += start);
  }
  for (let endedInReturn = false;; bytes = file.fill(buffer, position)) {
    const isLast = bytes.length < CHUNK_BYTES;
    if (!isLast) bytes = bytes.subarray(0, boundaryBefore(bytes, CHUNK_BYTES - 2, wide));
    position += bytes.length;
    const encoding = wide ?? encodingOf(bytes);
    let text = decode(bytes, encoding);
    const isAscii = encoding === "utf-8" && text.length === bytes.length;
    if (endedInReturn && text[0] === "\n") text = text.slice(1);
    endedInReturn = text.endsWith("\r");
    yield { text: withLineFeeds(text), isAscii, isLast };
    if (isLast) return;
  }
}

/** The UTF-16 encoding that a file's byte order mark names, which holds for all of its chunks. */
function wideEncoding(first: Uint8Array): Encoding | undefined {
  if (first.length < 2 || first[0]! < 0xfe) return undefined;
  const encoding = encodingOf(first.subarray(0, 2));
  return encoding.startsWith("utf-16") ? encoding : undefined;
}

/** The nearest place at or before an even `index` where a cut splits no character. */
function boundaryBefore(bytes: Uint8Array, index: number, wide?: Encoding): number {
  if (wide) {
    const highByte = bytes[wide === "utf-16le" ? index + 1 : index] ?? 0;
    return (highByte & 0xfc) === 0xdc ? index - 2 : index;
  }
  let cut = index;
  while (cut > index - 3 && ((bytes[cut] ?? 0) & 0xc0) === 0x80) cut--;
  return cut;
}
