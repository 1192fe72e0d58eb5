/** The cells of any workbook that SheetJS reads. */
import { type CellObject, read, set_cptable, SSF, type WorkBook } from "@e965/xlsx";
import { Buffer } from "node:buffer";
import { count, quote } from "../../base/words.ts";
import { runLibrary } from "../limits.ts";
import { type Cell, facts, type Part, type Row } from "../parts.ts";
import { corrupt, locked } from "../problem.ts";

const SHEETS_NAMED = 30;
/** The format that stands for a short date in whatever order the user's system writes one. */
const LOCAL_DATE = /^m\/d\/yy/;

/** A table for each sheet, followed by `beside(sheet)`. The bytes must be known to be a workbook. */
export function* sheetsOf(
  bytes: Uint8Array,
  beside: (name: string, index: number) => Part[] = () => [],
): Generator<Part> {
  const book = parse(bytes);
  const counts1904 = book.Workbook?.WBProps?.date1904 ?? false;
  const isHidden = (index: number): boolean => Boolean(book.Workbook?.Sheets?.[index]?.Hidden);
  const names = book.SheetNames.slice(0, SHEETS_NAMED)
    .map((name, index) => isHidden(index) ? `${quote(name)} (hidden)` : quote(name));
  yield facts("Spreadsheet", `${count(book.SheetNames.length, "sheet")}: ${names.join(", ")}`);
  for (const [index, name] of book.SheetNames.entries()) {
    const sheet = book.Sheets[name];
    if (!sheet) throw corrupt();
    const rows = rowsOf(sheet["!data"] ?? [], counts1904);
    yield { kind: "table", name, isHidden: isHidden(index), rows };
    yield* beside(name, index);
  }
}

/** Before Excel 97 a workbook's text was in a code page, for which the parser needs tables. */
export async function loadCodePages(): Promise<void> {
  set_cptable(await import("@e965/xlsx/dist/cpexcel.full.mjs"));
}

function parse(bytes: Uint8Array): WorkBook {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return runLibrary(() => {
    try {
      return read(buffer, { dense: true, cellNF: true, cellHTML: false, UTC: true });
    } catch (error) {
      throw /password|encrypt/i.test(String(error)) ? locked() : error;
    }
  });
}

function* rowsOf(data: (CellObject[] | undefined)[], counts1904: boolean): Generator<Row> {
  for (const [index, row] of data.entries()) {
    const cells = row?.map((cell) => cell && cellOf(cell, counts1904));
    if (cells?.some(Boolean)) yield { index, cells };
  }
}

function cellOf(stored: CellObject, counts1904: boolean): Cell | undefined {
  const cell = valueOf(stored, counts1904);
  const comment = stored.c?.map(({ t: text }) => text).join(" ");
  return comment ? { type: "text", value: "", ...cell, comment } : cell;
}

function valueOf(
  { t: type, v: value, w: shown, z, f }: CellObject,
  counts1904: boolean,
): Cell | undefined {
  if (value === undefined) {
    return f ? { type: "error", value: `=${f} [no saved value]` } : undefined;
  }
  if (type === "e") return { type: "error", value: shown ?? "#ERROR" };
  if (type === "b") return { type: "boolean", value: value ? "TRUE" : "FALSE" };
  if (value instanceof Date) {
    if (Number.isNaN(value.getTime())) return { type: "error", value: "#DATE" };
    return { type: "date", value: value.toISOString().replace(/T00:00:00.000Z|\.000Z/, "") };
  }
  if (typeof value !== "number") return { type: "text", value: String(value) };
  const format = String(z ?? "");
  const moment = SSF.is_date(format) ? momentOf(value, format, counts1904) : undefined;
  const cell: Cell = moment ?? { type: "number", value: String(value) };
  const saysMore = moment ? !LOCAL_DATE.test(format) : /[%\p{Sc}]|^0\d/u.test(shown ?? "");
  if (saysMore && shown && shown !== cell.value) cell.shown = shown.trim();
  return cell;
}

function momentOf(serial: number, format: string, date1904: boolean): Cell | undefined {
  const codes = format.replace(/"[^"]*"|\[[^\]hms]*\]/gi, "");
  const time = Number.isInteger(serial) ? "" : " hh:mm:ss";
  const isTime = codes.includes("[") || (serial < 1 && !/[yd]|mmm/i.test(codes));
  const value = SSF.format(isTime ? "[hh]:mm:ss" : `yyyy-mm-dd${time}`, serial, { date1904 });
  return value ? { type: isTime ? "time" : "date", value } : undefined;
}
