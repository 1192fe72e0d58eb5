/** Puts words together into phrases: the lines of a column, or the cells of a table. */
import { runsOf } from "../../base/runs.ts";
import type { Box } from "./glyphs.ts";
import { RIGHT_TO_LEFT, type Word } from "./words.ts";

export interface Phrase extends Box {
  text: string;
  turns: number;
  /** How many of its words have a letter. */
  words: number;
  /** Drawn straight after the phrase before it, on the same line. */
  followsInLine: boolean;
}

/** In heights of the font: a gap this wide separates two cells. */
const CELL_GAP = 0.9;

/** The phrases of a page, in the order in which they are drawn. */
export function phrasesOf(words: Word[]): Phrase[] {
  return linesOf(words).flatMap((line) => {
    const hasRightToLeft = line.some(({ text }) => RIGHT_TO_LEFT.test(text));
    if (hasRightToLeft) line.sort((a, b) => a.left - b.left);
    const cells = splitBefore(
      line,
      (word, before) =>
        isLevel(before, word) &&
        Math.abs(word.left - before.right) > heightOf(before, word) * CELL_GAP &&
        (word.left > before.right || word.right < before.left),
    );
    return cells.map((cell, index) => phraseOf(cell, hasRightToLeft, index > 0));
  });
}

export function isLevel(a: Box, b: Box): boolean {
  return Math.abs(a.baseline - b.baseline) <= heightOf(a, b) * 0.35;
}

export function heightOf(a: Box, b: Box): number {
  return Math.max(a.height, b.height);
}

/** PDFium's lines, but for the breaks that it sees after a superscript or a change of font. */
function linesOf(words: Word[]): Word[][] {
  return splitBefore(words, (word, before) => {
    if (!word.startsLine) return false;
    const gap = (word.left - before.right) / heightOf(before, word);
    return word.turns !== before.turns || !isLevel(before, word) || gap < -0.3;
  });
}

function splitBefore(words: Word[], isStart: (word: Word, before: Word) => boolean): Word[][] {
  return runsOf(words, (word, run) => !isStart(word, run.at(-1)!));
}

function phraseOf(words: Word[], hasRightToLeft: boolean, followsInLine: boolean): Phrase {
  const { baseline, turns } = words[0]!;
  const phrase = {
    text: "",
    left: Infinity,
    right: -Infinity,
    baseline,
    height: 0,
    turns,
    words: 0,
    followsInLine,
  };
  for (const { text, left, right, height } of hasRightToLeft ? inReadingOrder(words) : words) {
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
function inReadingOrder(words: Word[]): Word[] {
  const isBackward = ({ text }: Word): boolean => RIGHT_TO_LEFT.test(text);
  const isForward = (word: Word): boolean => !isBackward(word) && /\p{L}/u.test(word.text);
  const runsBackward = words.filter(isBackward).length >= words.filter(isForward).length;
  const isAgainst = runsBackward ? isForward : isBackward;
  const ordered = runsBackward ? words.toReversed() : words;
  return splitBefore(ordered, (word, before) => isAgainst(word) !== isAgainst(before))
    .flatMap((run) => isAgainst(run[0]!) ? run.reverse() : run);
}
