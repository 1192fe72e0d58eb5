/**
 * A page's phrases in reading order. The order of drawing is right for most pages, so it is kept
 * but for two things: a table's cells join their row, and columns of prose are not mixed.
 */
import { runsOf } from "../../base/runs.ts";
import { SPLIT_MARK } from "./glyphs.ts";
import { heightOf, isLevel, type Phrase } from "./phrases.ts";
import { RIGHT_TO_LEFT } from "./words.ts";

/** A phrase, and those under it that it wraps into. */
type Block = Phrase[];

/** A block of more lines than this is a paragraph, and never a cell. */
const CELL_LINES = 4;
/** This many lines of prose side by side show that a page has columns. */
const COLUMN_LINES = 3;
const CELL_SEPARATOR = "  ";

export function layOut(drawn: Phrase[]): string {
  const phrases = withColumnsApart(drawn);
  const levels = levelsOf(phrases, (phrase) => phrase);
  const rows = rowsOf(blocksOf(phrases, levels), guttersOf(levels));
  return rows.map(rowText).join("\n")
    .replaceAll(`${SPLIT_MARK}\n`, "")
    .replaceAll(SPLIT_MARK, "-");
}

function isProse({ words }: Phrase): boolean {
  return words >= 3;
}

function isFigure({ words, text }: Phrase): boolean {
  return words <= 1 && /\d/.test(text) && !/\p{L}{4}/u.test(text);
}

/** Undoes columns of prose that were drawn line by line across the page. */
function withColumnsApart(phrases: Phrase[]): Phrase[] {
  const lines = runsOf(phrases, (phrase) => phrase.followsInLine);
  const isAcrossColumns = (line: Phrase[]): boolean =>
    line.length > 1 && line.every(({ words }) => words >= 4);
  // A column's short last line leaves the line across the page with a short phrase, or with one less.
  const fitsColumns = (line: Phrase[], starts: Phrase[]): boolean =>
    line.every((phrase, index) => {
      const column = columnOf(phrase, starts);
      const isInside = phrase.right < (starts[column + 1]?.left ?? Infinity);
      return isInside && !isFigure(phrase) &&
        (index === 0 || column > columnOf(line[index - 1]!, starts));
    });
  const ordered: Phrase[] = [];
  for (let first = 0; first < lines.length;) {
    const starts = lines[first]!;
    let end = first + 1;
    while (isAcrossColumns(starts) && end < lines.length && fitsColumns(lines[end]!, starts)) end++;
    const run = lines.slice(first, end);
    const isColumns = run.filter(isAcrossColumns).length >= Math.max(COLUMN_LINES, run.length / 2);
    for (const phrase of isColumns ? byColumn(run.flat(), starts) : run.flat()) {
      ordered.push(phrase);
    }
    first = end;
  }
  return ordered;
}

function columnOf(phrase: Phrase, starts: Phrase[]): number {
  return Math.max(0, starts.findLastIndex(({ left }) => phrase.left > left - phrase.height * 2));
}

function byColumn(phrases: Phrase[], starts: Phrase[]): Phrase[] {
  return phrases.sort((a, b) => columnOf(a, starts) - columnOf(b, starts))
    .map((phrase) => ({ ...phrase, followsInLine: false }));
}

/** The things that stand on each baseline, from left to right. */
function levelsOf<T>(things: T[], phraseOf: (thing: T) => Phrase): T[][] {
  const sorted = things.toSorted((a, b) =>
    phraseOf(a).turns - phraseOf(b).turns || phraseOf(b).baseline - phraseOf(a).baseline
  );
  const levels = runsOf(sorted, (thing, [first]) => {
    const [own, other] = [phraseOf(thing), phraseOf(first!)];
    return own.turns === other.turns &&
      other.baseline - own.baseline <= Math.min(own.height, other.height) * 0.3;
  });
  return levels.map((level) => level.sort((a, b) => phraseOf(a).left - phraseOf(b).left));
}

