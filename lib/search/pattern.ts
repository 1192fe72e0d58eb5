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

/** A literal query for ASCII text, or nothing if it cannot occur there. */
export function asciiPattern(query: Query): RegExp | undefined {
  const typed = plain(query);
  return isAscii(typed) ? new RegExp(literally(typed), query.isExact ? "g" : "gi") : undefined;
}

/** A literal query for any text. In a `document` it is also found across a line break. */
export function literalPattern(query: Query, where: "text" | "document"): RegExp {
  const inDocument = where === "document";
  // A hyphen at the end of a line may have been taken for a split word, or kept with the break.
  const separators = inDocument ? /(\s+|(?<=\p{L})-(?=\p{L}))/u : /( )/;
  const pieces = plain(query).split(separators).map((piece, index, all) => {
    if (index % 2 === 0) return query.isExact ? literally(piece) : foldedPattern(piece);
    if (!inDocument) return "\\p{Zs}";
    if (piece === "-") return "(?:[\\-‐‑]\\n?)?";
    // At the start, `\s+` would rescan a long run of spaces from each of them.
    return index === 1 && all[0] === "" ? "\\s" : "\\s+";
  });
  return new RegExp(pieces.join(""), query.isExact ? "gu" : "giu");
}

/** A query with its look-alike characters as they are on a keyboard. */
export function plain({ text, isExact }: Query): string {
  return isExact ? compose(text).replace(/\p{Zs}/gu, " ") : unify(compose(text));
}
