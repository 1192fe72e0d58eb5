/** A regular expression as people write it, in the dialect that JavaScript runs. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { compose } from "../text/fold.ts";
import type { Query } from "./pattern.ts";

/** The alphabets beyond ASCII whose words are set apart. `\p{L}` would forbid escapes such as `\-`. */
const LETTERS = "ªµºÀ-ÖØ-öø-ʯ\\u0300-\\u036f\\u0370-\\u052f\\u0531-\\u0587\\u05d0-\\u05ea" +
  "\\u0620-\\u065f\\u0900-\\u0dff\\u1e00-\\u1fff\\uac00-\\ud7a3";

const POSIX_CLASSES: Record<string, (letters: string) => string> = {
  alpha: (letters) => `A-Za-z${letters}`,
  alnum: (letters) => `A-Za-z0-9${letters}`,
  word: (letters) => `\\w${letters}`,
  upper: () => "A-ZÀ-ÖØ-Þ",
  lower: () => "a-zß-öø-ÿ",
  digit: () => "0-9",
  xdigit: () => "0-9A-Fa-f",
  space: () => "\\s",
  blank: () => " \\t",
  punct: () => "!-\\/:-@\\[-`{-~¡¿«»",
  cntrl: () => "\\0-\\x1f\\x7f",
  print: () => " -~\\xa0-\\uffff",
  graph: () => "!-~\\xa1-\\uffff",
};

/** An escape, or a bracketed set with any POSIX classes in it. */
const TOKEN = /\\.|\[\^?(?:\[:\w+:\]|\\.|[^\]\\])*\]/gs;

/**
 * A regex query. JavaScript's own `\b` and `\w` know only ASCII, and are quicker on text that
 * `isAscii`. Throws a `UserError` if it is not a regex.
 */
export function regexPattern({ text, isExact }: Query, isAscii = false): RegExp {
  const typed = compose(text).replace(/^\(\?i\)/, "");
  const source = typed.replace(TOKEN, (token) => translate(token, isAscii ? "" : LETTERS));
  const flags = isExact && !text.startsWith("(?i)") ? "" : "i";
  const needsUnicode = /\\[pP]\{|\\u\{|[\u{10000}-\u{10ffff}]/u.test(source);
  try {
    return new RegExp(source, needsUnicode ? `${flags}u` : flags);
  } catch (error) {
    throw invalid(text, (error as Error).message.replace(/^.*: /s, ""));
  }
}

function translate(token: string, letters: string): string {
  if (token[0] === "[") return translateSet(token, letters);
  const word = `[\\w${letters}]`;
  const boundary = `(?<=${word})(?!${word})|(?<!${word})(?=${word})`;
  const fromOtherDialects: Record<string, string> = {
    "\\A": "^",
    "\\Z": "$",
    "\\z": "$",
    "\\h": "[ \\t]",
  };
  const forAllAlphabets: Record<string, string> = {
    "\\w": word,
    "\\W": `[^\\w${letters}]`,
    "\\b": `(?:${boundary})`,
    "\\B": `(?!${boundary})`,
  };
  return fromOtherDialects[token] ?? (letters && forAllAlphabets[token] || token);
}

function translateSet(set: string, letters: string): string {
  const [, bare] = /^\[:(\w+):\]$/.exec(set) ?? [];
  if (bare && Object.hasOwn(POSIX_CLASSES, bare)) throw invalid(set, `write it as [${set}]`);
  return set.replace(/\\.|(?<=.)\[:(\w+):\]/gs, (token, name?: string) => {
    if (name === undefined) return token === "\\w" ? `${letters}\\w` : token;
    if (Object.hasOwn(POSIX_CLASSES, name)) return POSIX_CLASSES[name]!(letters);
    throw invalid(set, `the classes are ${Object.keys(POSIX_CLASSES).join(", ")}`);
  });
}

function invalid(text: string, reason: string): UserError {
  const message = `${quote(text)} is not a valid regular expression: ${reason}. Correct it.`;
  return new UserError(message, "search for plain text");
}