/** Where each column of prose after the first begins. Rows are not joined across these. */
function guttersOf(levels: Phrase[][]): number[] {
  const starts: number[] = [];
  for (const [index, level] of levels.entries()) {
    // The lines of two columns need not be level with each other.
    const near = (levels[index + 1] ?? []).filter((phrase) =>
      level[0]!.baseline - phrase.baseline < phrase.height * 0.8
    );
    const beside = [...level, ...near].sort((a, b) => a.left - b.left);
    const prose = beside.filter(isProse);
    if (beside.some(isFigure) && prose.filter(({ words }) => words >= 6).length < 2) continue;
    for (let column = 1; column < prose.length; column++) {
      const [before, phrase] = [prose[column - 1]!, prose[column]!];
      if (before.right < phrase.left && !phrase.followsInLine) starts.push(phrase.left);
    }
  }
  const clusters = runsOf(starts.sort((a, b) => a - b), (left, [first]) => left - first! < 30);
  return clusters.filter(({ length }) => length >= COLUMN_LINES).map(([left]) => left! - 5);
}

function blocksOf(phrases: Phrase[], levels: Phrase[][]): Block[] {
  const besideFigure = new Set(levels.filter((level) => level.some(isFigure)).flat());
  return runsOf(phrases, (phrase, block) => {
    const above = block.at(-1)!;
    if (above.text.endsWith(SPLIT_MARK)) return true;
    if (besideFigure.has(above) && besideFigure.has(phrase)) return false;
    return wrapsInto(above, phrase);
  });
}

function wrapsInto(above: Phrase, below: Phrase): boolean {
  const drop = (above.baseline - below.baseline) / heightOf(above, below);
  const overlaps = below.left < above.right && above.left < below.right;
  if (above.turns !== below.turns || drop < 0.5 || drop > 1.5 || !overlaps) return false;
  if (isFigure(above) || isFigure(below)) return false;
  const isFull = above.right - above.left > (below.right - below.left) * 0.85;
  return /^\p{Ll}/u.test(below.text) || (above.words >= 4 && isFull);
}

/** Blocks that belong on one line, each row where its first block was drawn. */
function rowsOf(blocks: Block[], gutters: number[]): Block[][] {
  const columnAt = ([first]: Block): number => gutters.filter((left) => first!.left > left).length;
  const isCell = (block: Block): boolean => block.length <= CELL_LINES;
  const drawnTogether = runsOf(blocks, (block, row) => {
    const before = row.at(-1)!;
    return isCell(before) && isCell(block) && isBeside(before, block) &&
      (block[0]!.followsInLine || columnAt(before) === columnAt(block));
  });
  const candidates = drawnTogether.filter((row) => row.every(isCell));
  const joined = new Map<Block[], Block[][]>();
  for (const level of levelsOf(candidates, (row) => row[0]![0]!)) {
    const pieces = runsOf(
      level,
      (row, before) =>
        columnAt(row[0]!) === columnAt(before[0]![0]!) && isBeside(before.at(-1)!.at(-1)!, row[0]!),
    );
    for (const piece of pieces) piece.forEach((row) => joined.set(row, piece));
  }
  const pieces = new Set(drawnTogether.map((row) => joined.get(row) ?? [row]));
  return Array.from(pieces, (piece) => piece.flat());
}

/** Whether `next` stands to the right of a block, at some height that the two share. */
function isBeside(block: Block, next: Block): boolean {
  const [top, nextTop] = [block[0]!, next[0]!];
  const right = Math.max(...block.map((phrase) => phrase.right));
  const sharesHeight = isLevel(top, nextTop) ||
    (nextTop.baseline >= block.at(-1)!.baseline && next.at(-1)!.baseline <= top.baseline);
  return top.turns === nextTop.turns && sharesHeight && nextTop.left > right - top.height / 2;
}

function rowText(row: Block[]): string {
  const linesOf = (block: Block): string[] => block.map(({ text }) => text);
  if (row.length === 1) return linesOf(row[0]!).join("\n");
  const cells = row.map((block) => linesOf(block).join(" ").replaceAll(`${SPLIT_MARK} `, ""));
  const isBackward = cells.filter((cell) => RIGHT_TO_LEFT.test(cell)).length * 2 >= cells.length;
  return (isBackward ? cells.reverse() : cells).join(CELL_SEPARATOR);
}
