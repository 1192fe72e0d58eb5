/** Word 6 to 2003. Offsets are those of the File Information Block in Microsoft's [MS-DOC]. */
import { checkTextSize } from "../../parsing/limits.ts";
import { corrupt, locked } from "../../parsing/problem.ts";
import { decode } from "../../text/decode.ts";
import { encloseStruck, settleStruck } from "../../text/struck.ts";
import type { Input } from "../input.ts";
import { asides, body, facts, type Part } from "../parts.ts";
import { Bytes } from "../support/bytes.ts";
import { embeddedInOle } from "../support/embedded.ts";
import { openOle } from "../support/ole.ts";
import {
  ALSO_STRUCK,
  findFormatPages,
  findRuns,
  NOT_STRUCK,
  type Range,
  replaceCodes,
  STRUCK,
  STRUCK_FORMS,
  SUPERSCRIPT,
} from "./doc_formatting.ts";
import { readProse } from "./prose.ts";

const FIB = { version: 0x02, flags: 0x0a, storyLengths: 0x4c, pieceTable: 0x1a2 };
const FIB_95 = { textStart: 0x18, textEnd: 0x1c, storyLengths: 0x34, pieceTable: 0x160 };
const IS_FAST_SAVED = 0x4;
const IS_ENCRYPTED = 0x100;
const USES_TABLE_1 = 0x200;
const IS_NARROW = 0x40000000;
const WORD_97 = 0xc0;

/** The text of all stories, and the struck stretches of it. */
interface Text {
  text: string;
  struck: Range[];
}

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
  const pages = findFormatPages(main, table);
  const save = (): Uint8Array => ole.toBytes({ WordDocument: main.all });
  const isRestruck = replaceCodes(pages, ALSO_STRUCK, STRUCK);
  const bytes = isRestruck ? save() : await input.bytes();
  const struck = findRuns(pages, STRUCK_FORMS);
  replaceCodes(pages, STRUCK_FORMS, NOT_STRUCK);
  const withRaised = replaceCodes(pages, [SUPERSCRIPT], STRUCK) ? save() : undefined;
  yield* readProse(bytes, "doc", withRaised);
  const text = readPieces(main, table, main.long(FIB.pieceTable), false, struck);
  const { headers, comments, boxes } = readStories(text, main, FIB.storyLengths);
  yield* asides({ "headers and footers": headers, "comments": comments, "text boxes": boxes });
}

/** Before Word 97 all text was of one byte a letter, and the one stream held everything. */
function* word95(main: Bytes, flags: number): Generator<Part> {
  yield facts("of 1995 or before: taken to be in Windows-1252, and struck text is not marked");
  const start = main.long(FIB_95.textStart);
  const text = flags & IS_FAST_SAVED
    ? readPieces(main, main, main.long(FIB_95.pieceTable), true)
    : {
      text: decode(main.run(start, main.long(FIB_95.textEnd) - start), "windows-1252"),
      struck: [],
    };
  const { own, footnotes, headers, comments, boxes } = readStories(text, main, FIB_95.storyLengths);
  yield body(own.filter((line) => line.trim() !== "").join("\n"));
  yield* asides({ footnotes, "headers and footers": headers, comments, "text boxes": boxes });
}

/** The lines of each story. The stories follow each other in one run of text. */
function readStories(
  text: Text,
  main: Bytes,
  lengths: number,
): Record<"own" | "footnotes" | "headers" | "comments" | "boxes", string[]> {
  let end = 0;
  const story = (index: number): string[] => {
    const start = end;
    end += main.long(lengths + index * 4);
    // A field is its code, then what it shows.
    // deno-lint-ignore no-control-regex
    const shown = sliceText(text, start, end).replace(/\x13[^\x13-\x15]*/g, "").replaceAll(
      "\x1f",
      "",
    );
    return settleStruck(shown).split("\r").map((line) => line.replace(/\p{Cc}+/gu, " "));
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

/** A stretch of the text, with what is struck in it enclosed. */
function sliceText({ text, struck }: Text, start: number, end: number): string {
  let slice = "";
  let at = start;
  for (const range of struck.filter(({ from, to }) => to > start && from < end)) {
    const [from, to] = [Math.max(at, range.from), Math.min(end, range.to)];
    slice += text.slice(at, from) + encloseStruck(text.slice(from, to));
    at = to;
  }
  return slice + text.slice(at, end);
}

/** `struckBytes` are places in the main stream. */
function readPieces(
  main: Bytes,
  table: Bytes,
  at: number,
  isAllNarrow: boolean,
  struckBytes: Range[] = [],
): Text {
  while (table.byte(at) === 1) at += 3 + table.short(at + 1);
  const pieces = (table.long(at + 1) - 4) / 12;
  const long = (offset: number): number => table.long(at + 5 + offset);
  let text = "";
  const struck: Range[] = [];
  for (let piece = 0; piece < pieces; piece++) {
    const length = long(piece * 4 + 4) - long(piece * 4);
    const place = long((pieces + 1) * 4 + piece * 8 + 2);
    const start = place & IS_NARROW ? (place ^ IS_NARROW) / 2 : place;
    const width = isAllNarrow || place & IS_NARROW ? 1 : 2;
    const end = start + length * width;
    const toIndex = (byte: number): number =>
      text.length + (Math.min(end, Math.max(start, byte)) - start) / width;
    for (const { from, to } of struckBytes) {
      if (to > start && from < end) struck.push({ from: toIndex(from), to: toIndex(to) });
    }
    text += decode(main.run(start, end - start), width === 1 ? "windows-1252" : "utf-16le");
    checkTextSize(text.length);
  }
  return { text, struck };
}
