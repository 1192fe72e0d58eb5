/** Turns a query into regular expressions for text in the form that `compose` gives. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { accentsOf, compose, isAscii } from "../text/fold.ts";

export interface Query {
  text: string;
  isRegex: boolean;
  /** Letter case and accents must be as typed. */
  isExact: boolean;
}

/** What word processors put in place of the characters on a keyboard. */
const TYPESET: Record<string, string> = { "'": "‘’", '"': "“”", "-": "‐‑" };

/** Text as a pattern that matches only itself. */
function escape(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** A literal query for ASCII text, or nothing if it cannot occur there. */
export function asciiPattern({ text, isExact }: Query): RegExp | undefined {
  const typed = plain(text);
  return isAscii(typed) ? new RegExp(escape(typed), isExact ? "g" : "gi") : undefined;
}

/** A literal query for any text. In a `document` it is also found across a line break. */
export function literalPattern({ text, isExact }: Query, where: "text" | "document"): RegExp {
  const typed = where === "document" ? plain(text).replace(/\s+/g, " ") : plain(text);
  const parts = Array.from(typed, (character, index) => {
    if (character === " ") {
      // At the start, `\s+` would rescan a long run of spaces from each of them.
      return where === "text" ? "\\p{Zs}" : index === 0 ? "\\s" : "\\s+";
    }
    if (character === "-" && where === "document" && /\p{L}-\p{L}/u.test(near(typed, index))) {
      // A hyphen at the end of a line may have been taken for a split word, or kept with the break.
      return "(?:[\\-‐‑]\\n?)?";
    }
    const others = isExact ? "" : TYPESET[character] ?? accentsOf(character.toLowerCase());
    return others ? `[${character}${others}]` : escape(character);
  });
  return new RegExp(parts.join(""), isExact ? "gu" : "giu");
}

/** A regex query. Throws a `UserError` if it is not one. */
export function regexPattern({ text, isExact }: Query): RegExp {
  // People bring `(?i)` from other dialects, and escapes such as `\-` that Unicode mode forbids.
  const source = compose(text).replace(/^\(\?i\)/, "");
  const flags = isExact && !text.startsWith("(?i)") ? "" : "i";
  try {
    return new RegExp(
      source,
      /\\[pP]\{|\\u\{|[\u{10000}-\u{10ffff}]/u.test(source) ? `${flags}u` : flags,
    );
  } catch (error) {
    const reason = (error as Error).message.replace(/^.*: /s, "");
    throw new UserError(
      `${quote(text)} is not a valid regular expression: ${reason}. Correct it.`,
      "search for plain text",
    );
  }
}

/** A query with its look-alike characters as they are on a keyboard. */
export function plain(text: string): string {
  return compose(text).replace(/\p{Zs}/gu, " ");
}

function near(text: string, index: number): string {
  return [...text].slice(Math.max(0, index - 1), index + 2).join("");
}
