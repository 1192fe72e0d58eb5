/** What a cell's format makes of its number: a date, a time, or a number shown some other way. */
import { SSF } from "@e965/xlsx";
import { ifPossible } from "../../base/errors.ts";
import type { Cell } from "../table.ts";

/** The format that stands for a short date in whatever order the user's system writes one. */
const LOCAL_DATE = /^m\/d\/yy/;
const DATES_REMEMBERED = 10_000;

/** Copied at once, since SheetJS adds to its table the formats of each workbook that it reads. */
export const BUILT_IN_FORMATS: Record<string, string> = { ...SSF.get_table() };

export interface NumberFormat {
  code: string;
  counts1904: boolean;
  isDate: boolean;
  /** Whether what it shows can say more than the value does. */
  maySayMore: boolean;
  /** Dates repeat down a column, and are slow to format. */
  dates: Map<number, Cell>;
}

export function numberFormat(code: string, counts1904: boolean): NumberFormat {
  const isDate = SSF.is_date(code);
  const maySayMore = isDate ? !LOCAL_DATE.test(code) : /[%\p{Sc}]|(?<![.0])00/u.test(code);
  return { code, counts1904, isDate, maySayMore, dates: new Map() };
}

export function numberCell(value: number, format?: NumberFormat): Cell {
  const known = format?.isDate && format.dates.get(value);
  if (known) return known;
  const moment = format?.isDate ? momentOf(value, format) : undefined;
  const cell: Cell = moment ?? { type: "number", value: String(value) };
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

function momentOf(serial: number, { code, counts1904 }: NumberFormat): Cell | undefined {
  const codes = code.replace(/"[^"]*"|\[[^\]hms]*\]/gi, "");
  const time = Number.isInteger(serial) ? "" : " hh:mm:ss";
  const isTime = codes.includes("[") || (serial < 1 && !/[yd]|mmm/i.test(codes));
  const value = SSF.format(isTime ? "[hh]:mm:ss" : `yyyy-mm-dd${time}`, serial, {
    date1904: counts1904,
  });
  return value ? { type: isTime ? "time" : "date", value } : undefined;
}
