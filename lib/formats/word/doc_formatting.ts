/** The character formatting of Word 97-2003, as far as it changes what a text says. */
import { Buffer } from "node:buffer";
import type { Bytes } from "../support/bytes.ts";

/** Where the File Information Block says that the list of pages is. */
const PAGE_LIST = 0xfa;
const PAGE_BYTES = 512;
export const SUPERSCRIPT = Uint8Array.of(0x48, 0x2a, 1);
export const STRUCK = Uint8Array.of(0x37, 0x08, 1);
export const NOT_STRUCK = Uint8Array.of(0x37, 0x08, 0);
/** A property is turned on by 1, or by 0x81, which means the opposite of its style's. */
const turnedOn = (...code: number[]): Uint8Array[] =>
  [1, 0x81].map((on) => Uint8Array.of(...code, on));
export const STRUCK_FORMS = turnedOn(0x37, 0x08);
/** A double line, and a tracked deletion. The parser reads both as live. */
export const ALSO_STRUCK = [...turnedOn(0x53, 0x2a), ...turnedOn(0x00, 0x08)];

export interface Range {
  from: number;
  to: number;
}

/** The pages of formatting, as views of the main stream that can be rewritten. */
export function findFormatPages(main: Bytes, table: Bytes): Buffer[] {
  const list = main.long(PAGE_LIST);
  const count = Math.floor((main.long(PAGE_LIST + 4) - 4) / 8);
  const pages: Buffer[] = [];
  for (let index = 0; index < count; index++) {
    const start = table.long(list + (count + 1 + index) * 4) * PAGE_BYTES;
    pages.push(Buffer.from(main.all.buffer).subarray(start, start + PAGE_BYTES));
  }
  return pages.filter((page) => page.length === PAGE_BYTES && findCodesStart(page) < PAGE_BYTES);
}

/** Says whether any of the codes was there. */
export function replaceCodes(pages: Buffer[], codes: Uint8Array[], other: Uint8Array): boolean {
  let isFound = false;
  for (const page of pages) {
    for (const code of codes) {
      for (
        let at = page.indexOf(code, findCodesStart(page));
        at >= 0;
        at = page.indexOf(code, at + 1)
      ) {
        page.set(other, at);
        isFound = true;
      }
    }
  }
  return isFound;
}

/** The bytes of text whose formatting has one of the codes, in order. */
export function findRuns(pages: Buffer[], codes: Uint8Array[]): Range[] {
  const ranges: Range[] = [];
  for (const page of pages) {
    const runs = page.at(-1)!;
    for (let run = 0; run < runs; run++) {
      const at = page[(runs + 1) * 4 + run]! * 2;
      const own = page.subarray(at + 1, at + 1 + page[at]!);
      if (at === 0 || !codes.some((code) => own.indexOf(code) >= 0)) continue;
      ranges.push({ from: page.readUInt32LE(run * 4), to: page.readUInt32LE(run * 4 + 4) });
    }
  }
  return ranges;
}

/** A page begins with the limits of its runs and a byte for each, and its last byte counts them. */
function findCodesStart(page: Buffer): number {
  return page.at(-1)! * 5 + 4;
}
