/** Keeps columns of prose from being read across. */
import { runsOf } from "../base/runs.ts";
import { isFigure, type Phrase, tallerHeight } from "./phrases.ts";

/** This many lines of prose side by side show that a page has columns. */
export const COLUMN_LINES = 3;
const PROSE_WORDS = 4;
/** In heights of the font: how far from level the cells of one row of a scan may be. */
const ROW_REACH = 0.6;

type Line = Phrase[];

/** For phrases that come in no order: from the top down, and across each row. */
export function sortIntoLines(phrases: Phrase[]): Line[] {
  const middle = ({ baseline, height }: Phrase): number => baseline - height * 0.3;
  const downwards = phrases.toSorted((a, b) => middle(a) - middle(b));
  const lines = runsOf(downwards, (phrase, line) => {
    const reach = tallerHeight(phrase, line[0]!) * ROW_REACH;
    const isBeside = (other: Phrase): boolean =>
      Math.min(phrase.right, other.right) - Math.max(phrase.left, other.left) < reach;
    return middle(phrase) - middle(line[0]!) < reach && line.every(isBeside);
  });
  return lines.map((line) => line.sort((a, b) => a.left - b.left));
}

/** Where lines go across columns, gives each column's lines in turn. */
export function separateColumns(lines: Line[]): Line[] {
  const ordered: Line[] = [];
  for (let index = 0; index < lines.length;) {
    const { length, sides } = findColumns(lines, index) ?? { length: 1 };
    const parts = sides?.flatMap((side) => separateColumns(sortIntoLines(side)));
    for (const line of parts ?? [lines[index]!]) ordered.push(line);
    index += length;
  }
  return ordered;
}

/** The two sides of a gutter that starts at a line, and how many lines it goes down. */
function findColumns(
  lines: Line[],
  first: number,
): { length: number; sides?: Phrase[][] } | undefined {
  const [, second] = lines[first]!;
  if (!second || !lines[first]!.every(isLong)) return undefined;
  const isLeft = ({ left }: Phrase): boolean => left < second.left - second.height * 2;
  const endsColumns = (phrase: Phrase): boolean =>
    isFigure(phrase) || phrase.baseline < second.baseline - second.height ||
    (isLeft(phrase) && phrase.right > second.left);
  let end = first;
  while (end < lines.length && !lines[end]!.some(endsColumns)) end++;
  const beside = lines.slice(first, end);
  const paired = beside.filter((line) => line.some(isLeft) && !line.every(isLeft));
  const prose = paired.filter((line) => line.every(isLong));
  if (prose.length < Math.max(COLUMN_LINES, paired.length / 2)) return undefined;
  const phrases = beside.flat();
  return {
    length: beside.length,
    sides: [phrases.filter(isLeft), phrases.filter((one) => !isLeft(one))],
  };
}

function isLong({ words }: Phrase): boolean {
  return words >= PROSE_WORDS;
}
