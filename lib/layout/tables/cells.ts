/** Rows of placed pieces to the texts of cells. */
import type { Word } from "../page_layout.ts";
import { SPLIT_MARK } from "../phrases.ts";
import { centre, enclose, isFigure, isLeader, type Piece, type Stretch } from "./lines.ts";
import type { Row } from "./rows.ts";
import { findRulesBetween, reaches, type Rule } from "./rules.ts";

const SPLIT_IN_WORD = new RegExp(`${SPLIT_MARK} (?=\\p{Ll})`, "gu");
const ANY_SPLIT = new RegExp(`${SPLIT_MARK} ?`, "g");

export interface PageTable {
  /** Each has a text for every column. A cell that spans several is in the first. */
  rows: string[][];
  /** The same, with the words of a cell that spans rows in each of them. An amount is in one. */
  filledRows: string[][];
  /** Where their text is across the page, once it is upright. */
  columns: Stretch[];
  /** The baselines of its first and last lines, likewise. */
  top: number;
  bottom: number;
  /** The line just above it. */
  title?: string;
  words: Word[];
  /** It is too little to be a table by itself, but may go on with one. */
  isFragment?: boolean;
}

/** `levels` are a frame's. A cell that none of them closes at its top is part of the one above. */
export function fillCells(rows: Row[], columns: Stretch[], levels: Rule[]): PageTable {
  const cells = rows.map(() => columns.map((): Piece[] => []));
  const borders = rows.map((row, at) =>
    at === 0 ? [] : findRulesBetween(rows[at - 1]!.at(-1)!, row[0]!, levels)
  );
  const pieces = rows.map((row) => row.flatMap((line) => line.pieces));
  for (const [at, inRow] of pieces.entries()) {
    for (const piece of inRow.filter((piece) => !isLeader(piece) || piece.text.length < 4)) {
      let own = at;
      const mayRise = (): boolean =>
        !isFigure(piece) || cells[own - 1]![piece.column]!.length === 0;
      while (isOpenAt(borders[own]!, piece) && mayRise()) own--;
      cells[own]![piece.column]!.push(piece);
    }
  }
  const used = [...columns.keys()].filter((column) => cells.some((row) => row[column]!.length > 0));
  const all = pieces.flat();
  const measure = (column: number): Stretch => {
    const own = all.filter((piece) => piece.column === column && piece.lastColumn === column);
    return enclose(own.length > 0 ? own : [columns[column]!]);
  };
  const texts = cells.map((row) => used.map((column) => joinPieces(row[column]!)));
  const filled = texts.map((row) => [...row]);
  for (const [at, row] of filled.entries()) {
    for (const [place, column] of used.entries()) {
      const above = isOpenAt(borders[at]!, columns[column]!) ? filled[at - 1]![place]! : "";
      if (!isFigure({ text: above })) row[place] ||= above;
    }
  }
  const hasText = (_: unknown, at: number): boolean => texts[at]!.some(Boolean);
  return {
    rows: texts.filter(hasText),
    filledRows: filled.filter(hasText),
    columns: used.map(measure),
    top: rows[0]![0]!.baseline,
    bottom: rows.at(-1)!.at(-1)!.baseline,
    words: all.flatMap(({ words }) => words.map(({ word }) => word)),
  };
}

function isOpenAt(border: Rule[], piece: Stretch): boolean {
  return border.length > 0 && !border.some((rule) => reaches(rule, centre(piece)));
}

function joinPieces(pieces: Piece[]): string {
  const joined = pieces.map(({ text }) => text).join(" ");
  // As in running text, a word that was split is whole again. A name or a number keeps its hyphen.
  return joined.replace(SPLIT_IN_WORD, "")
    .replace(ANY_SPLIT, "-");
}
