/** Word 97-2003. Offsets are those of the File Information Block in Microsoft's [MS-DOC]. */
import { decode } from "../text/decode.ts";
import { checkTextSize } from "./limits.ts";
import { type Content, sideSections } from "./parts.ts";
import { locked } from "./problem.ts";
import { readProse } from "./prose.ts";
import type { Ole } from "./support/ole.ts";

const FIB = { version: 0x02, flags: 0x0a, storyLengths: 0x4c, pieceTable: 0x1a2 };
const IS_ENCRYPTED = 0x100;
const USES_TABLE_1 = 0x200;
const IS_NARROW = 0x40000000;
const WORD_97 = 0xc1;

/** A Word document, with its headers, footers, comments and text boxes. */
export function readDoc(ole: Ole): Content {
  const main = ole.stream("WordDocument")!;
  const fib = new DataView(main.buffer);
  const flags = fib.getUint16(FIB.flags, true);
  if (flags & IS_ENCRYPTED) throw locked();
  const content = { facts: ["Word document"], sections: readProse(ole.bytes, "doc") };
  const table = ole.stream(flags & USES_TABLE_1 ? "1Table" : "0Table");
  if (!table || fib.getUint16(FIB.version, true) < WORD_97) return content;

  // The stories follow each other in one run of text.
  const text = allText(main, new DataView(table.buffer), fib.getUint32(FIB.pieceTable, true));
  let end = 0;
  const [, , headers, , comments, , boxes, headerBoxes] = Array.from({ length: 8 }, (_, index) => {
    const story = text.slice(end, end += fib.getUint32(FIB.storyLengths + index * 4, true));
    // A field is its code, then what it shows.
    // deno-lint-ignore no-control-regex
    return story.replace(/\x13[^\x13-\x15]*/g, "").split("\r").map((line) =>
      line.replace(/\p{Cc}+/gu, " ")
    );
  });
  content.sections.push(...sideSections({
    "headers and footers": [...headers!, ...headerBoxes!],
    "comments": comments!,
    "text boxes": boxes!,
  }));
  return content;
}

function allText(main: Uint8Array, table: DataView, at: number): string {
  while (table.getUint8(at) === 1) at += 3 + table.getUint16(at + 1, true);
  const pieces = (table.getUint32(at + 1, true) - 4) / 12;
  const long = (offset: number): number => table.getUint32(at + 5 + offset, true);
  let text = "";
  for (let piece = 0; piece < pieces; piece++) {
    const length = long(piece * 4 + 4) - long(piece * 4);
    const place = long((pieces + 1) * 4 + piece * 8 + 2);
    const start = place & IS_NARROW ? (place ^ IS_NARROW) / 2 : place;
    text += place & IS_NARROW
      ? decode(main.subarray(start, start + length), "windows-1252")
      : decode(main.subarray(start, start + length * 2), "utf-16le");
    checkTextSize(text.length);
  }
  return text;
}
