/** Puts lines in reading order: row by row, but for columns of prose, which are read in turn. */
import { runsOf } from "../../base/runs.ts";
import { heightOf } from "./lines.ts";
import type { Box } from "./marks.ts";

/** A line's text, where it would be if the page were level. */
export interface Phrase extends Box {
  text: string;
}

/** This many rows with prose on both sides of a gap show that it is between columns. */
const COLUMN_ROWS = 3;
const CELL_SEPARATOR = "  ";

export function textOf(phrases: Phrase[]): string {
  return inOrder(phrases).map((row) => row.map(({ text }) => text).join(CELL_SEPARATOR)).join("\n")
    .replace(/(?<=\p{Ll}{2})-\n(?=\p{Ll}{2})/gu, "");
}

function inOrder(phrases: Phrase[]): Phrase[][] {
  const rows = rowsOf(phrases);
  const ordered: Phrase[][] = [];
  for (let index = 0; index < rows.length;) {
    const columns = columnsFrom(rows, index);
    ordered.push(...columns ? columns.sides.flatMap(inOrder) : [rows[index]!]);
    index += columns?.rows ?? 1;
  }
  return ordered;
}

function rowsOf(phrases: Phrase[]): Phrase[][] {
  const middle = ({ top, bottom }: Box): number => (top + bottom) / 2;
  const downwards = phrases.toSorted((a, b) => middle(a) - middle(b));
  const rows = runsOf(downwards, (phrase, row) => {
    const reach = Math.max(heightOf(phrase), heightOf(row[0]!)) * 0.65;
    const isBeside = (other: Phrase): boolean =>
      Math.min(phrase.right, other.right) - Math.max(phrase.left, other.left) < reach;
    return middle(phrase) - middle(row[0]!) < reach && row.every(isBeside);
  });
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}

/** The two sides of a gutter that starts at a row, and how many rows it goes down. */
function columnsFrom(
  rows: Phrase[][],
  first: number,
): { sides: Phrase[][]; rows: number } | undefined {
  const [, second] = rows[first]!;
  if (!second) return undefined;
  const gutter = second.left - heightOf(second) * 1.5;
  const crosses = ({ left, right }: Phrase): boolean =>
    left < gutter - heightOf(second) && right > second.left;
  let end = first;
  while (end < rows.length && !rows[end]!.some(crosses)) end++;
  const beside = rows.slice(first, end);
  const isLeft = ({ left }: Phrase): boolean => left < gutter - heightOf(second);
  const paired = beside.filter((row) => row.some(isLeft) && !row.every(isLeft));
  const prose = paired.filter((row) => row.every(isProse));
  if (prose.length < Math.max(COLUMN_ROWS, paired.length / 2)) return undefined;
  const phrases = beside.flat();
  const sides = [phrases.filter(isLeft), phrases.filter((phrase) => !isLeft(phrase))];
  return { sides, rows: beside.length };
}

function isProse({ text }: Phrase): boolean {
  return text.split(" ").length >= 4;
}
