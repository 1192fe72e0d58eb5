/**
 * A scanner stretches each word over its picture by spacing its letters, and draws the last one by
 * itself. PDFium takes the gap before that one for a space.
 */
import type { Glyphs } from "../../pdfium/glyphs.ts";

/** In heights of the font. */
const MIN_SPACING = 0.04;
const MAX_SPACING = 0.8;
const TOLERANCE = 0.03;

export function rejoinLastLetters(glyphs: Glyphs): void {
  const { characters } = glyphs;
  const isBreak = (index: number): boolean => /^\s$/.test(characters[index] ?? " ");
  const twoLetterWords: number[] = [];
  let isSpacedOut = false;
  for (
    let space = characters.indexOf(" ");
    space >= 0;
    space = characters.indexOf(" ", space + 1)
  ) {
    if (!isBreak(space + 2) || isBreak(space + 1) || isBreak(space - 1)) continue;
    if (!glyphs.isGenerated(space)) continue;
    const gap = measureGap(glyphs, space - 1, space + 1);
    if (!(gap > MIN_SPACING && gap < MAX_SPACING)) continue;
    if (isBreak(space - 2)) {
      // With no spacing to compare, a space that the page itself has must show where the word ends.
      if ([space - 2, space + 2].some((at) => characters[at] === " " && !glyphs.isGenerated(at))) {
        twoLetterWords.push(space);
      }
    } else if (Math.abs(gap - measureGap(glyphs, space - 2, space - 1)) < TOLERANCE) {
      characters[space] = "";
      isSpacedOut = true;
    }
  }
  for (const space of isSpacedOut ? twoLetterWords : []) characters[space] = "";
}

function measureGap(glyphs: Glyphs, from: number, to: number): number {
  const turns = glyphs.turnsAt(from);
  const before = glyphs.boxAt(from, turns);
  return (glyphs.boxAt(to, turns).left - before.right) / before.height;
}
