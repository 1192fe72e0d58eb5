/** The engine: a picture in, its words out. Nobody tells it the language, or which way is up. */
import type { Interruptible } from "../fs/source.ts";
import { batches } from "../jobs/batches.ts";
import type { Language } from "../text/categories.ts";
import { grayOf } from "./gray.ts";
import { evidentLanguage } from "./language.ts";
import { lengthOf, type Line, median } from "./layout/lines.ts";
import type { Box } from "./layout/marks.ts";
import { type Phrase, textOf } from "./layout/order.ts";
import { hasWriting, judgeMissed } from "./missed.ts";
import { type Page, uprightPage } from "./orientation.ts";
import { type LineWord, Reader, type ReadLine } from "./reader.ts";
import { readAddresses, readDoubtfulWords } from "./second_reading.ts";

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
  /** How much of its writing could not be read, if any. */
  missed?: "all" | "some";
}

/** About a thousand letters, which is under a second's work. */
const BATCH_LENGTH = 500;
const BATCH_LINES = 64;
/** The odds for each letter, at least, of the best word in a line that is kept. */
const LEGIBLE = { word: 0.15, other: 0.45 };

export async function recognise(picture: ImageData, work: Interruptible): Promise<Recognition> {
  const image = grayOf(picture);
  const page = await uprightPage(image);
  if (!page) {
    return { text: "", words: [], turns: 0, missed: hasWriting(image) ? "all" : undefined };
  }
  const lines = await readLines(page, work);
  await readDoubtfulWords(page, lines.filter(isLegible), work);
  await readAddresses(page, lines);
  const hasPrint = lines.some(({ words }) => words.some(isSureWord));
  const legible = hasPrint ? lines.filter(isLegible) : [];
  const captions = hasPrint ? await page.readSideways(page.language) : [];
  const slope = median(legible.map(({ line }) => line.slope));
  return {
    text: [textOf(legible.map((line) => phraseOf(line, slope))), ...captions].join("\n"),
    words: legible.flatMap(wordsOf),
    turns: page.turns,
    language: page.language,
    missed: judgeMissed(page, legible),
  };
}

/** The likeliest lines are first, so a batch of nothing but noise is the last that is read. */
async function readLines(page: Page, work: Interruptible): Promise<ReadLine[]> {
  const read: ReadLine[] = [];
  for (const lines of batches(page.lines, BATCH_LINES, BATCH_LENGTH, lengthOf)) {
    await work.checkpoint();
    let batch = await readBatch(page, lines);
    // The page's language was told from a few lines, and this is far more to go by.
    const evident = evidentLanguage(batch.flatMap(({ words }) => words.map(({ text }) => text)));
    if (read.length === 0 && evident && evident !== page.language) {
      page.language = evident;
      batch = await readBatch(page, lines);
    }
    read.push(...batch);
    if (batch.filter(isLegible).length < batch.length * 0.15) break;
  }
  return read;
}

async function readBatch({ image, language }: Page, lines: Line[]): Promise<ReadLine[]> {
  const reader = await Reader.for(language);
  return reader.read(image, lines).map((words, index) => ({ line: lines[index]!, words }));
}

/** Stains, rules and pictures are read as a few unsure letters. */
function isLegible({ words }: ReadLine): boolean {
  return words.some(({ text, confidence, isKnown }) => {
    const isWordOrNumber = isKnown || /^\d[\d.,/:-]+\d$/.test(text);
    const least = isWordOrNumber ? LEGIBLE.word : LEGIBLE.other;
    return /[\p{L}\d]/u.test(text) && confidence ** (1 / text.length) > least;
  });
}

/** Without one such word, whatever was read is a texture. */
function isSureWord({ text, confidence, isKnown }: LineWord): boolean {
  return /[\p{L}\d].*[\p{L}\d].*[\p{L}\d]/u.test(text) && confidence > (isKnown ? 0.3 : 0.5);
}

function phraseOf({ line, words }: ReadLine, slope: number): Phrase {
  const rise = (line.slope - slope) * (line.left + line.right) / 2;
  const shift = slope * line.top;
  return {
    text: words.map(({ text }) => text).join(" ").replace(/(?<=\w) ?@ ?(?=[\w-]+\.\w)/g, "@"),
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
