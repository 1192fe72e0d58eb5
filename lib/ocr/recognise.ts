/** The engine: a picture in, its words out. Nobody tells it the language, or which way is up. */
import type { Interruptible } from "../fs/source.ts";
import { batches } from "../jobs/batches.ts";
import { type Language, LANGUAGES } from "../text/categories.ts";
import { grayOf } from "./gray.ts";
import { heightOf, type Line, median } from "./layout/lines.ts";
import type { Box } from "./layout/marks.ts";
import { type Phrase, textOf } from "./layout/order.ts";
import { type Page, uprightPage } from "./orientation.ts";
import { type LineWord, Reader } from "./reader.ts";

/** Its box is in the picture as it is once upright. */
export interface Word extends Box {
  text: string;
  /** The odds that it is spelled so, from 0 to 1. */
  confidence: number;
}

export interface Recognition {
  /** In reading order. Empty for a blank page, or a picture with no print. */
  text: string;
  words: Word[];
  /** The quarter turns clockwise that put the picture upright. */
  turns: number;
  language?: Language;
}

interface ReadLine {
  line: Line;
  words: LineWord[];
}

/** Lengths are in heights of a line, each about two letters. This is a second's work or less. */
const BATCH_LENGTH = 500;
const BATCH_LINES = 64;
/** A word that is less sure than this is also read in the other languages. */
const DOUBTFUL = { known: 0.5, unknown: 0.9 };
/** As a share of the length of all lines, or outright on a page with few. */
const SECOND_READING = { share: 0.12, length: 100 };

export async function recognise(picture: ImageData, work: Interruptible): Promise<Recognition> {
  const page = await uprightPage(grayOf(picture));
  if (!page) return { text: "", words: [], turns: 0 };
  const lines = await readLines(page, work);
  await readDoubtfulWords(page, lines, work);
  const legible = lines.filter(isLegible);
  const slope = median(legible.map(({ line }) => line.slope));
  return {
    text: textOf(legible.map((line) => phraseOf(line, slope))),
    words: legible.flatMap(wordsOf),
    turns: page.turns,
    language: page.language,
  };
}

function lengthOf(line: Line): number {
  return (line.right - line.left) / heightOf(line) + 1;
}

/** The likeliest lines are first, so a batch of nothing but noise is the last that is read. */
async function readLines(page: Page, work: Interruptible): Promise<ReadLine[]> {
  const reader = await Reader.for(page.language);
  const read: ReadLine[] = [];
  for (const lines of batches(page.lines, BATCH_LINES, BATCH_LENGTH, lengthOf)) {
    await work.checkpoint();
    const batch = reader.read(page.image, lines).map((words, at) => ({ line: lines[at]!, words }));
    read.push(...batch);
    if (batch.filter(isLegible).length < batch.length * 0.15) break;
  }
  return read;
}

/** Each network lacks letters of the others: only the English one has `@`, and it has no `ñ`. */
async function readDoubtfulWords(
  { image, language }: Page,
  lines: ReadLine[],
  work: Interruptible,
): Promise<void> {
  const length = lines.reduce((sum, { line }) => sum + lengthOf(line), 0);
  const doubts = lines.flatMap(({ line, words }) =>
    words.filter(isDoubtful).map((word) => {
      // A strip has a margin of its own.
      const inset = heightOf(line) * 0.25;
      return { word, line: { ...line, left: word.left + inset, right: word.right - inset } };
    })
  ).filter(({ line }) => line.right > line.left);
  const budget = Math.max(SECOND_READING.length, length * SECOND_READING.share);
  const [chosen = []] = batches(doubts, Infinity, budget, ({ line }) => lengthOf(line));
  for (const other of LANGUAGES.filter((one) => one !== language)) {
    await work.checkpoint();
    const left = chosen.filter(({ word }) => isDoubtful(word));
    const readings = (await Reader.for(other)).read(image, left.map(({ line }) => line));
    for (const [index, words] of readings.entries()) {
      const { word } = left[index]!;
      const second = asOneWord(words);
      if (second.text !== "" && meritOf(second) > meritOf(word)) Object.assign(word, second);
    }
  }
}

function isDoubtful({ text, confidence, isKnown }: LineWord): boolean {
  return text.length > 1 && confidence < (isKnown ? DOUBTFUL.known : DOUBTFUL.unknown);
}

type Spelling = Omit<LineWord, "left" | "right">;

function asOneWord(words: LineWord[]): Spelling {
  return {
    text: words.map(({ text }) => text).join(" "),
    confidence: words.reduce((product, { confidence }) => product * confidence, 1),
    isKnown: words.length === 1 && words[0]!.isKnown,
  };
}

function meritOf({ confidence, isKnown }: Spelling): number {
  return confidence * (isKnown ? 3 : 1);
}

/** Stains, rules and pictures are read as a few unsure letters. */
function isLegible({ words }: ReadLine): boolean {
  return words.some(({ text, confidence, isKnown }) => {
    const letters = text.replace(/[^\p{L}\d]/gu, "").length;
    if (letters >= 4) return confidence > (isKnown ? 0.02 : 0.08) || letters >= 10;
    return letters > 0 && confidence > (letters === 1 ? 0.7 : 0.35);
  });
}

function phraseOf({ line, words }: ReadLine, slope: number): Phrase {
  const rise = (line.slope - slope) * (line.left + line.right) / 2;
  const shift = slope * line.top;
  return {
    text: words.map(({ text }) => text).join(" "),
    left: line.left + shift,
    right: line.right + shift,
    top: line.top + rise,
    bottom: line.bottom + rise,
  };
}

function wordsOf({ line, words }: ReadLine): Word[] {
  return words.map(({ text, confidence, left, right }) => {
    const rise = line.slope * (left + right) / 2;
    return { text, confidence, left, right, top: line.top + rise, bottom: line.bottom + rise };
  });
}
