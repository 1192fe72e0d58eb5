/** Tells writing that could not be read from the stains, patterns and pictures that are rightly dropped. */
import { type Gray, quarterTurned } from "./gray.ts";
import { findLines, heightOf, lengthOf, type Line, median } from "./layout/lines.ts";
import { findMarks } from "./layout/marks.ts";
import type { Page } from "./orientation.ts";
import type { LineWord, ReadLine } from "./reader.ts";

/** In heights of a line: two or three words. */
const MIN_LENGTH = 7;
/** Fewer, in short lines only, are what a page in another alphabet gives when it is turned. */
const MIN_LETTERS = 20;
/** In pixels. */
const MIN_HEIGHT = 8;
/** Under both these mean odds and this share of letters in known words, a reading is gibberish. */
const GIBBERISH = {
  page: { sureness: 0.8, known: 0.15 },
  line: { sureness: 0.45, known: 0.15 },
  // Where the other lines are sure, poor print is no excuse.
  lineOfClearPage: { sureness: 0.6, known: 0.3 },
};
const CLEAR_PAGE_SURENESS = 0.9;
/** In shades of grey, between ink and paper. */
const MIN_CONTRAST = 40;
/** How often a row of writing meets ink, in each height of its length. */
const MIN_STROKES = 0.5;
/** Of the paper just above and below a line, the share that may have ink. */
const MAX_INK_AROUND = 0.12;
/** A row of stars or of boxes has this share of marks of one size, or more. */
const REPEATED = 0.6;

/** How much of a page's writing is not among the lines that were `kept`, or is there as gibberish. */
export function judgeMissed(
  { image, lines }: Page,
  kept: ReadLine[],
): "all" | "some" | undefined {
  // Such a page may not even be the right way up, so its own lines tell nothing.
  const words = kept.flatMap(({ words }) => words);
  const isScraps = sumLengths(words, () => 1) < MIN_LETTERS &&
    kept.every(({ line }) => lengthOf(line) < MIN_LENGTH);
  if (isScraps || isGibberish(words, GIBBERISH.page)) {
    return hasWriting(image) ? "all" : undefined;
  }
  const isClear = median(kept.map(({ words }) => measureSureness(words))) >= CLEAR_PAGE_SURENESS;
  const sound = kept.filter(({ words }) => !isLost(words, isClear));
  const read = new Set(sound.map(({ line }) => line));
  return lines.some((line) => !read.has(line) && isWriting(image, line)) ? "some" : undefined;
}

function isLost(words: LineWord[], isPageClear: boolean): boolean {
  const hasTwo = (shape: RegExp): boolean =>
    words.filter(({ text }) => shape.test(text)).length > 1;
  // One misread word or number is not a lost line.
  if (!hasTwo(/\p{L}{2}/u)) return false;
  if (!isPageClear) return isGibberish(words, GIBBERISH.line);
  // Small Cyrillic letters pass for Latin capitals, as in `MockBa`.
  return isGibberish(words, GIBBERISH.lineOfClearPage) ||
    (hasTwo(/\p{Ll}\p{Lu}/u) && isGibberish(words, GIBBERISH.page));
}

/** The networks spell any alphabet in Latin letters, but unsurely and in no known words. */
function isGibberish(words: LineWord[], limits: typeof GIBBERISH.page): boolean {
  const letters = sumLengths(words, () => 1);
  const known = sumLengths(words, ({ text, isKnown }) => Number(isKnown && text.length > 2));
  return letters === 0 ||
    (measureSureness(words) < limits.sureness && known / letters < limits.known);
}

function measureSureness(words: LineWord[]): number {
  return sumLengths(words, ({ confidence }) => confidence) / sumLengths(words, () => 1);
}

/** Whether a picture has writing that runs across it or down it, whatever its alphabet. */
export function hasWriting(image: Gray): boolean {
  const runsAcross = (turned: Gray): boolean =>
    findLines(findMarks(turned)).some((line) => isWriting(turned, line));
  return runsAcross(image) || runsAcross(quarterTurned(image));
}

/** Writing is a long row of unlike strokes, with clear paper above and below it. */
function isWriting(image: Gray, line: Line): boolean {
  const height = heightOf(line);
  if (height < MIN_HEIGHT || lengthOf(line) < MIN_LENGTH || isRepetitive(line)) return false;
  const [above, upper, middle, lower, below] = [-0.25, 0.3, 0.5, 0.7, 1.25]
    .map((depth) => sampleRow(image, line, depth)) as [
      number[],
      number[],
      number[],
      number[],
      number[],
    ];
  const paper = median([...above, ...below]);
  const depths = middle.map((shade) => Math.abs(shade - paper)).sort((a, b) => a - b);
  const ink = depths[Math.floor(depths.length * 0.95)]!;
  const inked = (row: number[]): boolean[] => row.map((shade) => Math.abs(shade - paper) > ink / 2);
  const strokes = inked(middle).filter((isInk, x, row) => isInk && !row[x - 1]).length;
  const lowerInk = inked(lower);
  // A bar code is the same at every height.
  const isBarred = measureShare(inked(upper).map((isInk, x) => isInk !== lowerInk[x])) < 0.1;
  return ink >= MIN_CONTRAST && strokes >= lengthOf(line) * MIN_STROKES && !isBarred &&
    measureShare(inked([...above, ...below])) <= MAX_INK_AROUND;
}

function isRepetitive({ letters }: Line): boolean {
  const sizes = letters.map(({ left, right, top, bottom }) =>
    [right - left, bottom - top] as const
  );
  const width = median(sizes.map(([width]) => width));
  const height = median(sizes.map(([, height]) => height));
  const isUsual = sizes.map(([w, h]) => Math.abs(w - width) <= 1 && Math.abs(h - height) <= 1);
  return letters.length > 4 && measureShare(isUsual) >= REPEATED;
}

/** The shades along a line, at a share of its height from its top. */
function sampleRow({ data, width, height }: Gray, line: Line, depth: number): number[] {
  return Array.from({ length: Math.floor(line.right - line.left) }, (_, step) => {
    const x = Math.floor(line.left) + step;
    const y = Math.round(line.top + heightOf(line) * depth + line.slope * x);
    return data[Math.min(height - 1, Math.max(0, y)) * width + x] ?? 0;
  });
}

function measureShare(tests: boolean[]): number {
  return tests.filter(Boolean).length / tests.length;
}

function sumLengths(words: LineWord[], weigh: (word: LineWord) => number): number {
  return words.reduce((sum, word) => sum + word.text.length * weigh(word), 0);
}
