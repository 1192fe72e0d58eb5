/** Cuts text into the stretches that are ranked. Joined again, they are the text. */
import { findTokens } from "./tokens.ts";
import { NOT_A_WORD, splitWords } from "./words.ts";

/** A long paragraph, or most of a page. */
const PASSAGE_CHARS = 2400;

/** A longer run of letters is a code, such as base64. */
const MAX_WORD_CHARS = 40;

/** Where to cut, best first. None of them is inside a word. */
const BREAKS = ["\n\n", ".\n", ". ", "。", "\n", " ", "\t", ",", "，", "、", ";"];

export interface Passage {
  /** Which section of its document it is from, and how many lines of that come before it. */
  section: number;
  line: number;
  text: string;
  terms: string;
}

/** The passages of a document, given the texts of its sections. */
export function splitPassages(texts: string[]): Passage[] {
  return texts.flatMap((whole, section) => {
    let line = 0;
    return cut(whole, PASSAGE_CHARS).map((text) => {
      const passage = { section, line, text, terms: parseTerms(text) };
      line += text.split("\n").length - 1;
      return passage;
    });
  });
}

/** Each word and token of a passage once, as one string for SQLite's `ascii` tokenizer. */
export function parseTerms(text: string): string {
  const words = new Set<string>();
  for (const word of splitWords(text)) words.add(word.length > MAX_WORD_CHARS ? NOT_A_WORD : word);
  for (const { term } of findTokens(text)) if (term.length <= MAX_WORD_CHARS) words.add(term);
  const endsInWord = text.length >= PASSAGE_CHARS - 1 && !BREAKS.some((end) => text.endsWith(end));
  if (endsInWord) words.add(NOT_A_WORD);
  return [...words].join(" ");
}

/** Pieces of at most `length` characters, each ending at the best break in its second half. */
export function cut(text: string, length: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > length) {
    const end = start + breakIn(text.slice(start, start + length));
    pieces.push(text.slice(start, end));
    start = end;
  }
  return start < text.length ? [...pieces, text.slice(start)] : pieces;
}

function breakIn(stretch: string): number {
  for (const mark of BREAKS) {
    const at = stretch.lastIndexOf(mark);
    if (at >= stretch.length / 2) return at + mark.length;
  }
  const endsInHalfPair = /[\ud800-\udbff]/.test(stretch.at(-1)!);
  return endsInHalfPair ? stretch.length - 1 : stretch.length;
}
