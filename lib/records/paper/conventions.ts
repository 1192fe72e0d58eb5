/** How one document writes its numbers and its dates, going by all of them. */
import { daysBetween } from "../../math/calendar.ts";
import type { Dated } from "../../tables/cells/dates.ts";
import type { Amount } from "../../tables/cells/numbers.ts";
import type { Conventions } from "../../tables/finding/columns.ts";

export type Decimal = NonNullable<Conventions["decimal"]>;
export type DateOrder = "dayFirst" | "monthFirst";

const ENDS_IN_CENTS = /(?<![\d.,/])(\d{1,3}(?:[.,]\d{3})+|\d+)([.,])\d\d(?![\d/%]|[.,]\d)/;
const WHOLE_GROUPS = /(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![\d/-]|[.,]\d\d?(?!\d))/;
/** As likely a day and a month, or a time. */
const LIKE_DATE = /^[0-3]?\d\.(?!00)[0-3]\d$/;
/** One reading of some dates is taken if the other spreads them this many times as far. */
const CLEARLY_CLOSER = 3;

export function chooseDecimal(words: Iterable<string>, { decimal }: Conventions): Decimal {
  let lead = 0;
  for (const word of words) {
    const mark = ENDS_IN_CENTS.exec(word)?.[2];
    if (mark) lead += mark === "," ? 1 : LIKE_DATE.test(word) ? -0.1 : -1;
    const separator = mark ? undefined : WHOLE_GROUPS.exec(word)?.[1];
    if (separator) lead += separator === "." ? 0.01 : -0.01;
  }
  if (decimal && Math.abs(lead) < 1) return decimal;
  return lead > 0 ? "comma" : "point";
}

export function readAs({ withPoint, withComma }: Amount, decimal: Decimal): number | undefined {
  return decimal === "comma" ? withComma ?? withPoint : withPoint ?? withComma;
}

/** For `dates`, which belong together. `others` may show the order too. */
export function chooseDateOrder(
  dates: Dated[],
  others: Dated[],
  { dateOrder }: Conventions,
  usual: DateOrder,
): { order: DateOrder; doubt?: string } {
  const proved = proveOrder(dates) ?? proveOrder(others);
  if (proved) return { order: proved };
  if (dateOrder) return { order: dateOrder === "dmy" ? "dayFirst" : "monthFirst" };
  const open = dates.find(({ dayFirst, monthFirst }) => dayFirst !== monthFirst);
  if (!open) return { order: usual };
  const [byDay, byMonth] = [measureWalk(dates, "dayFirst"), measureWalk(dates, "monthFirst")];
  const closer = byDay < byMonth ? "dayFirst" : "monthFirst";
  const isClear = Math.max(byDay, byMonth) > Math.min(byDay, byMonth) * CLEARLY_CLOSER;
  // A payment on the first of each month looks like one on each of January's first days.
  const isMonthly = new Set(dates.map((date) => date[usual]?.slice(8))).size === 1;
  if (isClear && (closer === usual || !isMonthly)) return { order: closer };
  const [first, other] = usual === "dayFirst" ? ["day", "mdy"] : ["month", "dmy"];
  const doubt =
    `Nothing shows whether its dates begin with the day or the month, so the ${first} ` +
    `was assumed. The date order ${other} changes that`;
  return { order: usual, doubt };
}

/** By the dates that have only one reading. */
export function proveOrder(dates: Dated[]): DateOrder | undefined {
  const lead = dates.reduce((sum, date) => sum + +!date.monthFirst - +!date.dayFirst, 0);
  return lead === 0 ? undefined : lead > 0 ? "dayFirst" : "monthFirst";
}

/** How many days it is from each date to the next, in all. */
function measureWalk(dates: Dated[], order: DateOrder): number {
  const days = dates.flatMap((date) => date[order]?.slice(0, 10) ?? []);
  return days.slice(1).reduce((sum, day, at) => {
    // Dates with no year may go from December into January.
    const apart = Math.abs(daysBetween(days[at]!, day));
    return sum + Math.min(apart, Math.abs(366 - apart));
  }, 0);
}
