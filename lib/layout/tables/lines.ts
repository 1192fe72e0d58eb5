/** Words to lines, and each line to the pieces that wide gaps and rules cut it into. */
import { runsOf } from "../../base/runs.ts";
import type { WordSpan } from "../phrases.ts";
import type { Rule } from "./rules.ts";
import { CELL_GAP, FIGURE_GAP, LEVEL } from "./tolerances.ts";

/** Some words of a line that belong to one cell. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  baseline: number;
  height: number;
  words: WordSpan[];
}

export interface Line {
  pieces: Piece[];
  baseline: number;
  height: number;
}

export interface Stretch {
  left: number;
  right: number;
}

const FIGURE =
  /^[(<>~*+−–-]?\s?(\p{Lu}{0,3}\p{Sc}|[A-Z]{3} )?\s?[(+−–-]?[.,]?\d[\d.,'’\s:/–-]*(\s?(%|\p{Sc}|\p{Lu}{1,3}))?[)*†‡+-]*$/u;
const CURRENCY = /^[(+−-]?\p{Lu}{0,2}\p{Sc}$/u;
const LEADER = /^[.…·_]{2,}$|^[-=─]{4,}$/;

export function groupIntoLines(words: WordSpan[], uprights: Rule[]): Line[] {
  const downwards = words.toSorted((a, b) => a.baseline - b.baseline);
  const levels = runsOf(downwards, (word, level) => drop(level.at(-1)!, word) <= LEVEL)
    .flatMap(splitLevels);
  return levels.map((level) =>
    toLine(cutIntoPieces(level.sort((a, b) => a.left - b.left), uprights))
  );
}

/** A line that is centred on two others is near enough to join them, so the widest step parts them. */
function splitLevels(words: WordSpan[]): WordSpan[][] {
  const middle = words[words.length >> 1]!;
  const isLevel = drop(words[0]!, middle) <= LEVEL && drop(middle, words.at(-1)!) <= LEVEL;
  if (isLevel && !isStacked(words)) return [words];
  const steps = words.slice(1).map((word, at) => word.baseline - words[at]!.baseline);
  const cut = steps.indexOf(Math.max(...steps)) + 1;
  return [words.slice(0, cut), words.slice(cut)].flatMap(splitLevels);
}

/** Whether one word is under another, as when a line of double height reaches the next. */
function isStacked(downwards: WordSpan[]): boolean {
  const isUnder = (word: WordSpan, above: WordSpan): boolean => {
    const least = Math.min(word.height, above.height);
    return word.baseline - above.baseline > least * 0.7 && overlap(word, above) > least;
  };
  const [top, bottom] = [downwards[0]!, downwards.at(-1)!];
  const isSpread = downwards.some(({ height }) => bottom.baseline - top.baseline > height * 0.7);
  return isSpread && downwards.some((word) => downwards.some((above) => isUnder(word, above)));
}

export function toLine(pieces: Piece[]): Line {
  const tallest = pieces.reduce((most, piece) => piece.height > most.height ? piece : most);
  return { pieces, baseline: tallest.baseline, height: tallest.height };
}

function cutIntoPieces(words: WordSpan[], uprights: Rule[]): Piece[] {
  const middle = middleOf(words[0]!);
  const crossing = uprights.filter(({ from, to }) => from < middle && middle < to);
  return runsOf(words, (word, run) => {
    const before = run.at(-1)!;
    const isRuledOff = crossing.some(({ at }) => at > centre(before) && at < centre(word));
    return !isRuledOff && !startsPiece(word, before, run.length === 1);
  }).map(toPiece);
}

function startsPiece(word: WordSpan, before: WordSpan, isBeforeAlone: boolean): boolean {
  const gap = (word.left - before.right) / Math.max(word.height, before.height);
  if (gap <= FIGURE_GAP) return isLeader(before) && !isLeader(word);
  // Accountants set the sign of a currency at the far side of its cell.
  if (isBeforeAlone && CURRENCY.test(before.text) && isFigure(word) && gap < 6) return false;
  if (isLeader(before)) return !isLeader(word);
  return gap > CELL_GAP || (isFigure(word) && isFigure(before));
}

export function toPiece(words: WordSpan[]): Piece {
  const hasLeader = words.some(isLeader) && !words.every(isLeader);
  const said = hasLeader ? words.filter((word) => !isLeader(word)) : words;
  const { baseline, height } = said.reduce((most, word) => word.height > most.height ? word : most);
  const joined = said.map((word) => word.text).join(" ");
  // Dots may lead on from the last word too.
  const text = joined.endsWith("....") ? joined.replace(/(?<=[^.])\.+$/, "") : joined;
  return { text, left: said[0]!.left, right: said.at(-1)!.right, baseline, height, words };
}

export function isLeader({ text }: { text: string }): boolean {
  return text[0] === text[1] && LEADER.test(text);
}

export function isFigure({ text }: { text: string }): boolean {
  return FIGURE.test(text);
}

export function centre({ left, right }: Stretch): number {
  return (left + right) / 2;
}

/** Half way up its letters. */
export function middleOf({ baseline, height }: Line | Piece | WordSpan): number {
  return baseline - height / 3;
}

export function overlap(a: Stretch, b: Stretch): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

export function enclose(stretches: Stretch[]): Stretch {
  const whole = { left: Infinity, right: -Infinity };
  for (const { left, right } of stretches) {
    whole.left = Math.min(whole.left, left);
    whole.right = Math.max(whole.right, right);
  }
  return whole;
}

/** From one baseline to another, in heights of the font. */
export function drop(above: Line | Piece | WordSpan, below: Line | Piece | WordSpan): number {
  return (below.baseline - above.baseline) / Math.max(above.height, below.height);
}
