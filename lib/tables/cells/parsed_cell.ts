/** What one cell could mean, before its column has settled how it is to be read. */
import { HOURS } from "../../formats/table.ts";
import { addDays } from "../../math/calendar.ts";
import { STRUCK_MARK } from "../../text/struck.ts";
import { type GridCell, type Measure } from "../grid.ts";
import { namesBirth, namesDate, surelyNamesDate } from "../vocabulary.ts";
import { readDate } from "./dates.ts";
import { MAX_DIGITS, readAmount, readHours, type Side } from "./numbers.ts";

/** A `code` has only digits but is no quantity, such as `007`. */
export type Kind = "blank" | "text" | "code" | "number" | "date";

export class ParsedCell {
  /**
   * A number or a date has up to two readings. `usual` is with a decimal point, or with the day
   * first; `other` is with a decimal comma, or with the month first. A text such as `7:30` has its
   * hours as both.
   */
  constructor(
    readonly kind: Kind,
    readonly text: string,
    readonly usual?: number | string,
    readonly other?: number | string,
    /** A number's currency, `%` or {@link HOURS}; a date's time zone. */
    readonly unit?: string,
    readonly side?: Side,
  ) {}

  get isValue(): boolean {
    return this.kind === "number" || this.kind === "date";
  }
}

export const BLANK: ParsedCell = new ParsedCell("blank", "");

/** Leading zeros, more digits than a number keeps, or a telephone's prefix. */
const CODE = new RegExp(`^(0\\d+|\\d{${MAX_DIGITS + 1},}|\\+\\d{10,})$`);
export const ZERO: number = "0".charCodeAt(0);
export const NINE: number = "9".charCodeAt(0);
const DASHES = /^(?:[A-Z]{0,2}\p{Sc}\s*)?[-–—]{1,3}(?:\s*\p{Sc})?$/u;
/** Rules most prose out in one step: a value starts with a digit, or has few words before one. */
const MAY_BE_VALUE =
  /^\P{L}*(?:\p{L}{1,3}\P{L}*\d|[\p{L}-]+[.,]*\s(?:\p{L}+\.?\s)?\d\d?\b.*\d\d$|\d)/u;

export function parseCell(cell: GridCell): ParsedCell {
  if (cell === undefined || cell === "") return BLANK;
  if (typeof cell === "number") return new ParsedCell("number", String(cell), cell, cell);
  if (typeof cell === "object") return parseMeasure(cell);
  const text = cell.trim();
  if (text === "") return BLANK;
  const first = text.charCodeAt(text[0] === "-" ? 1 : 0);
  const startsWithDigit = first >= ZERO && first <= NINE;
  if (!startsWithDigit && (text[0] === "=" || !MAY_BE_VALUE.test(text))) return readWords(text);
  const amount = readAmount(text);
  if (amount) {
    const isCode = amount.withPoint === amount.withComma && CODE.test(text);
    const { withPoint, withComma, unit, side } = amount;
    return new ParsedCell(isCode ? "code" : "number", text, withPoint, withComma, unit, side);
  }
  const date = readDate(text);
  if (date) return new ParsedCell("date", text, date.dayFirst, date.monthFirst, date.zone);
  // A figure that was crossed out and written anew.
  const corrected = text.includes(STRUCK_MARK) ? parseCell(text.replace(/~~.*?~~|~~/g, "")) : BLANK;
  if (corrected.isValue && /~~.*~~/.test(text)) return corrected;
  const hours = readHours(text);
  if (hours !== undefined) return new ParsedCell("text", text, hours, hours, HOURS);
  return new ParsedCell(text.length > 48 && CODE.test(text) ? "code" : "text", text);
}

function parseMeasure({ text, value, unit }: Measure): ParsedCell {
  const [, currency, mark] = /^(?:(.+) )?([DC])[Rr]$/.exec(unit) ?? [];
  if (!mark) return new ParsedCell("number", text, value, value, unit);
  const signed = mark === "D" ? 0 - Math.abs(value) : Math.abs(value);
  const side = mark === "D" ? "debit" : "credit";
  return new ParsedCell("number", text.replace(/^-/, ""), signed, signed, currency, side);
}

function readWords(text: string): ParsedCell {
  if (/^[-+.,，-．０-９]+$/.test(text) && /[０-９]/.test(text)) {
    return parseCell(text.normalize("NFKC"));
  }
  // Exports write `="007"` to keep a spreadsheet from dropping the zeros.
  if (text[0] === "=" && /^="[^"]*"$/.test(text)) return parseCell(text.slice(2, -1));
  return new ParsedCell(text.length < 12 && DASHES.test(text) ? "blank" : "text", text);
}

/** Dates repeat down a column, and are slow to read. */
const DATES_REMEMBERED = 20_000;
/** After this many texts in a row, one that starts with a word is not tried as a date. */
const PROSE_ROWS = 1000;

/** Like {@link parseCell}, for one column. Under a date's heading, `20250214` and `45702` are dates. */
export function columnReader(heading: string): (cell: GridCell) => ParsedCell {
  const isNamedDate = namesDate(heading);
  const takesSerials = surelyNamesDate(heading);
  const isBirth = namesBirth(heading);
  const dates = new Map<GridCell, ParsedCell>();
  let last = BLANK;
  let texts = 0;
  return (cell) => {
    if (texts > PROSE_ROWS && typeof cell === "string" && startsWithWord(cell)) {
      return new ParsedCell("text", cell.trimEnd());
    }
    if (last.kind !== "number" && cell === last.text) return last;
    const known = dates.size > 0 ? dates.get(cell) : undefined;
    last = known ?? parseCell(cell);
    if (isNamedDate && last.kind !== "date") last = compactDate(last);
    if (takesSerials && last.kind === "number") last = serialDate(last);
    if (isBirth && last.kind === "date") last = pastDate(last);
    if (!known && last.kind === "date" && dates.size < DATES_REMEMBERED) dates.set(cell, last);
    if (last.kind !== "blank") texts = last.kind === "text" ? texts + 1 : 0;
    return last;
  };
}

/** With four letters, where a currency's code has three. A pattern takes three times as long. */
function startsWithWord(text: string): boolean {
  for (let at = 0; at < 4; at++) {
    const lower = text.charCodeAt(at) | 0x20;
    if (!((lower >= 0x61 && lower <= 0x7a) || (lower >= 0xe0 && lower <= 0xff))) return false;
  }
  return true;
}

/** A spreadsheet's count of days, from 1982 to 2064, which lost its format on the way. */
function serialDate(entry: ParsedCell): ParsedCell {
  if (!/^[345]\d{4}$/.test(entry.text)) return entry;
  const date = addDays("1899-12-30", Number(entry.text));
  return new ParsedCell("date", entry.text, date, date);
}

/** Nobody has yet been born in 2048, so `14/02/48` is in 1948. */
function pastDate(entry: ParsedCell): ParsedCell {
  if (/\d{4}/.test(entry.text)) return entry;
  const [usual, other] = [entry.usual, entry.other].map((date) => {
    const isFuture = parseInt(String(date)) > new Date().getFullYear();
    return isFuture ? String(date).replace(/^20/, "19") : date;
  });
  return new ParsedCell("date", entry.text, usual, other);
}

function compactDate(entry: ParsedCell): ParsedCell {
  if (!/^\d{8}$/.test(entry.text)) return entry;
  const date = readDate(entry.text.replace(/^(19\d\d|20\d\d)(\d\d)/, "$1-$2-"));
  return date ? new ParsedCell("date", entry.text, date.dayFirst, date.monthFirst) : entry;
}
