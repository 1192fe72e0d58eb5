/** The dates that an expression may hold, and how they are told from subtractions and divisions. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { isoDate } from "./calendar.ts";

/** Three numbers joined by one sign, with no spaces. */
export const DATE_SHAPE =
  /(?:\d{4}([-/])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d{4}|\d\d))(?![.,]?\d)/y;

type Order = "day" | "month";

/** The dates of one expression, which settle between them whether the day or the month is first. */
export class Dates {
  #proven = new Set<Order>();

  /** Takes text of {@link DATE_SHAPE}. Gives nothing if it is arithmetic, as `12/4/3` is. */
  add(text: string): (() => string) | undefined {
    const parts = text.split(/\D/);
    const isYearFirst = parts[0]!.length === 4;
    const [year, first, second] = (isYearFirst ? parts : [parts[2], ...parts]).map(Number) as [
      number,
      number,
      number,
    ];
    const isPadded = parts.some((part) => part[0] === "0");
    const hasShortYear = !isYearFirst && parts[2]!.length === 2;
    const fullYear = hasShortYear ? 2000 + year : year;
    const monthFirst = isoDate(fullYear, first, second);
    const dayFirst = isYearFirst ? monthFirst : isoDate(fullYear, second, first);
    const some = dayFirst ?? monthFirst;
    if (hasShortYear) {
      if (!some || (!isPadded && (text.length < 8 || text.includes("-")))) return undefined;
      throw new UserError(
        `${
          quote(text)
        } is ambiguous: it could be a date or a calculation. Write a date as ${some}, ` +
          "or put spaces around the signs.",
      );
    }
    const isYear = (year >= 1500 && year < 3000) || year === 9999;
    if (!isPadded && (!isYear || first > 39 || second > 39)) return undefined;
    if (!some) {
      throw new UserError(
        `${
          quote(text)
        } is not a day of the calendar. To calculate with it, put spaces around its signs.`,
      );
    }
    if (!dayFirst || !monthFirst) this.#proven.add(dayFirst ? "day" : "month");
    const isCertain = !dayFirst || !monthFirst || dayFirst === monthFirst || text.includes(".");
    return () => isCertain ? some : this.#settle(text, dayFirst, monthFirst);
  }

  #settle(text: string, dayFirst: string, monthFirst: string): string {
    if (this.#proven.size === 1) return this.#proven.has("day") ? dayFirst : monthFirst;
    throw new UserError(
      `${
        quote(text)
      } is ambiguous: its day or its month could be first. Write ${dayFirst} or ${monthFirst}.`,
    );
  }
}

/** In the user's time zone. */
export function today(): string {
  const now = new Date();
  return isoDate(now.getFullYear(), now.getMonth() + 1, now.getDate())!;
}
