/** Rules out most files from their bytes, which is several times faster than decoding them. */
import { isAscii } from "node:buffer";
import { CHUNK_BYTES } from "../text/chunks.ts";
import type { OpenFile } from "../text/open_file.ts";
import { plain, type Query } from "./pattern.ts";

/** Only this much of a query is looked for, which bounds the work at each position. */
const MAX_NEEDLE = 24;
const MIN_NEEDLE = 4;
/** A larger file is left to the full search, which can be interrupted. */
const MAX_BYTES = 32_000_000;
/** Setting this bit makes an ASCII letter lower case. It merges some signs too, which is harmless. */
const FOLD = 0x20;

export class Sieve {
  #needle: Uint8Array;
  /** For each pair of folded characters, the places in the needle where it occurs, as bits. */
  #pairs = new Uint32Array(128 * 128);

  /** A sieve for a literal query that is long enough to gain from one. */
  static for({ text, isRegex }: Query): Sieve | undefined {
    const bytes = new TextEncoder().encode(plain(text)).subarray(0, MAX_NEEDLE);
    return isRegex || bytes.length < MIN_NEEDLE || !isAscii(bytes) ? undefined : new Sieve(bytes);
  }

  private constructor(bytes: Uint8Array) {
    const needle = this.#needle = bytes.map((byte) => byte | FOLD);
    for (let at = 0; at + 1 < needle.length; at++) {
      this.#pairs[needle[at]! << 7 | needle[at + 1]!]! |= 1 << at;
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

  /** Any occurrence covers one of the pairs that are a needle's length less one apart. */
  #mayBeIn(bytes: Uint8Array): boolean {
    const [needle, pairs] = [this.#needle, this.#pairs];
    const stride = needle.length - 1;
    for (let at = 0, end = bytes.length - 1; at < end; at += stride) {
      let places = pairs[(bytes[at]! | FOLD) << 7 | bytes[at + 1]! | FOLD]!;
      while (places !== 0) {
        const place = 31 - Math.clz32(places);
        places ^= 1 << place;
        const start = at - place;
        if (start < 0 || start + stride > end) continue;
        let same = 0;
        while (same <= stride && (bytes[start + same]! | FOLD) === needle[same]) same++;
        if (same > stride) return true;
      }
    }
    return false;
  }
}
