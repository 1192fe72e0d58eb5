/** Gives the dates of a statement's rows their order, their month and their year. */
import { addDays, addMonths, daysBetween, isoDate } from "../../../math/calendar.ts";
import { monthNumber } from "../../../tables/cells/dates.ts";
import type { Conventions } from "../../../tables/finding/columns.ts";
import { folded } from "../../../tables/vocabulary.ts";
import { chooseDateOrder, type DateOrder } from "../../paper/conventions.ts";
import type { PaperLine } from "../../paper/lines.ts";
import { isPlain, type PrintedDate, type Token } from "../../paper/tokens.ts";
import type { Period } from "../statement.ts";

export interface Calendar {
  period?: Period;
  doubts: string[];
  read(date: PrintedDate | number | undefined): string | undefined;
  /** Whether a day is well outside the period. */
  isFarOut(day: string | undefined): boolean;
}

const RANGE = /^(-|–|—|to|through|thru|until|al?|hasta|ate|e|y|bis|au|tot|t\/m)( el)?$/;
const DUE = /\b(due|venc[a-z]*|limite|next|proxim[a-z]*|valid[a-z]*|since|desde|opened|apertura)\b/;
const MONTH_AND_YEAR =
  /\b([a-z]{3,})\W{1,3}(?:del? |of )?(20\d\d)\b|\b(0[1-9]|1[0-2])\/(20\d\d)\b|\b(20\d\d)[-_. ]?(0[1-9]|1[0-2])(?!\d)/g;
/** How many days a row may be after the end of a period, and after any other date of a statement. */
const SLACK = { period: 10, other: 60 };
const YEAR_DAYS = 366;

/** `dates` are those of the rows in order, and `lines` the others. `name` is the file's. */
export function readCalendar(
  dates: (PrintedDate | number)[],
  lines: PaperLine[],
  name: string,
  conventions: Conventions,
  usual: DateOrder,
): Calendar {
  const printed = dates.filter((date) => typeof date === "object");
  const others = lines.flatMap(listFullDates).map(({ date }) => date!);
  const { order, doubt } = chooseDateOrder(printed, others, conventions, usual);
  const spell = (date: PrintedDate): string => date[order] ?? date.dayFirst ?? date.monthFirst!;
  const period = findPeriod(lines, spell);
  const own = printed.filter(({ hasYear }) => hasYear).map(spell).sort().at(-1);
  const reference = period?.[1] ?? own ?? findDay(lines, spell) ??
    findMonthEnd(lines.map(({ plain }) => plain)) ?? findMonthEnd([folded(name)]);
  const latest = reference && addDays(reference, period ? SLACK.period : SLACK.other);
  const isLong = period && daysBetween(period[0], latest!) > YEAR_DAYS;
  const years = latest && isLong ? followYears(printed, spell, period[1]) : undefined;
  const isYearless = !latest && dates.length > 0;
  return {
    period,
    doubts: [doubt, isYearless && "Nothing in it gives the year, so its dates are NULL"]
      .filter((text) => typeof text === "string"),
    isFarOut: (day) =>
      Boolean(day && period && (day < addDays(period[0], -SLACK.period) || day > latest!)),
    read(date) {
      if (typeof date === "number") return reference && placeDay(date, reference);
      if (date?.hasYear) return spell(date);
      return date && latest && (years?.get(date) ?? placeBefore(spell(date), latest));
    },
  };
}

export function findPeriod(
  lines: PaperLine[],
  spell: (date: PrintedDate) => string,
): Period | undefined {
  for (const { tokens } of lines.filter(({ text }) => /\d\d/.test(text))) {
    for (const [at, link] of tokens.entries()) {
      const [from, to] = [tokens[at - 1], tokens[at + 1]?.date];
      const words = folded(link.text).replace(/[:.]/g, "").trim();
      if (!from || !to?.hasYear || !isPlain(link) || !RANGE.test(words)) continue;
      const end = spell(to);
      const start = from.date?.hasYear
        ? spell(from.date)
        : from.date
        ? placeBefore(spell(from.date), end)
        : placeDay(Number(from.text), end);
      if (start && start < end) return [start, end];
    }
  }
  return undefined;
}

function listFullDates({ text, tokens }: PaperLine): Token[] {
  return /\d\d/.test(text) ? tokens.filter(({ date }) => date?.hasYear) : [];
}

/** The middle one of a statement's dates, since one or two may be of its terms or its card. */
function findDay(lines: PaperLine[], spell: (date: PrintedDate) => string): string | undefined {
  const dated = lines.filter((line) => listFullDates(line).length > 0);
  const firstPage = dated.filter(({ page }) => page === dated[0]!.page);
  const current = firstPage.filter(({ plain }) => !DUE.test(plain));
  const days = (current.length > 0 ? current : dated).flatMap(listFullDates)
    .map(({ date }) => spell(date!));
  return days.sort()[days.length >> 1];
}

function findMonthEnd(texts: string[]): string | undefined {
  for (const found of texts.values().flatMap((text) => text.matchAll(MONTH_AND_YEAR))) {
    const month = Number(found[3] ?? found[6] ?? monthNumber(found[1]!));
    const first = isoDate(Number(found[2] ?? found[4] ?? found[5]), month, 1);
    if (first) return addDays(addMonths(first, 1), -1);
  }
  return undefined;
}

/** The last time that a day of the year came, up to `latest`. */
function placeBefore(date: string, latest: string): string | undefined {
  const [, month, day] = date.split("-").map(Number);
  return [0, 1].map((back) => isoDate(parseInt(latest) - back, month!, day!))
    .find((placed) => placed && placed <= latest);
}

function placeDay(day: number, latest: string): string | undefined {
  return [latest, addMonths(latest, -1)]
    .map((near) => isoDate(parseInt(near), Number(near.slice(5, 7)), day))
    .find((placed) => placed && placed <= latest);
}

/** Over more than a year, each date is placed by the one after it. */
function followYears(
  dates: PrintedDate[],
  spell: (date: PrintedDate) => string,
  end: string,
): Map<PrintedDate, string> {
  const rises = dates.slice(1).filter((date, at) => spell(date) > spell(dates[at]!)).length;
  const falls = dates.slice(1).filter((date, at) => spell(date) < spell(dates[at]!)).length;
  const placed = new Map<PrintedDate, string>();
  let latest = end;
  for (const date of rises >= falls ? dates.toReversed() : dates) {
    latest = placeBefore(spell(date), addDays(latest, SLACK.period)) ?? latest;
    placed.set(date, latest);
  }
  return placed;
}
