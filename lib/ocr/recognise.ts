/** The engine: a picture in, its words out. Nobody tells it the language, or which way is up. */
import type { Interruptible } from "../fs/source.ts";
import { batches } from "../jobs/batches.ts";
import type { PageLayout } from "../layout/page_layout.ts";
import { printPage } from "../layout/reading_order.ts";
import type { Language } from "../text/categories.ts";
import { type Gray, toGray } from "./gray.ts";
import { evidentLanguage } from "./language.ts";
import { lengthOf, type Line, median } from "./layout/lines.ts";
import { hasWriting, judgeMissed } from "./missed.ts";
import { type Page, uprightPage } from "./orientation.ts";
import { type LineWord, Reader, type ReadLine } from "./reader.ts";
import { findScannedRules } from "./rules.ts";
import { readAddresses, readDoubtfulWords } from "./second_reading.ts";
import { dropCommas, placeWords } from "./word_boxes.ts";

export interface Recognition {
  /** In reading order. Empty for a blank page, or a picture with no print. */
  text: string;
  layout: PageLayout;
  /** The quarter turns clockwise that put the picture upright, as its layout is. */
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

/** `longSide` is the page's, in points. A picture of unknown size is taken to be as long as A4. */
export async function recognise(
  picture: ImageData | Gray,
  work: Interruptible,
  longSide = 842,
): Promise<Recognition> {
  const image = picture instanceof ImageData ? toGray(picture) : picture;
  const page = await uprightPage(image);
  const { width, height } = page?.image ?? image;
  const scale = longSide / Math.max(width, height);
  const blank = {
    width: width * scale,
    height: height * scale,
    words: [],
    rules: [],
    order: "none",
    slope: 0,
  } satisfies Recognition["layout"];
  if (!page) {
    return { text: "", layout: blank, turns: 0, missed: hasWriting(image) ? "all" : undefined };
  }
  const lines = await readLines(page, work);
  await readDoubtfulWords(page, lines.filter(isLegible), work);
  await readAddresses(page, lines);
  const hasPictureText = lines.some(({ words }) => words.some(isSureWord));
  const legible = hasPictureText ? lines.filter(isLegible) : [];
  const captions = hasPictureText ? await page.readSideways(page.language) : [];
  const slope = median(legible.map(({ line }) => line.slope));
  const words = dropCommas(legible.map((line) => placeWords(line, scale)));
  const layout = { ...blank, words, slope, rules: findScannedRules(page.image, scale) };
  return {
    text: [printPage(layout, () => layout.rules), ...captions].join("\n"),
    layout,
    turns: words.length > 0 ? page.turns : 0,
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
