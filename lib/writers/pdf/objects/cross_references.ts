/** A PDF's index of where its objects lie. It throws at any doubt, and PDFium then repairs the file. */
import { Buffer } from "node:buffer";
import type { Parser } from "./parser.ts";
import { decodeStream } from "./streams.ts";
import { Dictionary } from "./values.ts";

const TAIL_BYTES = 2048;

/** An object that was deleted lies nowhere. */
export type Whereabouts = { offset: number } | { inStream: number } | undefined;

export interface CrossReferences {
  trailer: Dictionary;
  objects: Map<number, Whereabouts>;
}

/** One revision's part of the index. */
interface Section {
  trailer: Dictionary;
  entries: Iterable<[number, Whereabouts]>;
}

export function readCrossReferences(parser: Parser): CrossReferences {
  const tail = parser.textAt(Math.max(0, parser.source.size - TAIL_BYTES), TAIL_BYTES);
  const start = tail.slice(tail.lastIndexOf("startxref")).match(/\d+/)![0];
  const objects = new Map<number, Whereabouts>();
  const trailers: Dictionary[] = [];
  // The newest revision comes first, and a Set's iterator also visits what is added on the way.
  const offsets = new Set([Number(start)]);
  for (const offset of offsets) {
    const { trailer, entries } = readSection(parser, offset);
    // Word lists its compressed objects as deleted, and their real places in a second section.
    const hidden = trailer.number("XRefStm");
    const more = hidden === undefined ? [] : readSection(parser, hidden).entries;
    for (const [number, place] of [...more, ...entries]) {
      if (!objects.has(number)) objects.set(number, place);
    }
    trailers.push(trailer);
    offsets.add(trailer.number("Prev") ?? offset);
  }
  return { trailer: trailers[0]!, objects };
}

function readSection(parser: Parser, offset: number): Section {
  if (!/^\s*xref/.test(parser.textAt(offset, 16))) {
    const trailer = parser.objectAt(offset) as Dictionary;
    return { trailer, entries: streamEntries(trailer) };
  }
  const end = parser.indexOf("trailer", offset);
  const trailer = parser.valueAt(end + "trailer".length);
  if (end < 0 || !(trailer instanceof Dictionary)) throw new Error("No trailer");
  return { trailer, entries: tableEntries(parser.textAt(offset, end - offset)) };
}

/** A line of two numbers starts a run, and a line that ends in a letter is the run's next object. */
function* tableEntries(table: string): Generator<[number, Whereabouts]> {
  let number = 0;
  for (const [, first, use] of table.matchAll(/(\d+)\s+\d+\s*([nf])?/g)) {
    const offset = Number(first);
    if (use) yield [number++, use === "n" && offset > 0 ? { offset } : undefined];
    else number = offset;
  }
}

function* streamEntries(stream: Dictionary): Generator<[number, Whereabouts]> {
  const rows = Buffer.from(decodeStream(stream));
  const [typeWidth = 0, placeWidth = 0, restWidth = 0] = stream.list("W") as number[];
  const runs = stream.has("Index") ? stream.list("Index") as number[] : [0, stream.number("Size")!];
  let at = 0;
  for (let run = 0; run < runs.length; run += 2) {
    for (let index = 0; index < runs[run + 1]!; index++) {
      const type = typeWidth === 0 ? 1 : rows.readUIntBE(at, typeWidth);
      const place = rows.readUIntBE(at + typeWidth, placeWidth);
      const whereabouts = [undefined, { offset: place }, { inStream: place }][type];
      yield [runs[run]! + index, whereabouts];
      at += typeWidth + placeWidth + restWidth;
    }
  }
}
