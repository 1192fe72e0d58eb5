/** Dates as banks and people write them, turned into ISO text. */
import { formatDay } from "../../base/words.ts";
import { isoDate } from "../../math/calendar.ts";
import { stripAccents } from "../../text/fold.ts";

/** The date if its day comes first, and if its month does. At least one is given. */
export interface Dated {
  dayFirst?: string;
  monthFirst?: string;
  /** The time zone that was given with it, as `Z` or `-05:00`. */
  zone?: string;
}

/** The length of an ISO date with no time. */
export const DAY_CHARS = 10;

/** The languages whose dates are read. Peru and Austria each have a month's name of their own. */
const LOCALES = ["en", "es", "es-PE", "pt", "de", "de-AT", "fr", "it", "nl", "ca"];
/** Old ways to write March, which `Intl` does not give. */
const OLD_MARCH = " maerz mrz";

const TIME =
  /(?:T|,?\s+(?:-\s+|[àa]s\s+)?)(\d\d?)[:h](\d\d)(?::(\d\d)(\.\d+)?)?\s*(?:([ap])\.?\s?m\.?)?\s*(Z|UTC|GMT|(?:UTC|GMT)?[-+]\d\d(?::?\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])\s?(\d\d?)\2\s?(\d{4}|\d\d)$/;
const WEEKDAY = "(?:[a-z-]+\\.?,\\s*|[a-z]{3}\\s)?";
const DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|º)?";
const YEAR = "(?<year>\\d{4}|\\d\\d)";
const GAP = "(?:\\s(?:del?|of)\\s|[-/.,\\s]*)";
const WITH_MONTH_NAME = [
  new RegExp(`^${WEEKDAY}${DAY}${GAP}(?<month>[a-z]{3,})${GAP}${YEAR}$`),
  new RegExp(`^${WEEKDAY}(?<month>[a-z]{3,})${GAP}${DAY}[-/.,\\s]+${YEAR}$`),
];
/** What may follow a date: a second one, a remark in brackets, or a footnote's mark. */
const AFTERWORD = /\s+as of\s.*|\s*\(.*\)$|\s*\*+$/i;
/** Two digits below this are a year of the 2000s. */
const CENTURY_TURN = 50;

/** Reads `14/02/2025`, `2/14/25`, `05/dez/2025` or `Feb 14, 2025`, with any time of day. */
export function readDate(written: string): Dated | undefined {
  if (written.length < 6 || written.length > 48) return undefined;
  const text = written.replace(AFTERWORD, "");
  const time = TIME.exec(text);
  const dated = readDay(time ? text.slice(0, time.index) : text);
  if (!dated?.dayFirst && !dated?.monthFirst) return undefined;
  const clock = time ? readClock(time) : "";
  const { dayFirst, monthFirst } = dated;
  return {
    dayFirst: dayFirst && dayFirst + clock,
    monthFirst: monthFirst && monthFirst + clock,
    zone: time?.[6] && plainZone(time[6]),
  };
}

let months: string[] | undefined;
let weekdays: string | undefined;

/** From 1, or 0 if a word in lower case and without accents is no month's name, nor starts one. */
export function monthNumber(word: string): number {
  if (word.length < 3) return 0;
  months ??= listNames([{ month: "long" }, { month: "short" }], 12, 31)
    .map((names, index) => index === 2 ? names + OLD_MARCH : names);
  return months.findIndex((names) => names.includes(` ${word}`)) + 1;
}

/** Like {@link monthNumber}, for the days of the week. */
export function isWeekday(word: string): boolean {
  weekdays ??= listNames([{ weekday: "long" }], 7, 1).join("");
  return word.length >= 3 && weekdays.includes(` ${word}`);
}

/** The names in every language of some days that are `step` apart, each name after a space. */
function listNames(styles: Intl.DateTimeFormatOptions[], length: number, step: number): string[] {
  const formats = LOCALES.flatMap((locale) =>
    styles.map((style) => new Intl.DateTimeFormat(locale, { ...style, timeZone: "UTC" }))
  );
  return Array.from({ length }, (_, index) => {
    const day = Date.UTC(2001, 0, 1 + index * step);
    return stripAccents(formats.map(({ format }) => ` ${format(day)}`).join("").toLowerCase());
  });
}

/** The day that it is on this computer at a moment, which is ISO text in the given zone. */
export function localDay(moment: string, zone: string): string {
  const [day, time = "00:00:00"] = moment.split(" ");
  const instant = Date.parse(`${day}T${time}${zone}`);
  return Number.isNaN(instant) ? day! : formatDay(instant);
}

function plainZone(zone: string): string {
  const [, hours, minutes = "00"] = /([-+]\d\d):?(\d\d)?/.exec(zone) ?? [];
  return hours ? `${hours}:${minutes}` : "Z";
}

function readDay(text: string): Dated | undefined {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return certain(dateOf(yearFirst[1]!, yearFirst[3]!, yearFirst[4]!));
  const [, first, mark, second = "", year = ""] = YEAR_LAST.exec(text) ?? [];
  if (first) {
    const isVersion = mark === "." && text.length < 8;
    if (isVersion) return undefined;
    return { dayFirst: dateOf(year, second, first), monthFirst: dateOf(year, first, second) };
  }
  const plain = stripAccents(text.normalize().toLowerCase());
  const named = WITH_MONTH_NAME.map((pattern) => pattern.exec(plain)?.groups).find(Boolean);
  if (!named) return undefined;
  const month = monthNumber(named.month!);
  return certain(dateOf(named.year!, String(month), named.day!));
}

function certain(date?: string): Dated {
  return { dayFirst: date, monthFirst: date };
}

function dateOf(year: string, month: string, day: string): string | undefined {
  const century = year.length > 2 ? 0 : Number(year) < CENTURY_TURN ? 2000 : 1900;
  return isoDate(century + Number(year), Number(month), Number(day));
}

/** Midnight is left out, as it is from a date cell. The time stays in the zone that it was given in. */
function readClock([, hours, minutes, seconds = "00", , half]: RegExpExecArray): string {
  const hour = half ? Number(hours) % 12 + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const clock = `${String(hour).padStart(2, "0")}:${minutes}:${seconds}`;
  return clock === "00:00:00" ? "" : ` ${clock}`;
}
