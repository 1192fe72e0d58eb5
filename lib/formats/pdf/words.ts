/** Puts a page's characters together into words, as the eye does. */
import { SPLIT_MARK } from "../../layout/phrases.ts";
import type { GlyphBox, Glyphs } from "../../pdfium/glyphs.ts";
import { RIGHT_TO_LEFT } from "../../text/direction.ts";
import { raisedCharacter } from "../../text/superscript.ts";

export interface TypedWord extends GlyphBox {
  text: string;
  turns: number;
  /** The indexes of its characters. */
  first: number;
  last: number;
  /** PDFium sees a new line here. */
  startsLine: boolean;
  isSlanted?: boolean;
}

/** Accents that TeX draws as characters of their own, and their combining forms. */
const ACCENTS = new Map(
  Array.from("`´ˆ˜¯˘˙¨˚˝ˇ¸˛^~", (accent, index) => [
    accent,
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0302\u0303"[
      index
    ]!,
  ]),
);
/** How many characters away from its accent a letter may be listed. */
const ACCENT_REACH = [1, -1, 2, -2, 3, -3, 4, -4];
/** In heights of the font: the gap between two letters of a kerned pair. */
const KERNING = { least: -0.15, most: 0.01, beforeLigature: 0.06 };

/** PDFium too has `SPLIT_MARK` for a hyphen that splits a word, and for the line break after it. */
export function groupIntoWords(glyphs: Glyphs): TypedWord[] {
  const { characters } = glyphs;
  joinAccentsAndPowers(glyphs);
  const words: TypedWord[] = [];
  let startsLine = true;
  let turns = 0;
  for (let index = 0; index < characters.length; index++) {
    if (characters[index] === "\n") startsLine = true;
    if (characters[index] === "" || isSpace(characters[index]!)) continue;
    const first = index;
    let text = characters[index]!;
    while (index + 1 < characters.length && characters[index] !== SPLIT_MARK) {
      if (isSpace(characters[index + 1]!)) break;
      index++;
      text += characters[index];
    }
    if (startsLine) turns = glyphs.turnsAt(first);
    const word = RIGHT_TO_LEFT.test(text)
      ? rightToLeftWord(glyphs, first, index, turns)
      : leftToRightWord(glyphs, first, index, turns, text);
    word.startsLine = startsLine;
    const before = words.at(-1);
    if (before && isKernedOn(before, word)) {
      closeGap(glyphs, before.last, first);
      Object.assign(before, { text: before.text + word.text, right: word.right, last: word.last });
    } else {
      words.push(word);
    }
    startsLine = characters[index] === SPLIT_MARK;
  }
  return words;
}

/** A browser draws a kerned letter by itself, and PDFium may then see a new line between two that touch. */
function isKernedOn(before: TypedWord, word: TypedWord): boolean {
  const gap = (word.left - before.right) / before.height;
  if (!word.startsLine || word.baseline !== before.baseline || gap <= KERNING.least) return false;
  // A ligature's box is that of its ink, and so is lower and narrower than its font's.
  if (/^f[fil]/.test(word.text)) return gap < KERNING.beforeLigature;
  return word.height === before.height && gap < KERNING.most;
}

function isSpace(character: string): boolean {
  return character === " " || character === "\r" || character === "\n" || character === "\t";
}

function leftToRightWord(
  glyphs: Glyphs,
  first: number,
  last: number,
  turns: number,
  text: string,
): TypedWord {
  const start = glyphs.boxAt(first, turns);
  const { left, right, baseline, height } = start;
  const end = last === first ? start : glyphs.boxAt(last, turns);
  const rise = Math.abs(end.baseline - baseline);
  return {
    left,
    right: Math.max(right, end.right),
    baseline,
    height,
    text,
    turns,
    first,
    last,
    startsLine: false,
    isSlanted: rise > height * 0.7 && rise > Math.abs(end.left - left) / 4,
  };
}

