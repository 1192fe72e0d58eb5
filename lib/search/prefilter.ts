/** Rules out most files from their bytes, which is several times faster than decoding them. */
import { isAscii } from "node:buffer";
import type { OpenFile } from "../fs/open_file.ts";
import { CHUNK_BYTES } from "../text/chunk_decoder.ts";
import { findSpacedNumber, plain, type Query } from "./pattern.ts";

/** Only this much of a query is looked for, which bounds the work at each position. */
const MAX_NEEDLE = 24;
const MIN_NEEDLE = 5;
const HASH_BITS = 12;
/** A larger file is left to the full search, which can be interrupted. */
const MAX_BYTES = 32_000_000;
/** Setting this bit makes an ASCII letter lower case. It merges some signs too, which is harmless. */
const FOLD = 0x20;

export class Prefilter {
  #needle: Uint8Array;
  /** By the hash of three characters, the places in the needle where they may start, as bits. */
  #places = new Int32Array(1 << HASH_BITS);

  /** A prefilter for a literal query that is long enough to gain from one. */
  static for(query: Query): Prefilter | undefined {
    const bytes = new TextEncoder().encode(plain(query)).subarray(0, MAX_NEEDLE);
    return query.isRegex || findSpacedNumber(query) || bytes.length < MIN_NEEDLE || !isAscii(bytes)
      ? undefined
      : new Prefilter(bytes);
  }

  private constructor(bytes: Uint8Array) {
    const needle = bytes.map((byte) => byte | FOLD);
    this.#needle = needle;
    for (let at = 0; at + 2 < needle.length; at++) {
      this.#places[hashFile(needle[at]! | needle[at + 1]! << 8 | needle[at + 2]! << 16)]! |= 1 <<
        at;
    }
  }

  /** Whether a file is all ASCII and lacks the query. It may overwrite `first`, the file's start. */
  rulesOut(file: OpenFile, first: Uint8Array): boolean {
    for (
      let block = first, position = 0;
      position < MAX_BYTES;
      block = file.fill(first, position)
    ) {
      if (!isAscii(block) || this.#mayBeIn(block)) return false;
      if (block.length < CHUNK_BYTES) return true;
      position += block.length - MAX_NEEDLE;
    }
    return false;
  }

  /** Any occurrence covers one of the triples that are a needle's length less two apart. */
  #mayBeIn(bytes: Uint8Array): boolean {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const [table, stride] = [this.#places, this.#needle.length - 2];
    for (let at = 0, last = bytes.length - 4; at <= last; at += stride) {
      const places = table[hashFile(view.getInt32(at, true))]!;
      if (places !== 0 && this.#isAround(bytes, at, places)) return true;
    }
    // The last triple has no fourth byte to be read with it.
    return this.#isAround(bytes, bytes.length - this.#needle.length, 1);
  }

  #isAround(bytes: Uint8Array, at: number, places: number): boolean {
    const needle = this.#needle;
    for (let start = at; places !== 0 && start >= 0; places >>>= 1, start--) {
      if ((places & 1) === 0 || start + needle.length > bytes.length) continue;
      let same = 0;
      while (same < needle.length && (bytes[start + same]! | FOLD) === needle[same]) same++;
      if (same === needle.length) return true;
    }
    return false;
  }
}

/** The hash of a word's three low bytes, folded. */
function hashFile(word: number): number {
  return Math.imul(word << 8 | 0x20202000, 0x9e3779b1) >>> 32 - HASH_BITS;
}
