/** Word 6 to 2003. Offsets are those of the File Information Block in Microsoft's [MS-DOC]. */
import { Buffer } from "node:buffer";
import { decode } from "../../text/decode.ts";
import type { Input } from "../input.ts";
import { checkTextSize } from "../limits.ts";
import { asides, body, facts, type Part } from "../parts.ts";
import { corrupt, locked } from "../problem.ts";
import { Bytes } from "../support/bytes.ts";
import { embeddedInOle } from "../support/embedded.ts";
import { openOle } from "../support/ole.ts";
import { readProse } from "./prose.ts";

const FIB = { version: 0x02, flags: 0x0a, storyLengths: 0x4c, formatting: 0xfa, pieceTable: 0x1a2 };
const FIB_95 = { textStart: 0x18, textEnd: 0x1c, storyLengths: 0x34, pieceTable: 0x160 };
const IS_FAST_SAVED = 0x4;
const IS_ENCRYPTED = 0x100;
const USES_TABLE_1 = 0x200;
const IS_NARROW = 0x40000000;
const WORD_97 = 0xc0;
const PAGE_BYTES = 512;
const SUPERSCRIPT = Uint8Array.of(0x48, 0x2a, 1);
const STRIKE = Uint8Array.of(0x37, 0x08);

export async function* extract(input: Input): AsyncGenerator<Part> {
  const ole = await input.once(openOle);
  const main = new Bytes(ole.stream(/^WordDocument$/i)!);
  const flags = main.short(FIB.flags);
  if (flags & IS_ENCRYPTED) throw locked();
  yield* embeddedInOle(ole, /^ObjectPool\/[^/]+\//);
  yield facts("Word document");
  if (main.short(FIB.version) < WORD_97) return yield* word95(main, flags);

  const tableStream = ole.stream(flags & USES_TABLE_1 ? /^1Table$/ : /^0Table$/);
  if (!tableStream) throw corrupt();
  const table = new Bytes(tableStream);
  const hasRaised = strikeSuperscripts(main, table);
  const bytes = hasRaised ? ole.toBytes({ WordDocument: main.all }) : await input.bytes();
  yield* readProse(bytes, "doc", hasRaised);
  const text = piecesText(main, table, main.long(FIB.pieceTable), false);
  const { headers, comments, boxes } = storiesOf(text, main, FIB.storyLengths);
  yield* asides({ "headers and footers": headers, "comments": comments, "text boxes": boxes });
}

/** Before Word 97 all text was of one byte a letter, and the one stream held everything. */
function* word95(main: Bytes, flags: number): Generator<Part> {
  const start = main.long(FIB_95.textStart);
  const text = flags & IS_FAST_SAVED
    ? piecesText(main, main, main.long(FIB_95.pieceTable), true)
    : decode(main.run(start, main.long(FIB_95.textEnd) - start), "windows-1252");
  const { own, footnotes, headers, comments, boxes } = storiesOf(text, main, FIB_95.storyLengths);
  yield body(own.filter((line) => line.trim() !== "").join("\n"));
  yield* asides({ footnotes, "headers and footers": headers, comments, "text boxes": boxes });
}

/** The lines of each story. The stories follow each other in one run of text. */
function storiesOf(
  text: string,
  main: Bytes,
  lengths: number,
): Record<"own" | "footnotes" | "headers" | "comments" | "boxes", string[]> {
  let end = 0;
  const story = (index: number): string[] => {
    const start = end;
    end += main.long(lengths + index * 4);
    // A field is its code, then what it shows.
    // deno-lint-ignore no-control-regex
    const shown = text.slice(start, end).replace(/\x13[^\x13-\x15]*/g, "").replaceAll("\x1f", "");
    return shown.split("\r").map((line) => line.replace(/\p{Cc}+/gu, " "));
  };
  const [
    own = [],
    footnotes = [],
    headers = [],
    ,
    comments = [],
    endnotes = [],
    boxes = [],
    inHeaders = [],
  ] = Array.from({ length: 8 }, (_, index) => story(index));
  return {
    own,
    footnotes: [...footnotes, ...endnotes],
    headers: [...headers, ...inHeaders],
    comments,
    boxes,
  };
}

function piecesText(main: Bytes, table: Bytes, at: number, isAllNarrow: boolean): string {
  while (table.byte(at) === 1) at += 3 + table.short(at + 1);
  const pieces = (table.long(at + 1) - 4) / 12;
  const long = (offset: number): number => table.long(at + 5 + offset);
  let text = "";
  for (let piece = 0; piece < pieces; piece++) {
    const length = long(piece * 4 + 4) - long(piece * 4);
    const place = long((pieces + 1) * 4 + piece * 8 + 2);
    const start = place & IS_NARROW ? (place ^ IS_NARROW) / 2 : place;
    text += isAllNarrow || place & IS_NARROW
      ? decode(main.run(start, length), "windows-1252")
      : decode(main.run(start, length * 2), "utf-16le");
    checkTextSize(text.length);
  }
  return text;
}

/** Rewrites the pages of character formatting as `readProse` asks. Says whether any was raised. */
function strikeSuperscripts(main: Bytes, table: Bytes): boolean {
  const list = main.long(FIB.formatting);
  const pages = Math.floor((main.long(FIB.formatting + 4) - 4) / 8);
  let hasRaised = false;
  for (let index = 0; index < pages; index++) {
    const number = table.long(list + (pages + 1 + index) * 4);
    const page = Buffer.from(main.all.buffer).subarray(
      number * PAGE_BYTES,
      (number + 1) * PAGE_BYTES,
    );
    // A page begins with the limits of its runs, and its last byte counts them.
    const formatting = page.subarray((page.at(-1) ?? 0) * 5 + 4, -1);
    for (let at = formatting.indexOf(STRIKE); at >= 0; at = formatting.indexOf(STRIKE, at + 1)) {
      formatting[at + 2] = 0;
    }
    for (
      let at = formatting.indexOf(SUPERSCRIPT);
      at >= 0;
      at = formatting.indexOf(SUPERSCRIPT, at)
    ) {
      formatting.set(STRIKE, at);
      hasRaised = true;
    }
  }
  return hasRaised;
}
