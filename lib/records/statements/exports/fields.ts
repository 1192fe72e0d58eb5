/** What the formats of banks write in the same way. */
import { isoDate } from "../../../math/calendar.ts";
import { corrupt } from "../../../parsing/problem.ts";
import { readDate } from "../../../tables/cells/dates.ts";
import type { Period } from "../statement.ts";

export const CUT_SHORT = "Its end is missing, so later rows may be too";

/** The day of `20250214093000` or `2025-02-14T09:30`. */
export function readLongDay(text = ""): string | undefined {
  const [, year, month, day] = /^(\d{4})-?(\d\d)-?(\d\d)/.exec(text) ?? [];
  return isoDate(Number(year), Number(month), Number(day));
}

/** The day of `250214`. */
export function readShortDay(text = ""): string | undefined {
  return readDate(text.replace(/^(\d\d)(\d\d)(\d\d)$/, "$3/$2/$1"))?.dayFirst;
}

export function toPeriod(from?: string, to?: string): Period | undefined {
  return from && to && from < to ? [from, to] : undefined;
}

/** Leaves out a text that another already says. */
export function joinTexts(texts: (string | undefined)[]): string {
  const tidy = [...new Set(texts.map((text) => text?.replace(/\s+/g, " ").trim() ?? ""))];
  return tidy.filter((text) =>
    text && !tidy.some((other) => other !== text && other.includes(text))
  )
    .join(" ");
}

/** A movement with no amount would be missed in silence. */
export function required(amount: number | undefined): number {
  if (amount === undefined || Number.isNaN(amount)) throw corrupt();
  return amount;
}
