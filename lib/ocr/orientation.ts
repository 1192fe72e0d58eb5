/** Finds which way up a page is, and its language, from a few of its lines. */
import type { Language } from "../text/categories.ts";
import { type Gray, turnedBy } from "./gray.ts";
import { evidentLanguage } from "./language.ts";
import { heightOf, type Line } from "./layout/lines.ts";
import type { Mark } from "./layout/marks.ts";
import { printScore } from "./layout/print.ts";
import { type LineWord, Reader } from "./reader.ts";
import { rankLines, surveyPicture } from "./survey.ts";

export interface Page {
  image: Gray;
  /** The likeliest to be print are first. */
  lines: Line[];
  /** The quarter turns clockwise that put it upright. */
  turns: number;
  language: Language;
  /** The text of any lines at right angles to those, such as a caption up the margin. */
  readSideways(language: Language): Promise<string[]>;
}

const SAMPLE_LINES = 5;
/** In heights of a line: about five words. */
const SAMPLE_LENGTH = 12;
/** A sample that reads this well is the right way up, and one under the second is not print. */
const SURE = 0.45;
const LEGIBLE = 0.08;
/** Two words of regular print score this. */
const CAPTION_SCORE = 6;
/** The Portuguese network is surer of itself, whatever it reads. */
const PORTUGUESE_BIAS = 0.9;

/** Nothing if no way up shows any print. */
export async function uprightPage(picture: Gray): Promise<Page | undefined> {
  const { image, marks, lines } = surveyPicture(picture);
  const isSideways = totalScore(lines[1]!) > totalScore(lines[0]!);
  let best: { page: Omit<Page, "language">; sample: LineWord[] } | undefined;
  for (const turns of isSideways ? [1, 3, 0, 2] : [0, 2, 1, 3]) {
    const ranked = lines[turns] ?? rankLines(marks[turns]!);
    if (ranked.length === 0) continue;
    const other = (turns + 1) % 2;
    const readSideways = (language: Language): Promise<string[]> =>
      lines[other]!.some(mayBeCaption)
        ? readCaptions(image, marks, other, language)
        : Promise.resolve([]);
    const page = { image: turnedBy(image, turns), lines: ranked, turns, readSideways };
    const sample = await readSample(page, "es");
    if (rateQuality(sample) > (best ? rateQuality(best.sample) : LEGIBLE)) best = { page, sample };
    if (rateQuality(sample) >= SURE) break;
  }
  return best && { ...best.page, language: await chooseLanguage(best.page, best.sample) };
}

/** By its commonest words or, on a receipt or a form, by which reader makes the most of it. */
async function chooseLanguage(
  page: Omit<Page, "language">,
  inSpanish: LineWord[],
): Promise<Language> {
  const evident = evidentLanguage(inSpanish.map(({ text }) => text));
  if (evident) return evident;
  let best: Language = "es";
  let bestQuality = rateQuality(inSpanish);
  for (const language of ["pt", "en"] as const) {
    const quality = rateQuality(await readSample(page, language)) *
      (language === "pt" ? PORTUGUESE_BIAS : 1);
    if (quality <= bestQuality) continue;
    best = language;
    bestQuality = quality;
  }
  return best;
}

/** A table's columns look like lines too, so only what reads as sure words is kept. */
async function readCaptions(
  image: Gray,
  marks: Mark[][],
  turns: number,
  language: Language,
): Promise<string[]> {
  const reader = await Reader.for(language);
  const readings = [turns, turns + 2].flatMap((way) => {
    const lines = rankLines(marks[way]!).filter(mayBeCaption).slice(0, SAMPLE_LINES);
    return reader.read(turnedBy(image, way), lines);
  });
  return readings
    .filter((words) =>
      rateQuality(words) >= SURE && words.some(({ text, isKnown }) => isKnown && text.length > 3)
    )
    .map((words) => words.map(({ text }) => text).join(" "));
}

function mayBeCaption(line: Line): boolean {
  return printScore(line) >= CAPTION_SCORE;
}

function totalScore(lines: Line[]): number {
  return lines.slice(0, 20).reduce((sum, line) => sum + printScore(line), 0);
}

async function readSample(
  { image, lines }: Pick<Page, "image" | "lines">,
  language: Language,
): Promise<LineWord[]> {
  const sample = lines.slice(0, SAMPLE_LINES).map(shortened);
  return (await Reader.for(language)).read(image, sample).flat();
}

/** From 0 to 1: how sure a reader is of some words. */
function rateQuality(words: LineWord[]): number {
  let letters = 1;
  let sure = 0;
  for (const { text, confidence, isKnown } of words) {
    letters += text.length;
    if (/[\p{L}\d]/u.test(text)) sure += text.length * confidence * (isKnown ? 1 : 0.7);
  }
  return sure / letters;
}

/** The start of a line, cut at the widest gap nearby so that it ends with a whole word. */
function shortened(line: Line): Line {
  const limit = line.left + heightOf(line) * SAMPLE_LENGTH;
  let right = line.right;
  let widest = 0;
  for (const [index, letter] of line.letters.entries()) {
    const gap = (line.letters[index + 1]?.left ?? Infinity) - letter.right;
    if (letter.right < limit || gap <= widest) continue;
    if (widest > 0 && letter.right > limit + heightOf(line) * 5) break;
    right = letter.right;
    widest = gap;
  }
  return { ...line, right };
}
