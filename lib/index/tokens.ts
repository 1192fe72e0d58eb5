/** Amounts, codes and long numbers. Their signs and spaces cut them into words, but each is one thing. */
import { foldForIndex } from "./words.ts";

/** Stands between the numbers of a token. SQLite would split at any ASCII sign. */
const JOINT = "·";
/** A phone number has at least the first, and a longer run than the second is a row of a table. */
const RUN_DIGITS = { min: 7, max: 40 };

const FROM_DIGIT = /\d\S*(?:[^\S\n](?:- |\()?\d\S*)*/g;
const AMOUNT = /(?<!\d)(\d{1,3}(?:[.,']\d{3}(?!\d))+|\d+(?=[.,]\d))(?:[.,](\d+))?/g;
const CODE = /(?<![a-z\d])[a-z\d]+(?:[-/_.:][a-z\d]+)+/g;
const RUN = /\d+(?:(?:[-./ ]|\) ?| ?\(| - )\d+)+/g;
/** The groups of digits on each side of a line's end. */
const WRAPPED =
  /\n(?<=((?:\d{2,4}\p{Zs}){0,8}\d{2,4})\p{Zs}?\n)[>\t\p{Zs}]{0,40}(\d{2,4}(?:\p{Zs}\d{1,4}){0,8})/gu;

export interface Token {
  typed: string;
  /** As the index has it: `9·90` for `9,90` or `9.90`, and `w2` for `W-2`. */
  term: string;
}

/** The tokens of a text that have more than one word in them. */
export function findTokens(text: string): Token[] {
  const folded = foldForIndex(keepNumbered(text));
  const tokens: Token[] = [];
  for (const [typed, whole, cents] of folded.matchAll(AMOUNT)) {
    tokens.push({ typed, term: keepDigits(whole!) + (cents ? JOINT + cents : "") });
  }
  for (const typed of folded.match(CODE) ?? []) {
    if (!/\d/.test(typed)) continue;
    const pieces = typed.split(/[^a-z\d]/);
    if (/[a-z]/.test(typed)) tokens.push({ typed, term: pieces.join("") });
    else if (!isLongNumber(pieces.join(""))) tokens.push({ typed, term: pieces.join(JOINT) });
  }
  for (const typed of folded.match(RUN) ?? []) {
    const term = keepDigits(typed);
    if (isLongNumber(term)) tokens.push({ typed, term });
  }
  for (const [, before, after] of text.matchAll(WRAPPED)) {
    const [typed, term] = [`${before} ${after}`, keepDigits(before! + after)];
    // One group on each line is more likely a column of numbers.
    const isGrouped = typed.length - term.length > 1;
    if (isGrouped && isLongNumber(term)) tokens.push({ typed, term });
  }
  return tokens;
}

/** The digits by which a phone or account number is known inside a longer one, if a term has them. */
export function findLongNumber(term: string): string | undefined {
  return term.includes(JOINT) ? undefined : term.match(/\d+/g)?.findLast(isLongNumber);
}

/** Only the stretches with a digit, one a line. To fold and scan all of a text again would slow indexing. */
function keepNumbered(text: string): string {
  let kept = "";
  for (const { 0: stretch, index } of text.matchAll(FROM_DIGIT)) {
    let start = index;
    while (start > 0 && /\S/.test(text[start - 1]!)) start--;
    kept += `${text.slice(start, index)}${stretch}\n`;
  }
  return kept;
}

function isLongNumber({ length }: string): boolean {
  return length >= RUN_DIGITS.min && length <= RUN_DIGITS.max;
}

function keepDigits(text: string): string {
  return text.replace(/\D/g, "");
}
