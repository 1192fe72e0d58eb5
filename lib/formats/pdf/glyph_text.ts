import type { Glyphs } from "./glyphs.ts";
import { layOut } from "./layout.ts";
import { phrasesOf } from "./phrases.ts";
import { wordsOf } from "./words.ts";

/** A scanner's app stamps a few words on a page that is otherwise a picture. */
export const STAMP_CHARS = 50;

/** A page's characters as the lines that a reader sees. */
export function textOf(glyphs: Glyphs): string {
  return layOut(phrasesOf(wordsOf(glyphs))).replace(/[^\P{Cc}\n\t]|\ufffe/gu, "").trim();
}
