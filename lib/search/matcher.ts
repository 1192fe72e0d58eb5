import { UserError } from "../base/errors.ts";
import { withTimeLimit } from "../base/time_limit.ts";
import { isAscii, literally, readings, unify } from "../text/fold.ts";
import { asciiPattern, literalPattern, type Query, type Setting } from "./pattern.ts";
import { regexPattern } from "./regex.ts";

/** How long a regex may work on one stretch of text, of about 100 KB. */
const REGEX_LIMIT_MS = 2000;

/** Finds the lines that match a query, in composed text with LF line ends. */
export interface Matcher {
  /** The start and the end of the first match in each matching line, one after the other. */
  spans(text: string, isKnownAscii: boolean): number[];
  /** Milliseconds spent on a regex beyond what its amount of text can excuse. */
  readonly overtime: number;
}

/** The matcher for a query in plain text files or in documents. */
export function matcherFor(query: Query, where: Setting): Matcher {
  if (query.isRegex) return new RegexMatcher(query);
  const general = literalPattern(query, where);
  const ascii = where === "text" ? asciiPattern(query) : general;
  return {
    overtime: 0,
    spans(text, isKnownAscii) {
      const pattern = isKnownAscii ? ascii : general;
      const spans: number[] = [];
      if (!pattern) return spans;
      pattern.lastIndex = 0;
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        spans.push(match.index, pattern.lastIndex);
        const lineEnd = text.indexOf("\n", pattern.lastIndex - 1);
        if (lineEnd < 0) break;
        pattern.lastIndex = lineEnd + 1;
      }
      return spans;
    },
  };
}

/** The refusal of a regex that would never finish. */
export function runawayError(): UserError {
  return new UserError(
    "The regular expression takes too long, and was stopped. Repetition inside repetition, as " +
      "in (a+)+, is the usual cause: simplify it.",
    "search for plain text",
  );
}

/** Tries a regex on one line at a time, under a time limit. */
class RegexMatcher implements Matcher {
  overtime = 0;
  #pattern: RegExp;
  #forAscii: RegExp;
  /** For text whose look-alike characters have been made the same. */
  #unified: RegExp;
  #hasLookAlikes: boolean;

  constructor(private query: Query) {
    this.#pattern = regexPattern(query);
    this.#forAscii = regexPattern(query, true);
    const unified = unifyRegex(query.text);
    this.#unified = regexPattern({ ...query, text: unified });
    this.#hasLookAlikes = unified !== query.text && !query.isExact;
  }

  spans(text: string, isKnownAscii: boolean): number[] {
    // A millisecond for each thousand characters is a hundred times what a sound regex needs.
    const excused = text.length / 1000;
    return withTimeLimit(REGEX_LIMIT_MS + Math.ceil(excused), runawayError, () => {
      const began = performance.now();
      const spans = this.#spans(text, isKnownAscii);
      this.overtime += Math.max(0, performance.now() - began - excused - 1);
      return spans;
    });
  }

  #spans(text: string, isKnownAscii: boolean): number[] {
    const spans: number[] = [];
    for (let start = 0; start < text.length;) {
      const lineEnd = text.indexOf("\n", start);
      const end = lineEnd < 0 ? text.length : lineEnd;
      const line = text.slice(start, end);
      const match = isKnownAscii || isAscii(line) ? this.#inAscii(line) : this.#inAny(line);
      if (match) {
        // A reading of the line may be a little longer than the line.
        const from = Math.min(end, start + match.index);
        spans.push(from, Math.min(end, from + match[0].length));
      }
      start = end + 1;
    }
    return spans;
  }

  #inAscii(line: string): RegExpExecArray | null {
    return this.#forAscii.exec(line) ?? (this.#hasLookAlikes ? this.#unified.exec(line) : null);
  }

  #inAny(line: string): RegExpExecArray | null {
    const asTyped = this.#pattern.exec(line);
    if (asTyped || this.query.isExact) return asTyped;
    for (const reading of readings(line, this.query.text)) {
      const match = this.#unified.exec(reading);
      if (match) return match;
    }
    return null;
  }
}

/** Unifies a regex's plain text. In a set, two letters could not stand for one. */
function unifyRegex(source: string): string {
  return source.replace(/\\.|\[(?:\\.|[^\]\\])*\]|\P{ASCII}/gsu, (token) => {
    const unified = /^[\\[]/.test(token) ? token : unify(token);
    return unified === token ? token : `(?:${literally(unified)})`;
  });
}
