/** Many programs draw a table by columns or by cells. This finds its rows again. */
import { runsOf } from "../base/runs.ts";
import { COLUMN_LINES } from "./columns.ts";
import { isFigure, isLevel, isProse, type Phrase, SPLIT_MARK, tallerHeight } from "./phrases.ts";

/** A phrase, and those under it that it wraps into. */
export type Block = Phrase[];

/** A block of more lines than this is a paragraph, and never a cell. */
const CELL_LINES = 4;

/** Each row is where its first cell was drawn. */
export function gatherRows(lines: Phrase[][]): Block[][] {
  const phrases = lines.flatMap((line) =>
    line.map((one, at) => ({ ...one, followsInLine: at > 0 }))
  );
  const levels = groupIntoLevels(phrases, (phrase) => phrase);
  const blocks = groupIntoBlocks(phrases, levels);
  return groupIntoRows(blocks, findGutters(levels));
}

/** The things that stand on each baseline, from left to right. */
function groupIntoLevels<T>(things: T[], getPhrase: (thing: T) => Phrase): T[][] {
  const sorted = things.toSorted((a, b) =>
    getPhrase(a).turns - getPhrase(b).turns || getPhrase(a).baseline - getPhrase(b).baseline
  );
  const levels = runsOf(sorted, (thing, [first]) => {
    const [own, other] = [getPhrase(thing), getPhrase(first!)];
    return own.turns === other.turns &&
      own.baseline - other.baseline <= Math.min(own.height, other.height) * 0.3;
  });
  return levels.map((level) => level.sort((a, b) => getPhrase(a).left - getPhrase(b).left));
}

/** Where each column of prose after the first begins. Rows are not joined across these. */
function findGutters(levels: Phrase[][]): number[] {
  const starts: number[] = [];
  for (const [index, level] of levels.entries()) {
    // The lines of two columns need not be level with each other.
    const near = (levels[index + 1] ?? []).filter((phrase) =>
      phrase.baseline - level[0]!.baseline < phrase.height * 0.8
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

function groupIntoBlocks(phrases: Phrase[], levels: Phrase[][]): Block[] {
  const besideFigure = new Set(levels.filter((level) => level.some(isFigure)).flat());
  return runsOf(phrases, (phrase, block) => {
    const above = block.at(-1)!;
    if (above.text.endsWith(SPLIT_MARK)) return true;
    if (besideFigure.has(above) && besideFigure.has(phrase)) return false;
    return wrapsInto(above, phrase);
  });
}

function wrapsInto(above: Phrase, below: Phrase): boolean {
  const drop = (below.baseline - above.baseline) / tallerHeight(above, below);
  const overlaps = below.left < above.right && above.left < below.right;
  if (above.turns !== below.turns || drop < 0.5 || drop > 1.5 || !overlaps) return false;
  if (isFigure(above) || isFigure(below)) return false;
  const isFull = above.right - above.left > (below.right - below.left) * 0.85;
  return /^\p{Ll}/u.test(below.text) || (above.words >= 4 && isFull);
}

/** Blocks that belong on one line, each row where its first block was drawn. */
function groupIntoRows(blocks: Block[], gutters: number[]): Block[][] {
  const columnAt = ([first]: Block): number => gutters.filter((left) => first!.left > left).length;
  const isCell = (block: Block): boolean => block.length <= CELL_LINES;
  const drawnTogether = runsOf(blocks, (block, row) => {
    const before = row.at(-1)!;
    return isCell(before) && isCell(block) && isBeside(before, block) &&
      (block[0]!.followsInLine || columnAt(before) === columnAt(block));
  });
  const candidates = drawnTogether.filter((row) => row.every(isCell));
  const joined = new Map<Block[], Block[][]>();
  for (const level of groupIntoLevels(candidates, (row) => row[0]![0]!)) {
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
    (nextTop.baseline <= block.at(-1)!.baseline && next.at(-1)!.baseline >= top.baseline);
  return top.turns === nextTop.turns && sharesHeight && nextTop.left > right - top.height / 2;
}
