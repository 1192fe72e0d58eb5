/** The functions of dates, which are counts of days. */
import { formatDay } from "../../../base/words.ts";
import { DAY_MS, DAY_ZERO, FIRST_DAY } from "../../sheets/stored.ts";
import type { Value } from "../value.ts";
import { type Definition, listOperands } from "./call.ts";
import { ofNumbers } from "./numbers.ts";
import { BAD_NUMBER, toNumber, toText, Unknown } from "./operands.ts";

const DAY_SECONDS = 86_400;
/** 31 December 9999. */
const LAST_DAY = 2_958_465;

/** Goes between dates and one workbook's numbers for them. */
class Calendar {
  constructor(private offset: number) {}

  toDate(value: Value): Date {
    return new Date(DAY_ZERO + this.#check(Math.floor(toNumber(value)) + this.offset) * DAY_MS);
  }

  /** Months count from 0, and a month or a day may run over. */
  toDay(year: number, month: number, day: number): number {
    return this.#check((Date.UTC(year, month, day) - DAY_ZERO) / DAY_MS) - this.offset;
  }

  /** The last day of a month that is some months on. */
  endOfMonth(start: Value, months: Value): number {
    const date = this.toDate(start);
    return this.toDay(date.getUTCFullYear(), date.getUTCMonth() + toWhole(months) + 1, 0);
  }

  #check(day: number): number {
    if (day > LAST_DAY) throw BAD_NUMBER;
    if (day < FIRST_DAY) throw new Unknown("it takes an empty cell or a small number for a date");
    return day;
  }
}

function toWhole(value: Value): number {
  return Math.trunc(toNumber(value));
}

function ofDates(
  fewest: number,
  most: number,
  apply: (calendar: Calendar, ...values: Value[]) => Value,
): Definition {
  return [fewest, most, (call) => {
    const calendar = new Calendar(call.book.dayOffset);
    return call.spread(listOperands(call), (...values) => apply(calendar, ...values));
  }];
}

function clockPart(seconds: number, limit: number): Definition {
  return ofNumbers(1, 1, (time) => {
    if (time < 0) throw BAD_NUMBER;
    return Math.floor(Math.round(time * DAY_SECONDS) / seconds) % limit;
  });
}

function between(calendar: Calendar, start: Value, end: Value, unit: Value): number {
  const [from, to] = [calendar.toDate(start), calendar.toDate(end)];
  if (from > to) throw BAD_NUMBER;
  const months = (to.getUTCFullYear() - from.getUTCFullYear()) * 12 + to.getUTCMonth() -
    from.getUTCMonth() - Number(to.getUTCDate() < from.getUTCDate());
  const days = (to.getTime() - from.getTime()) / DAY_MS;
  const spans: Record<string, number> = {
    D: days,
    M: months,
    Y: Math.floor(months / 12),
    YM: months % 12,
  };
  const span = spans[toText(unit).toUpperCase()];
  if (span === undefined) throw new Unknown("it is an unusual kind of DATEDIF");
  return span;
}

export const DATES: Record<string, Definition> = {
  TODAY: [0, 0, ({ book }) => book.dayNumber(formatDay(Date.now()))!],
  DATE: ofDates(3, 3, (calendar, year, month, day) => {
    if (toWhole(year) < 1900) throw new Unknown("programs disagree on a year before 1900");
    return calendar.toDay(toWhole(year), toWhole(month) - 1, toWhole(day));
  }),
  YEAR: ofDates(1, 1, (calendar, day) => calendar.toDate(day).getUTCFullYear()),
  MONTH: ofDates(1, 1, (calendar, day) => calendar.toDate(day).getUTCMonth() + 1),
  DAY: ofDates(1, 1, (calendar, day) => calendar.toDate(day).getUTCDate()),
  WEEKDAY: ofDates(1, 2, (calendar, day, kind = 1) => {
    const fromSunday = calendar.toDate(day).getUTCDay();
    const fromMonday = (fromSunday + 6) % 7;
    const number = [fromSunday + 1, fromMonday + 1, fromMonday][toWhole(kind) - 1];
    if (number === undefined) throw new Unknown("it is an unusual kind of WEEKDAY");
    return number;
  }),
  EOMONTH: ofDates(2, 2, (calendar, start, months) => calendar.endOfMonth(start, months)),
  EDATE: ofDates(2, 2, (calendar, start, months) => {
    const sameDay = calendar.endOfMonth(start, toWhole(months) - 1) +
      calendar.toDate(start).getUTCDate();
    return Math.min(sameDay, calendar.endOfMonth(start, months));
  }),
  DATEDIF: ofDates(3, 3, between),
  DAYS: ofNumbers(2, 2, (end, start) => Math.trunc(end) - Math.trunc(start)),
  HOUR: clockPart(3600, 24),
  MINUTE: clockPart(60, 60),
  SECOND: clockPart(1, 60),
  TIME: ofNumbers(3, 3, (...parts) => {
    const seconds = parts.reduce((total, part) => total * 60 + Math.trunc(part), 0);
    if (seconds < 0) throw BAD_NUMBER;
    return seconds % DAY_SECONDS / DAY_SECONDS;
  }),
};