/** PDFium turns each run of letters round, but leaves signs and digits on the wrong side of it. */
function rightToLeftWord(glyphs: Glyphs, first: number, last: number, turns: number): TypedWord {
  const runs: (GlyphBox & { text: string })[] = [];
  const kindOf = (text: string): string =>
    RIGHT_TO_LEFT.test(text) ? "letters" : /[\p{L}\p{N}]/u.test(text) ? "others" : "sign";
  for (let index = first; index <= last; index++) {
    const text = glyphs.characters[index]!;
    const box = glyphs.boxAt(index, turns);
    const run = runs.at(-1);
    const isInNumber = run && kindOf(run.text) === "others" &&
      /\p{N}/u.test(glyphs.characters[index + 1] ?? "");
    if (!run || (kindOf(run.text) !== kindOf(text) && !isInNumber)) {
      runs.push({ ...box, text });
      continue;
    }
    run.text += text;
    run.left = Math.min(run.left, box.left);
    run.right = Math.max(run.right, box.right);
  }
  runs.sort((a, b) => b.left - a.left);
  // Fonts name the joined shapes of Arabic letters, which nobody types.
  const text = runs.map((run) => run.text).join("").normalize("NFKC");
  return { ...runs[0]!, left: runs.at(-1)!.left, text, turns, first, last, startsLine: false };
}

/** Rewrites the characters that belong to a neighbour: accents over it, and powers after it. */
function joinAccentsAndPowers(glyphs: Glyphs): void {
  const { characters } = glyphs;
  let previous = -1;
  let base = -1;
  for (let index = 0; index < characters.length; index++) {
    const character = characters[index]!;
    const code = character.charCodeAt(0);
    const isPlainLetter = code >= 97 && code <= 122;
    if (!isPlainLetter && isSpace(character)) continue;
    if (!isPlainLetter && ACCENTS.has(character) && joinAccent(glyphs, index)) continue;
    const power = isPlainLetter || base < 0 ? undefined : raisedCharacter(character);
    if (power && isRaised(glyphs, index, previous, base)) {
      characters[index] = power;
      closeGap(glyphs, previous, index);
    } else {
      base = index;
    }
    previous = index;
  }
}

function joinAccent(glyphs: Glyphs, index: number): boolean {
  const { characters } = glyphs;
  const turns = glyphs.turnsAt(index);
  const accent = glyphs.boxAt(index, turns);
  const middle = (accent.left + accent.right) / 2;
  const letter = ACCENT_REACH.map((step) => index + step).find((other) => {
    if (!/^[\p{Ll}\p{Lu}]/u.test(characters[other] ?? "")) return false;
    const { left, right, baseline, height } = glyphs.boxAt(other, turns);
    const margin = (right - left) / 10;
    return middle > left + margin && middle < right - margin &&
      Math.abs(baseline - accent.baseline) < height / 2;
  });
  if (letter === undefined) return false;
  const dotted = characters[letter]!.replace("ı", "i");
  characters[letter] = (dotted + ACCENTS.get(characters[index]!)).normalize("NFC");
  characters[index] = "";
  closeGap(glyphs, Math.min(index, letter), Math.max(index, letter));
  return true;
}

/** Whether a character follows close on `previous`, smaller and higher than `base`. */
function isRaised(glyphs: Glyphs, index: number, previous: number, base: number): boolean {
  const turns = glyphs.turnsAt(index);
  const own = glyphs.boxAt(index, turns);
  const under = glyphs.boxAt(base, turns);
  const rise = (own.baseline - under.baseline) / under.height;
  if (!(rise > 0.15 && rise < 0.7)) return false;
  const gap = (own.left - glyphs.boxAt(previous, turns).right) / under.height;
  // The signs of mathematical fonts claim more height than the letters around them.
  const isSmaller = own.height < under.height * 0.92 || !/\d/.test(glyphs.characters[index]!);
  return isSmaller && Math.abs(gap) < 0.2;
}

/** Removes the spaces and line breaks that PDFium has guessed between two characters. */
function closeGap(glyphs: Glyphs, from: number, to: number): void {
  const between = glyphs.characters.slice(from + 1, to);
  if (!between.every((character) => character === "" || isSpace(character))) return;
  for (let index = from + 1; index < to; index++) {
    if (glyphs.isGenerated(index)) glyphs.characters[index] = "";
  }
}
