/** Tells lines of print from the rows that leaves, bricks and gravel also make. */
import { heightOf, type Line, median } from "./lines.ts";

/** How many of a line's letters stand on its baseline, close to the one before. */
function regularLetters({ letters, slope }: Line): number {
  const height = median(letters.map(heightOf));
  let regular = 0;
  for (let index = 1; index < letters.length; index++) {
    const before = letters[index - 1]!;
    const letter = letters[index]!;
    const gap = letter.left - before.right;
    const rise = slope * (letter.left + letter.right - before.left - before.right) / 2;
    // The page may be upside down.
    const step = Math.min(
      Math.abs(letter.bottom - before.bottom - rise),
      Math.abs(letter.top - before.top - rise),
    );
    if (gap > -0.3 * height && gap < 0.6 * height && step <= Math.max(1, 0.1 * height)) regular++;
  }
  return regular;
}

/** Grows with a line's length, and falls fast as its letters stray. */
export function printScore(line: Line): number {
  const regular = regularLetters(line);
  return regular * (regular / line.letters.length) ** 2;
}
