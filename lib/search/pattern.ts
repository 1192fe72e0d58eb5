/** Turns a literal query into regular expressions for text in the form that `compose` gives. */
import { compose, foldedPattern, isAscii, literally, unify } from "../text/fold.ts";

export interface Query {
  text: string;
  isRegex: boolean;
  /** Letter case and accents must be as typed. */
  isExact: boolean;
  /** The encoding of text files that are not UTF-8, if it is not Windows-1252. */
  encoding?: string;
}

/** What is searched: a text file, the text of a document, or a sheet with a cell on each line. */
export type Setting = "text" | "document" | "cells";

/** With its spaces and signs taken out: an IBAN or the start of one, or a phone, card or account number. */
const IBAN = /^[a-z]{2}\d\d(?=(?:[a-z]*\d){4})[a-z\d]{6,30}$/i;
const LONG_NUMBER = /^\d{7,34}$/;
/** These have such digits too, but their signs say what they are. */
const DATE_OR_AMOUNT =
  /^(\d\d?[-.]\d\d?[-.]\d{4}|\d{4}[-.]\d\d?[-.]\d\d?|\d+\.\d\d?|\d{1,3}(\.\d{1,3}){3})$/;
/** Between two words of a phrase: spaces, the bars of a table, struck text or its marks. */
const BETWEEN_WORDS = String.raw`(?:[\s|]|~~(?:[^~\s][^~\n]{0,200}~~)??)+`;

/** The letters and digits of a query that is found however it is spaced, if it is such a one. */
export function findSpacedNumber(query: Query): string | undefined {
  if (query.isRegex) return undefined;
  const typed = plain(query).trim();
  const bare = typed.replace(/^\(?\+|[-.() ]/g, "");
  return IBAN.test(bare) || (LONG_NUMBER.test(bare) && !DATE_OR_AMOUNT.test(typed))
    ? bare
    : undefined;
}

/** It may wrap onto the next line, which may be indented or quoted, but not into the next cell. */
function spacedPattern(query: Query, number: string, where: Setting): RegExp {
  const wrap = where === "cells" ? "" : String.raw`(?:\n[>\t\p{Zs}]{0,40}(?![>\t\p{Zs}]))?`;
  const gap = String.raw`[-‐‑–.\/()\t\p{Zs}]{0,3}${wrap}`;
  return new RegExp(Array.from(number).join(gap), query.isExact ? "gu" : "giu");
}

/** A literal query for ASCII text, or nothing if it cannot occur there. */
export function asciiPattern(query: Query): RegExp | undefined {
  if (findSpacedNumber(query)) return literalPattern(query, "text");
  const typed = plain(query);
  return isAscii(typed) ? new RegExp(literally(typed), query.isExact ? "g" : "gi") : undefined;
}

/** A literal query for any text. In a `document` it is also found across a line break. */
export function literalPattern(query: Query, where: Setting): RegExp {
  const number = findSpacedNumber(query);
  if (number) return spacedPattern(query, number, where);
  const inDocument = where === "document";
  // A hyphen at the end of a line may have been taken for a split word, or kept with the break.
  const separators = inDocument ? /(\s+|(?<=\p{L})-(?=\p{L}))/u : /( )/;
  const pieces = plain(query).split(separators).map((piece, index, all) => {
    if (index % 2 === 0) return query.isExact ? literally(piece) : foldedPattern(piece);
    if (!inDocument) return "\\p{Zs}";
    if (piece === "-") return "(?:[\\-‐‑]\\n?)?";
    // At the start, `\s+` would rescan a long run of spaces from each of them.
    return index === 1 && all[0] === "" ? "\\s" : BETWEEN_WORDS;
  });
  return new RegExp(pieces.join(""), query.isExact ? "gu" : "giu");
}

/** A query with its look-alike characters as they are on a keyboard. */
export function plain({ text, isExact }: Query): string {
  return isExact ? compose(text).replace(/\p{Zs}/gu, " ") : unify(compose(text));
}
