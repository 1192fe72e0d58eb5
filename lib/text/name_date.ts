/** The date that a camera, a messenger or a person has put in a file's name. */

const YEAR = "(?<year>19[7-9]\\d|20\\d\\d)";
const TIME = "(?:\\D{0,8}(?<hour>[01]?\\d|2[0-3])[-_.:h]?(?<minute>[0-5]\\d)[-_.:m]?" +
  "(?<second>[0-5]\\d)(?:\\d{3})?(?:\\s?(?<half>[ap])\\.?\\s?m)?)?";
const YEAR_FIRST = new RegExp(
  `(?<!\\d)${YEAR}(?<mark>[-_. ]?)(?<month>\\d\\d)\\k<mark>(?<day>\\d\\d)${TIME}(?!\\d)`,
  "gi",
);
const YEAR_LAST = new RegExp(`(?<!\\d)(\\d\\d?)([-_.])(\\d\\d?)\\2${YEAR}(?!\\d)`, "g");
/** A serial number can look like a date. One that lies further ahead than this is taken for one. */
const FUTURE_MS = 366 * 86_400_000;

/** The moment, in the user's time zone. `03-04-2025` gives none, as it could be either way round. */
export function dateInName(name: string): number | undefined {
  for (const { groups } of name.matchAll(YEAR_FIRST)) {
    const { year, month, day, hour = 0, minute = 0, second = 0, half } = groups!;
    const date = dayOf(Number(year), Number(month), Number(day));
    const hours = half ? Number(hour) % 12 + (/p/i.test(half) ? 12 : 0) : Number(hour);
    if (date) return date.setHours(hours, Number(minute), Number(second));
  }
  for (const [, first, , second, year] of name.matchAll(YEAR_LAST)) {
    const [month, day] = [Number(first), Number(second)].sort((a, b) => a - b) as [number, number];
    const date = day > 12 || day === month ? dayOf(Number(year), month, day) : undefined;
    if (date) return date.getTime();
  }
}

function dayOf(year: number, month: number, day: number): Date | undefined {
  const date = new Date(year, month - 1, day);
  const isOnCalendar = date.getMonth() === month - 1 && date.getDate() === day;
  return isOnCalendar && date.getTime() < Date.now() + FUTURE_MS ? date : undefined;
}
