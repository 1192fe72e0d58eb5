/** The words of a text as the index knows them: in lower case, without accents, and not stemmed. */
import { isAscii, stripAccents, unify } from "../text/fold.ts";

/** Stands for whatever in a passage could not be indexed as a word. */
export const NOT_A_WORD = "§";

const UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}";
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const RUNS = new RegExp(`[${UNSPACED}]+|[^${UNSPACED}]+`, "gu");

/** Any two texts that a literal search takes for the same are folded alike. */
export function foldForIndex(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f\u00ad]/g, "");
  return (isAscii(bare) ? bare : unify(stripAccents(bare.normalize("NFC")))).toLowerCase();
}

/** A text's words, in order. Scripts without spaces give each character and each pair. */
export function splitWords(text: string): string[] {
  const folded = foldForIndex(text);
  if (isAscii(folded)) return folded.match(/[a-z0-9]+/g) ?? [];
  const words = folded.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  if (!HAS_UNSPACED.test(folded)) return words;
  return words.flatMap((word) => word.match(RUNS)!.flatMap(withPairs));
}

function withPairs(run: string): string[] {
  if (!HAS_UNSPACED.test(run)) return [run];
  const characters = Array.from(run);
  return characters.flatMap((character, index) => {
    const next = characters[index + 1];
    return next ? [character, character + next] : [character];
  });
}
