/** Finds a picture's marks and lines, across it and down it, before anything is read. */
import type { Gray } from "./gray.ts";
import { findLines, type Line } from "./layout/lines.ts";
import { findMarks, type Mark, quarterTurnedMarks } from "./layout/marks.ts";
import { printScore } from "./layout/print.ts";
import { liftShadows } from "./shadows.ts";

interface Survey {
  image: Gray;
  /** After each number of quarter turns. */
  marks: Mark[][];
  /** As it is, and after one turn. */
  lines: Line[][];
}

/** Evening out the light can erase a whole heading of light print, so that counts this many times. */
const LIGHT_PRINT_WEIGHT = 10;

/** Of the picture without its shadows, if that shows more print. */
export function surveyPicture(picture: Gray): Survey {
  const original = survey(picture);
  const even = liftShadows(picture);
  if (!even) return original;
  const lifted = survey(even);
  return measurePrint(lifted) > measurePrint(original) ? lifted : original;
}

/** The likeliest to be print are first. */
export function rankLines(marks: Mark[]): Line[] {
  const scored = findLines(marks).map((line) => ({ line, score: printScore(line) }));
  return scored.sort((a, b) => b.score - a.score).map(({ line }) => line);
}

function survey(image: Gray): Survey {
  const marks = [findMarks(image)];
  for (let turns = 1; turns < 4; turns++) {
    marks.push(quarterTurnedMarks(marks.at(-1)!, turns % 2 === 1 ? image.height : image.width));
  }
  return { image, marks, lines: [rankLines(marks[0]!), rankLines(marks[1]!)] };
}

function measurePrint({ lines }: Survey): number {
  const weigh = (line: Line): number => printScore(line) * (line.isDark ? 1 : LIGHT_PRINT_WEIGHT);
  return Math.max(...lines.map((some) => some.reduce((sum, line) => sum + weigh(line), 0)));
}
