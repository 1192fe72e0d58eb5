/** What a cell's format makes of its number: a date, a time, or a number shown some other way. */
import { SSF } from "@e965/xlsx";
import { ifPossible } from "../../base/errors.ts";
import { CURRENCY } from "../../math/currency.ts";
import type { Cell } from "../table.ts";

/** The format that stands for a short date in whatever order the user's system writes one. */
const LOCAL_DATE = /^m\/d\/yy/;
const UNIT = new RegExp(`%|(?<!\\p{L})${CURRENCY}`, "u");
/** An accountant's mark of a debit or a credit. */
const SIDE = /(?<!\p{L})[DC][Rr](?!\p{L})/u;
const DATES_REMEMBERED = 10_000;

/** Copied at once, since SheetJS adds to its table the formats of each workbook that it reads. */
export const BUILT_IN_FORMATS: Record<string, string> = { ...SSF.get_table() };

export interface NumberFormat {
  code: string;
  counts1904: boolean;
  isDate: boolean;
  /** Whether what it shows can say more than the value does. */
  maySayMore: boolean;
  unit?: string;
  /** A format may mark a negative number with the other side. */
  negativeUnit?: string;
  /** Dates repeat down a column, and are slow to format. */
  dates: Map<number, Cell>;
}

export function numberFormat(code: string, counts1904: boolean): NumberFormat {
  const isDate = SSF.is_date(code);
  const maySayMore = isDate ? !LOCAL_DATE.test(code) : /[%\p{Sc}]|(?<![.0])00/u.test(code);
  const [first, second = first] = code.replace(/\[[^\]]*\]|["\\]/g, "").split(";");
  const [unit, negativeUnit] = isDate
    ? []
    : [first, second].map((part) => withSide(unitInCode(code), part));
  return { code, counts1904, isDate, maySayMore, unit, negativeUnit, dates: new Map() };
}

/** The currency or the percent sign beside a number, and then any `Dr` or `Cr`. */
export function unitIn(shown: string): string | undefined {
  return withSide(UNIT.exec(shown)?.[0], shown);
}

function withSide(unit: string | undefined, shown = ""): string | undefined {
  const side = SIDE.exec(shown)?.[0];
  return unit && side ? `${unit} ${side}` : unit ?? side;
}

/** `[$€-C0A]` names a currency, `[$-409]` only a language, and `_€` is a gap as wide as a sign. */
function unitInCode(code: string): string | undefined {
  const named = /\[\$([^\]-]+)/.exec(code)?.[1];
  if (named) return unitIn(named) ?? /\p{L}{1,4}\.?/u.exec(named)?.[0];
  const unit = UNIT.exec(code.replace(/\[[^\]]*\]|[_*].|["\\]/g, ""))?.[0];
  // A percent sign in quotes does not multiply by a hundred.
  return unit === "%" && /"[^"]*%[^"]*"|\\%/.test(code) ? undefined : unit;
}

export function numberCell(value: number, format?: NumberFormat): Cell {
  const known = format?.isDate && format.dates.get(value);
  if (known) return known;
  const moment = format?.isDate ? toMoment(value, format) : undefined;
  const cell: Cell = moment ?? { type: "number", value: String(value) };
  const unit = value < 0 ? format?.negativeUnit : format?.unit;
  if (unit) cell.unit = unit;
  if (format?.maySayMore) {
    const shown: string = ifPossible(() =>
      SSF.format(format.code, value, { date1904: format.counts1904 })
    ) ?? "";
    const saysMore = moment || /[%\p{Sc}]|^0\d/u.test(shown);
    if (saysMore && shown && shown !== cell.value) cell.shown = shown.trim();
  }
  if (moment && format!.dates.size < DATES_REMEMBERED) format!.dates.set(value, cell);
  return cell;
}

function toMoment(serial: number, { code, counts1904 }: NumberFormat): Cell | undefined {
  const codes = code.replace(/"[^"]*"|\[[^\]hms]*\]/gi, "");
  const time = Number.isInteger(serial) ? "" : " hh:mm:ss";
  const isDuration = codes.includes("[");
  const isTime = isDuration || (serial < 1 && !/[yd]|mmm/i.test(codes));
  if (isTime) {
    const value = SSF.format("[hh]:mm:ss", Math.abs(serial));
    return value
      ? { type: "time", value: serial < 0 ? `-${value}` : value, isDuration }
      : undefined;
  }
  const value = SSF.format(`yyyy-mm-dd${time}`, serial, { date1904: counts1904 });
  return value ? { type: "date", value } : undefined;
}
