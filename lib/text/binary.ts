/** Tells text from other bytes. */
import { wideEncoding } from "./chunk_decoder.ts";

export const HEAD_BYTES = 8192;
/** In fewer bytes than this, even one NUL is no accident. */
const SHORT_BYTES = 16;
const BYTES_PER_STRAY_NUL = 1000;

/** The part of a file's first bytes by which its kind is told. */
export function headOf(first: Uint8Array): Uint8Array {
  return first.length > HEAD_BYTES ? first.subarray(0, HEAD_BYTES) : first;
}

/** Whether a file that starts with these bytes is something other than text. */
export function isBinary(head: Uint8Array): boolean {
  return !wideEncoding(head) && (hasManyNuls(head) || hasManyControls(head));
}

function hasManyNuls(head: Uint8Array): boolean {
  let allowed = head.length < SHORT_BYTES ? 0 : 1 + head.length / BYTES_PER_STRAY_NUL;
  for (let at = head.indexOf(0); at >= 0; at = head.indexOf(0, at + 1)) {
    allowed--;
    if (allowed < 0) return true;
  }
  return false;
}

function hasManyControls(head: Uint8Array): boolean {
  let controls = 0;
  const sampled = Math.min(head.length, 256);
  for (let index = 0; index < sampled; index++) {
    const byte = head[index]!;
    // Tabs, line ends, form feeds, Ctrl+Z and a terminal's colours all occur in text.
    if (byte < 7 || (byte > 13 && byte < 26)) controls++;
  }
  return controls > 1 && controls * 50 > sampled;
}
