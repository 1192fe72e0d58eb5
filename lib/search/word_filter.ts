/** Rules out most indexed documents by their words, so that their text need not be read. */
import type { IndexReader } from "../index/database/read.ts";
import { foldForIndex, NOT_A_WORD } from "../index/words.ts";
import { findSpacedNumber, plain, type Query } from "./pattern.ts";

const MIN_PIECE = 3;
const MAX_PIECES = 4;
/** A piece that is in more words than this rules out too little for its cost. */
const MAX_WORDS = 3000;

/**
 * Makes the test of whether a run of passages may hold the query. Each run of plain letters in a
 * literal query is inside some word of any text that matches it.
 */
export function passageTest(
  query: Query,
  reader: IndexReader,
): (first: number, count: number) => boolean {
  const isLiteral = !query.isRegex && !findSpacedNumber(query);
  const runs = isLiteral ? foldForIndex(plain(query)).match(/[a-z0-9]+/g) ?? [] : [];
  const pieces = runs.filter(({ length }) => length >= MIN_PIECE)
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_PIECES);
  const words = pieces.length > 0 ? reader.wordsHolding(pieces) : [];
  const holders = pieces
    .map((piece) => words.filter((word) => word.includes(piece)))
    .filter(({ length }) => length <= MAX_WORDS)
    .map((own) => new Set(reader.passagesWith([...own, NOT_A_WORD])));
  return (first, count) => holders.every((ids) => hasAny(ids, first, count));
}

function hasAny(ids: Set<number>, first: number, count: number): boolean {
  for (let id = first; id < first + count; id++) {
    if (ids.has(id)) return true;
  }
  return false;
}
