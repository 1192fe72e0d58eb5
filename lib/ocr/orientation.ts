/** Finds which way up a page is, and its language, from a few of its lines. */
import { type Language, LANGUAGES } from "../text/categories.ts";
import { type Gray, halfTurned, quarterTurned } from "./gray.ts";
import { heightOf, type Line, linesOf } from "./layout/lines.ts";
import { type Mark, marksOf, quarterTurnedMarks } from "./layout/marks.ts";
import { printScore } from "./layout/print.ts";
import { type LineWord, Reader } from "./reader.ts";

export interface Page {
  image: Gray;
  /** The likeliest to be print are first. */
  lines: Line[];
  /** The quarter turns clockwise that put it upright. */
  turns: number;
  language: Language;
}

const SAMPLE_LINES = 5;
/** In heights of a line: about five words. */
const SAMPLE_LENGTH = 12;
/** A sample that reads this well is the right way up, and one under the second is not print. */
const SURE = 0.6;
const LEGIBLE = 0.15;

/** Nothing if no way up shows any print. */
export async function uprightPage(image: Gray): Promise<Page | undefined> {
  const marks = [marksOf(image)];
  for (let turns = 1; turns < 4; turns++) {
    marks.push(quarterTurnedMarks(marks.at(-1)!, turns % 2 === 1 ? image.height : image.width));
  }
  const lines = [rankedLines(marks[0]!), rankedLines(marks[1]!)];
  const isSideways = totalScore(lines[1]!) > totalScore(lines[0]!);
  let best: Page | undefined;
  let bestQuality = LEGIBLE;
  for (const turns of isSideways ? [1, 3, 0, 2] : [0, 2, 1, 3]) {
    const turned = {
      image: turnedBy(image, turns),
      lines: lines[turns] ?? rankedLines(marks[turns]!),
    };
    const quality = await sampleQuality(turned, "es");
    if (quality <= bestQuality) continue;
    best = { ...turned, turns, language: "es" };
    bestQuality = quality;
    if (quality >= SURE) break;
  }
  if (!best) return undefined;
  for (const language of LANGUAGES.filter((other) => other !== "es")) {
    const quality = await sampleQuality(best, language);
    if (quality <= bestQuality) continue;
    best.language = language;
    bestQuality = quality;
  }
  return best;
}

function rankedLines(marks: Mark[]): Line[] {
  const scored = linesOf(marks).map((line) => ({ line, score: printScore(line) }));
  return scored.sort((a, b) => b.score - a.score).map(({ line }) => line);
}

function totalScore(lines: Line[]): number {
  return lines.slice(0, 20).reduce((sum, line) => sum + printScore(line), 0);
}

function turnedBy(image: Gray, turns: number): Gray {
  const sideways = turns % 2 === 1 ? quarterTurned(image) : image;
  return turns >= 2 ? halfTurned(sideways) : sideways;
}

/** From 0 to 1: how sure a language's reader is of the letters of the best lines. */
async function sampleQuality(
  { image, lines }: Pick<Page, "image" | "lines">,
  language: Language,
): Promise<number> {
  const sample = lines.slice(0, SAMPLE_LINES).map(shortened);
  if (sample.length === 0) return 0;
  const words = (await Reader.for(language)).read(image, sample).flat();
  const letters = words.reduce((sum, { text }) => sum + text.length, 0);
  return words.reduce((sum, word) => sum + qualityOf(word) * word.text.length, 0) / (letters + 1);
}

function qualityOf({ text, confidence, isKnown }: LineWord): number {
  if (!/[\p{L}\d]/u.test(text)) return 0;
  return confidence * (isKnown ? 1 : 0.7);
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
