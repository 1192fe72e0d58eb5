/** Conditions on a file's name, size and date, as people write them. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { CATEGORIES, type Category, folderName, LANGUAGES } from "../text/categories.ts";
import { nameKey, stripAccents } from "../text/fold.ts";
import type { Filter } from "./filter.ts";

const DAY = 86_400_000;

/** Conditions as tools take them. */
export interface Conditions {
  name?: string;
  extension?: string;
  category?: string;
  min_size?: string;
  max_size?: string;
  modified_after?: string;
  modified_before?: string;
  date_after?: string;
  date_before?: string;
  older_than_days?: number;
  newer_than_days?: number;
}

export function parseFilter(given: Conditions): Filter {
  const ago = (days: number): number => Date.now() - days * DAY;
  return {
    name: given.name || undefined,
    extensions: parseIfGiven(given.extension, parseExtensions),
    category: parseIfGiven(given.category, parseCategory),
    minSize: parseIfGiven(given.min_size, parseSize),
    maxSize: parseIfGiven(given.max_size, parseSize),
    modifiedAfter: parseIfGiven(given.modified_after, parseDate) ??
      parseIfGiven(given.newer_than_days, ago),
    modifiedBefore: parseIfGiven(given.modified_before, parseDate) ??
      parseIfGiven(given.older_than_days, ago),
    datedAfter: parseIfGiven(given.date_after, parseDate),
    datedBefore: parseIfGiven(given.date_before, parseDate),
  };
}

function parseExtensions(list: string): string[] {
  return list.toLowerCase().split(/[\s,;|]+/).map((one) => one.replace(/^\*?\./, "")).filter(
    Boolean,
  );
}

/** Bytes from a number of them, or from text such as `100MB`, `1,5 GB` or `64 KiB`. */
export function parseSize(size: number | string): number {
  const [, digits = "", prefix = "", binary] =
    /^\s*(\d+(?:[.,]\d+)?)\s*(?:([kmgt])(i)?)?(?:b|bytes?)?\s*$/i.exec(String(size)) ?? [];
  if (digits === "") {
    throw new UserError(`${quote(String(size))} is not a size. Write bytes, or 500KB, 100MB, 2GB.`);
  }
  if (prefix === "" ? /[.,]/.test(digits) : /^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    throw new UserError(
      `The size ${quote(String(size))} is ambiguous: its separator could mark thousands or ` +
        "decimals. Write it with no thousands separator, such as 1500KB or 1.5MB.",
    );
  }
  const power = prefix === "" ? 0 : "kmgt".indexOf(prefix.toLowerCase()) + 1;
  return Math.round(Number(digits.replace(",", ".")) * (binary ? 1024 : 1000) ** power);
}

/** The moment of an ISO date. Without a time it is the start of that day in the user's zone. */
export function parseDate(text: string): number {
  const [, year, month = "01", day = "01", time = "00:00"] =
    /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d\S*))?)?)?$/i.exec(text.trim()) ?? [];
  const moment = Date.parse(`${year}-${month}-${day}T${time}`);
  const isOnCalendar = new Date(`${year}-${month}-${day}T00:00Z`).getUTCDate() === Number(day);
  if (isOnCalendar && !Number.isNaN(moment)) return moment;
  throw new UserError(
    `${quote(text)} is not an ISO date. Write year-month-day, such as 2024-03-09, since day and ` +
      "month could otherwise be either way round.",
  );
}

/** A category from its name in any of the languages, in the singular or the plural. */
export function parseCategory(text: string): Category {
  const gist = (name: string): string => stripAccents(nameKey(name.trim())).replace(/e?s?$/, "");
  const category = CATEGORIES.find((category) =>
    LANGUAGES.some((language) => gist(folderName(category, language)) === gist(text))
  );
  if (category) return category;
  throw new UserError(`${quote(text)} is not a category. Use one of: ${CATEGORIES.join(", ")}.`);
}

/** `parse(value)`, or nothing where no value was given. */
function parseIfGiven<T, R>(value: T | undefined, parse: (value: T) => R): R | undefined {
  return value === undefined ? undefined : parse(value);
}
