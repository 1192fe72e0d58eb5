/** Puts words together into phrases: the lines of a column, or the cells of a table. */
import { runsOf } from "../base/runs.ts";
import { RIGHT_TO_LEFT } from "../text/direction.ts";
import { turnBox } from "./box.ts";
import { DESCENT, type PlacedWords, type Word } from "./page_layout.ts";

/** Some text as its reader sees it, with the page levelled and turned until it is upright. */
export interface Span {
  text: string;
  left: number;
  right: number;
  baseline: number;
  height: number;
  turns: number;
}

export interface WordSpan extends Span {
  word: Word;
}

export interface Phrase extends Span {
  /** How many of its words have a letter. */
  words: number;
  /** It comes straight after the phrase before it, on the same line. */
  followsInLine: boolean;
}

/** Stands for the hyphen of a broken word, until it is known whether the rest follows. */
export const SPLIT_MARK = "\x02";
/** In heights of the font: a gap this wide separates two cells. */
const CELL_GAP = 0.9;

/** In the order of the words. */
export function groupIntoPhrases(page: PlacedWords): Phrase[] {
  return groupIntoLines(page).flatMap((line) => {
    const hasRightToLeft = line.some(({ text }) => RIGHT_TO_LEFT.test(text));
    if (hasRightToLeft) line.sort((a, b) => a.left - b.left);
    const cells = splitBefore(line, startsCell);
    return cells.map((cell, index) => joinWords(cell, hasRightToLeft, index > 0));
  });
}

export function isLevel(a: Span, b: Span): boolean {
  return Math.abs(a.baseline - b.baseline) <= tallerHeight(a, b) * 0.35;
}

export function tallerHeight(a: Span, b: Span): number {
  return Math.max(a.height, b.height);
}

export function isProse({ words }: Phrase): boolean {
  return words >= 3;
}

export function isFigure({ words, text }: Phrase): boolean {
  return words <= 1 && /\d/.test(text) && !/\p{L}{4}/u.test(text);
}

/** A superscript or a change of font may start a line that the eye does not see. */
function groupIntoLines({ words, order, slope }: PlacedWords): Span[][] {
  const spans = words.map((word) => straighten(word, slope));
  return splitBefore(spans, (word, before) => {
    if (!word.word.startsLine) return false;
    // Recognition has already joined all that is on one line.
    if (order === "none") return true;
    const gap = (word.left - before.right) / tallerHeight(before, word);
    return word.turns !== before.turns || !isLevel(before, word) || gap < -0.3;
  });
}

export function straighten(word: Word, slope: number): WordSpan {
  const { turns } = word;
  const { left, top, right, bottom } = turnBox(word.box, -turns);
  const height = bottom - top;
  const baseline = bottom - height * DESCENT - slope * (left + right) / 2;
  const shift = slope * baseline;
  const text = word.isBroken ? word.text.slice(0, -1) + SPLIT_MARK : word.text;
  return { text, left: left + shift, right: right + shift, baseline, height, turns, word };
}

function startsCell(word: Span, before: Span): boolean {
  const isFar = Math.abs(word.left - before.right) > tallerHeight(before, word) * CELL_GAP;
  const isClear = word.left > before.right || word.right < before.left;
  return isFar && isClear && isLevel(before, word);
}

function splitBefore<T>(words: T[], isStart: (word: T, before: T) => boolean): T[][] {
  return runsOf(words, (word, run) => !isStart(word, run.at(-1)!));
}

function joinWords(words: Span[], hasRightToLeft: boolean, followsInLine: boolean): Phrase {
  const { left, right, baseline, height, turns } = words[0]!;
  const phrase = { text: "", left, right, baseline, height, turns, words: 0, followsInLine };
  for (const { text, left, right, height } of hasRightToLeft ? orderByScript(words) : words) {
    phrase.text += phrase.text === "" ? text : ` ${text}`;
    phrase.left = Math.min(phrase.left, left);
    phrase.right = Math.max(phrase.right, right);
    phrase.height = Math.max(phrase.height, height);
    // Chinese and Japanese put no spaces between their words.
    if (/\p{L}/u.test(text)) phrase.words += text >= "\u3000" ? Math.ceil(text.length / 3) : 1;
  }
  return phrase;
}

/** Words that are given from left to right, some of them in a script that runs the other way. */
function orderByScript(words: Span[]): Span[] {
  const isBackward = ({ text }: Span): boolean => RIGHT_TO_LEFT.test(text);
  const isForward = (word: Span): boolean => !isBackward(word) && /\p{L}/u.test(word.text);
  const runsBackward = words.filter(isBackward).length >= words.filter(isForward).length;
  const isAgainst = runsBackward ? isForward : isBackward;
  const ordered = runsBackward ? words.toReversed() : words;
  return splitBefore(ordered, (word, before) => isAgainst(word) !== isAgainst(before))
    .flatMap((run) => isAgainst(run[0]!) ? run.reverse() : run);
}
