/** The dates that an expression may hold, and how they are told from subtractions and divisions. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { isoDate } from "./calendar.ts";
import { TIME_UNIT } from "./term.ts";

/** Three numbers joined by one sign, with no spaces. */
export const DATE_SHAPE =
  /(?:\d{4}([-/])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d{4}|\d\d))(?![.,]?\d)/y;

/** The years that people reckon with. Numbers such as 1500 and 2400 are far more often amounts. */
const USUAL_YEARS = { from: 1900, to: 2100 };

/** The same, for a year of two digits. */
const NEAR_YEARS = { from: 20, to: 39 };
const PADDED = /(?<!\d)0\d/;
const ISO = /^\d{4}-\d\d-\d\d$/;
const ABOUT_TIME = new RegExp(
  String.raw`today|hoy|hoje|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.](19|20)\d\d|${TIME_UNIT.source}`,
  "iu",
);

type Reading = "date" | "arithmetic" | "either";
type Order = "day" | "month";

/** The dates of one expression, which settle between them whether the day or the month is first. */
export class Dates {
  #proven = new Set<Order>();
  /** Something else in the expression is surely about time. */
  #isAboutTime: boolean;

  constructor(private expression: string) {
    this.#isAboutTime = ABOUT_TIME.test(expression);
  }

  /** Takes text of {@link DATE_SHAPE}, and where it ends. Gives nothing if it is arithmetic, as `2400/12/4` is. */
  add(text: string, end: number): (() => string) | undefined {
    const parts = text.split(/\D/);
    const isYearFirst = parts[0]!.length === 4;
    const numbers = (isYearFirst ? parts : [parts[2], ...parts]).map(Number);
    const [year, first, second] = numbers as [number, number, number];
    const hasShortYear = !isYearFirst && parts[2]!.length === 2;
    const fullYear = hasShortYear ? 2000 + year : year;
    const monthFirst = isoDate(fullYear, first, second);
    const dayFirst = isYearFirst ? monthFirst : isoDate(fullYear, second, first);
    const some = dayFirst ?? monthFirst;
    const reading = hasShortYear
      ? this.#judgeShort(text, year)
      : this.#judge(text, year, isYearFirst);
    const isPadded = PADDED.test(text);
    if (reading === "arithmetic" || (!isPadded && (first > 39 || second > 39))) return undefined;
    if (reading === "either") {
      if (!some || (!isPadded && this.#isInChain(text, end))) return undefined;
      const dates = [...new Set([some, monthFirst ?? some])].join(" or ");
      throw new UserError(
        `${
          quote(text)
        } is ambiguous: it could be a date or a calculation. For the date write ${dates}, ` +
          `and for the calculation ${text.replace(/\D/g, " $& ")}.`,
      );
    }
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

  #judge(text: string, year: number, isYearFirst: boolean): Reading {
    if (PADDED.test(text) || text.includes(".")) return "date";
    const isUsual = year >= USUAL_YEARS.from && year <= USUAL_YEARS.to;
    const isWritten = (year >= 1500 && year < 3000) || year === 9999;
    if (ISO.test(text)) return isWritten ? "date" : "arithmetic";
    if (isYearFirst) {
      if (!isUsual) return "arithmetic";
      return text.includes("-") || this.#isAboutTime ? "date" : "either";
    }
    if (isUsual || year === 9999) return "date";
    if (!isWritten || year > USUAL_YEARS.to) return "arithmetic";
    return this.#isAboutTime ? "date" : "either";
  }

  /** Its century is a guess too, so it is never taken for a date. `20-5-10` is an everyday subtraction. */
  #judgeShort(text: string, year: number): Reading {
    const isSubtraction = text.includes("-") && !PADDED.test(text) && !this.#isAboutTime &&
      (year < NEAR_YEARS.from || year > NEAR_YEARS.to);
    return isSubtraction ? "arithmetic" : "either";
  }

  /** Whether it is multiplied or divided, as no date can be, or is part of a longer row of subtractions. */
  #isInChain(text: string, end: number): boolean {
    const start = end - text.length;
    const before = this.expression.slice(Math.max(0, start - 10), start);
    const after = this.expression.slice(end, end + 10);
    const isSubtracted = text.includes("-") && (/\d-$/.test(before) || /^-\d/.test(after));
    return isSubtracted || /[*×·/÷^]\s*$/.test(before) || /^\s*[*×·/÷^!%]/.test(after);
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

const DAY = String.raw`today|hoy|hoje|\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{4})?`;
const DAYS_BETWEEN = new RegExp(
  String.raw`(?<![\d/.,^])(${DAY})\s*[-−–]\s*(${DAY})(?![\d/.,^])`,
  "gi",
);

/** A word on `31/3 - 1/1`, if a subtraction may be of dates with no year. `3/4 - 1/2` needs none. */
export function noteOnYearless(expression: string): string | undefined {
  for (const [, ...sides] of expression.matchAll(DAYS_BETWEEN)) {
    const yearless = sides.filter((side) => /^\d+\/\d+$/.test(side));
    const pairs = yearless.map((side) => side.split("/").map(Number) as [number, number]);
    const areDays = pairs.every(([a, b]) => isoDate(2000, a, b) ?? isoDate(2000, b, a));
    const areFractions = sides.every((side) => /^\d\/\d$/.test(side)) &&
      pairs.every(([a, b]) => a < b);
    if (pairs.length > 0 && areDays && !areFractions) {
      return `read as division: ${yearless.join(" and ")}. A date needs its year, as in 2027-03-31`;
    }
  }
}

/** In the user's time zone. */
export function today(): string {
  const now = new Date();
  return isoDate(now.getFullYear(), now.getMonth() + 1, now.getDate())!;
}
