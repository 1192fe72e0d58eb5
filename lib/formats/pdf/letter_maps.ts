/** Finds text whose font does not say which letters it draws. It looks right and reads as gibberish. */
import type { Glyphs } from "../../pdfium/glyphs.ts";

/** What fonts map their signs to when they have no meaning to give. */
const MEANINGLESS = /[\p{Co}\ufffd]/u;
/** A font that numbers its letters as they come starts here, so these are its commonest. */
const FIRST_CODES = /[!-+]/;
const ORDINARY = /[\p{Script=Latin}\d .,:;'’"()/-]/u;
const VOWEL = /[aeiouyà-ü]/i;
/** Bullets and the signs of a formula come one at a time. A word has a run of different ones. */
const WORD_LETTERS = 4;
const JUDGED_LETTERS = 10;
/** More small letters than this are prose, which has its vowels. */
const CODE_CHARACTERS = 120;

/** The handles of the fonts in which whole words are lost. */
export function findUnmappedFonts(glyphs: Glyphs): Set<number> {
  if (!hasDoubtfulWord(glyphs)) return new Set();
  const indexes = [...glyphs.characters.keys()].filter((index) => !glyphs.isGenerated(index));
  const fonts = Map.groupBy(indexes, (index) => glyphs.fontAt(index));
  return new Set(fonts.keys().filter((font) => isGibberish(glyphs, fonts.get(font)!)));
}

/** It asks PDFium of one character in four, which is enough to meet every such word. */
function hasDoubtfulWord(glyphs: Glyphs): boolean {
  const isDoubtful = (index: number): boolean =>
    FIRST_CODES.test(glyphs.characters[index] ?? "") || isLost(glyphs, index);
  for (let index = 0; index < glyphs.characters.length; index += WORD_LETTERS) {
    if (!isDoubtful(index)) continue;
    let start = index;
    while (start > 0 && isDoubtful(start - 1)) start--;
    while (index < glyphs.characters.length && isDoubtful(index)) index++;
    if (new Set(glyphs.characters.slice(start, index)).size >= WORD_LETTERS) return true;
  }
  return false;
}

function isLost(glyphs: Glyphs, index: number): boolean {
  return MEANINGLESS.test(glyphs.characters[index] ?? "") || glyphs.isUnmapped(index);
}

function isGibberish(glyphs: Glyphs, indexes: number[]): boolean {
  const characters = indexes.map((index) => glyphs.characters[index]!);
  const shareOf = (kind: RegExp, among = characters): number =>
    among.filter((one) => kind.test(one)).length / among.length;
  if (new Set(characters).size < WORD_LETTERS) return false;
  const firstCodes = new Set(characters.filter((one) => FIRST_CODES.test(one)));
  if (firstCodes.size >= 7 && shareOf(FIRST_CODES) > 0.3 && shareOf(/[a-z]/) < 0.1) return true;
  if (indexes.filter((index) => isLost(glyphs, index)).length < indexes.length / 2) return false;
  // Old fonts often have no map, and yet number their letters as ASCII does.
  const letters = characters.filter((one) => /\p{L}/u.test(one));
  const vowels = shareOf(VOWEL, letters);
  const hasVowels = letters.length < JUDGED_LETTERS || (vowels > 0.25 && vowels < 0.65);
  // Commands and the names of files have few vowels. A font's own numbering seldom gives small letters.
  const isCode = shareOf(/[ -~]/) > 0.95 && shareOf(/[a-z\\{}[\]]/) > 0.5 &&
    (characters.length < CODE_CHARACTERS || shareOf(/[\\{}=]/) > 0.02);
  return !isCode && (shareOf(ORDINARY) < 0.9 || !hasVowels);
}
