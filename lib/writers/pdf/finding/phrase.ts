/** Finds a phrase as whole words, whatever its case, accents, spacing or line breaks. */
import { stripAccents, unify } from "../../../text/fold.ts";

/** A stretch of a text. */
export interface Span {
  start: number;
  end: number;
}

/** Accents that are characters of their own, and what takes no room. */
const UNSEEN = /[\p{M}\p{Cf}´ˆ˜¯˘˙¨˚˝ˇ¸˛]/gu;
/** These scripts put no spaces between their words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const LINE_END_HYPHEN = /^[-‐] *[\r\n]\s*$/;
/** With fewer letters, other words may spell the same by chance: `Elena` and `ele na`. */
const DISTINCT_LETTERS = 6;
/** With this many, a phrase counts even where recognition has run it into its neighbours. */
const UNMISTAKABLE_LETTERS = 9;
const LETTERS_A_SLIP = 6;
const MISREAD: Record<string, string> = { 0: "o", 1: "l", i: "l", 5: "s", 8: "b", 2: "z" };

/** A text's letters and digits alone, in their plainest form. */
export class Skeleton {
  readonly letters: string;
  /** For each of them, the character that it came from. */
  #sources: Span[] = [];

  constructor(readonly text: string) {
    const letters: string[] = [];
    for (const { 0: character, index } of text.matchAll(/[\p{L}\p{N}]/gu)) {
      const plain = character < "\x80" ? character.toLowerCase() : foldLetter(character);
      const source = { start: index, end: index + character.length };
      letters.push(plain);
      this.#sources.push(...Array<Span>(plain.length).fill(source));
    }
    this.letters = letters.join("");
  }

  /** Where some of its letters are in the text. */
  place(from: number, to: number): Span {
    return { start: this.#sources[from]!.start, end: this.#sources[to - 1]!.end };
  }

  /** What stands between a letter and the one before it. */
  jointAt(index: number): string {
    return this.text.slice(this.#sources[index - 1]!.end, this.#sources[index]!.start).replace(
      UNSEEN,
      "",
    );
  }

  /** Whether a word starts or ends before a letter. `DNI123` and `AnaRuiz` are two words each. */
  isEdge(index: number): boolean {
    if (index === 0 || index === this.letters.length) return true;
    if (this.#sources[index - 1] === this.#sources[index]) return false;
    const [before, after] = [index - 1, index].map((at) => this.text[this.#sources[at]!.start]!);
    const pair = `${before}${after}`;
    const joint = this.jointAt(index);
    if (joint) return !(LINE_END_HYPHEN.test(joint) && /^\p{Ll}+$/u.test(pair));
    return /\p{Ll}\p{Lu}|\p{L}\p{N}|\p{N}\p{L}/u.test(pair) || UNSPACED.test(pair);
  }
}

function foldLetter(character: string): string {
  const spelled = stripAccents(unify(character.replace(UNSEEN, "").normalize("NFKD")));
  return spelled.toLowerCase().replaceAll("ς", "σ").replace(/[^\p{L}\p{N}]/gu, "");
}

export function findPhrase(text: Skeleton, phrase: Skeleton): Span[] {
  const { length } = phrase.letters;
  return listPlaces(text.letters, phrase.letters)
    .filter((at) => text.isEdge(at) && text.isEdge(at + length) && isSpacedAlike(text, at, phrase))
    .map((at) => text.place(at, at + length));
}

/** Also where recognition may have misread it. Overlapping spans are left to the caller. */
export function findNearPhrase(text: Skeleton, phrase: Skeleton): Span[] {
  const [seen, wanted] = [text, phrase].map(({ letters }) =>
    letters.replace(/./g, (one) => MISREAD[one] ?? one)
  ) as [string, string];
  const { length } = wanted;
  const slips = Math.floor((length + 1) / LETTERS_A_SLIP);
  const found = (length >= UNMISTAKABLE_LETTERS ? listPlaces(seen, wanted) : [])
    .map((at) => ({ ...text.place(at, at + length), distance: 0 }));
  for (let from = 0; from < seen.length; from++) {
    if (!text.isEdge(from)) continue;
    for (let to = from + length - slips; to <= Math.min(from + length + slips, seen.length); to++) {
      if (!text.isEdge(to)) continue;
      const span = text.place(from, to);
      const distance = measureDistance(seen.slice(from, to), wanted);
      const isByChance = length < DISTINCT_LETTERS &&
        countWords(text.text.slice(span.start, span.end)) > countWords(phrase.text);
      if (distance <= slips && !isByChance) found.push({ ...span, distance });
    }
  }
  return found.sort((a, b) => a.distance - b.distance);
}

/** How many letters must be added, dropped or changed to make one text of the other. */
export function measureDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let y = 0; y < a.length; y++) {
    let diagonal = row[0]!++;
    for (let x = 1; x <= b.length; x++) {
      const changed = diagonal + (a[y] === b[x - 1] ? 0 : 1);
      diagonal = row[x]!;
      row[x] = Math.min(changed, diagonal + 1, row[x - 1]! + 1);
    }
  }
  return row[b.length]!;
}

/** A long phrase may have any signs between its letters. A short one must look like itself. */
function isSpacedAlike(text: Skeleton, at: number, phrase: Skeleton): boolean {
  if (phrase.letters.length >= DISTINCT_LETTERS) return true;
  const added: string[] = [];
  for (let index = 1; index < phrase.letters.length; index++) {
    if (!phrase.jointAt(index) && text.isEdge(at + index)) added.push(text.jointAt(at + index));
  }
  if (added.some((joint) => joint.trim() !== "" && !LINE_END_HYPHEN.test(joint))) return false;
  const { start, end } = text.place(at, at + phrase.letters.length);
  const isProse = /^[\p{Ll}\s]+$/u.test(text.text.slice(start, end));
  return !isProse || added.length === 0 || added.length === phrase.letters.length - 1;
}

function listPlaces(text: string, wanted: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) places.push(at);
  return places;
}

function countWords(text: string): number {
  return text.trim().split(/\s+/).length;
}
