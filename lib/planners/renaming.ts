/** New names from patterns such as `{date} playa {n}`. A file keeps its extension. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { nameProblem } from "../sandbox/spelling.ts";
import { splitName } from "../text/file_names.ts";
import { fill, INNER_FIELDS, PLACEHOLDER } from "./template.ts";

/** What each placeholder gives, by which a name that a pattern has made is known again. */
const SHAPES: Record<string, string> = {
  name: ".+",
  date: "\\d{4}-\\d\\d-\\d\\d",
  n: "(\\d{3,6})",
  year: "\\d{4}",
  month: "\\d\\d",
  day: "\\d\\d",
};
const MIN_DIGITS = 3;

/** Checks a pattern, and gives it without any `.{ext}`. */
export function parseRename(typed: string): string {
  const pattern = typed.trim().replace(/\.?\{ext\}$/, "");
  const problem = problemWith(pattern);
  if (problem) throw new UserError(`The new name ${quote(typed)} cannot be used: ${problem}.`);
  return pattern;
}

function problemWith(pattern: string): string | undefined {
  const fields = [...Object.keys(SHAPES), ...INNER_FIELDS];
  const filled = pattern.replace(
    PLACEHOLDER,
    (whole, field) => fields.includes(field) ? "x" : whole,
  );
  if (filled === "") return "it is empty";
  if (/[\\/]/.test(filled)) return "it has a slash. Folders go in destination";
  if (!/[{}]/.test(filled)) return nameProblem(`${filled}.x`);
  return `its placeholders can only be ${fields.map((field) => `{${field}}`).join(", ")}`;
}

export class Renamer {
  readonly isNumbered: boolean;
  /** Absent if any name could fit, as `IMG_1234` does `{name}_{n}`. */
  #shape?: RegExp;

  readonly pattern: string;

  /** `values` are those from inside the files that it is for. */
  constructor(typed: string, values: Record<string, string> = {}) {
    this.pattern = fill(typed, values);
    this.isNumbered = typed.includes("{n}");
    const [stem, ending] = splitName(typed);
    const bare = /^\.[a-z]\w*$/i.test(ending) ? stem : typed;
    const isDistinctive = /\p{L}/u.test(bare.replace(/\{(name|n)\}/g, ""));
    const parts = fill(bare, values);
    const source = parts.split(PLACEHOLDER).map((part, index) => {
      return index % 2 === 1 ? SHAPES[part] : RegExp.escape(part.normalize("NFC"));
    });
    if (isDistinctive) {
      this.#shape = new RegExp(`^${source.join("")}(?: \\(\\d+\\))?(?:\\.|$)`, "s");
    }
  }

  /** Whether an earlier run could have made this name, which a second must not build on. */
  hasMade(name: string): boolean {
    return this.#shape?.test(name.normalize("NFC")) ?? false;
  }

  /** The highest `{n}` among the names that it could have made, or 0. */
  lastNumberIn(names: string[]): number {
    const numberIn = (name: string): number =>
      Number(this.#shape?.exec(name.normalize("NFC"))?.[1] ?? 0);
    return names.reduce((last, name) => Math.max(last, numberIn(name)), 0);
  }

  /** The new stem of a file that is number `n` of those up to `last`. `date` is `2025-01-10`. */
  stemFor([name, ending]: [string, string], date: string, n: number, last: number): string {
    const [year, month, day] = date.split("-");
    const padded = String(n).padStart(Math.max(MIN_DIGITS, String(last).length), "0");
    const hasEnding = ending !== "" && this.pattern.toLowerCase().endsWith(ending.toLowerCase());
    const pattern = hasEnding ? this.pattern.slice(0, -ending.length) : this.pattern;
    return fill(pattern, { name, date, year, month, day, n: padded });
  }
}
