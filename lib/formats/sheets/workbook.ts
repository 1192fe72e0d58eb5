/** The cells of any workbook that SheetJS reads. */
import {
  type CellObject,
  type ColInfo,
  type ParsingOptions,
  type Range,
  read,
  set_cptable,
  type WorkBook,
  type WorkSheet,
} from "@e965/xlsx";
import { Buffer } from "node:buffer";
import { count, quote } from "../../base/words.ts";
import { runLibrary } from "../../parsing/limits.ts";
import { corrupt, locked } from "../../parsing/problem.ts";
import { facts, type Part } from "../parts.ts";
import type { Cell, ColumnTest, Merge, Row } from "../table.ts";
import { FormulaNotes } from "./formula_notes.ts";
import { NO_WIDTH } from "./hidden_columns.ts";
import { numberCell, type NumberFormat, numberFormat, unitIn } from "./number_format.ts";

type FormatOf = (code: string) => NumberFormat;

const SHEETS_NAMED = 30;
export const SAVED_VALUES: Part = facts("formulas give the values last saved");

/** A table for each sheet, followed by `beside(sheet)`. The bytes must be known to be a workbook. */
export function* readSheets(
  bytes: Uint8Array,
  beside: (name: string, index: number) => Part[] = () => [],
): Generator<Part> {
  const book = parse(bytes);
  const counts1904 = book.Workbook?.WBProps?.date1904 ?? false;
  const sheets = book.SheetNames.map((name, index) => {
    return { name, isHidden: Boolean(book.Workbook?.Sheets?.[index]?.Hidden) };
  });
  yield workbookFacts(sheets);
  const formats = new Map<string, NumberFormat>();
  const detectFormat = (code: string): NumberFormat => {
    if (!formats.has(code)) formats.set(code, numberFormat(code, counts1904));
    return formats.get(code)!;
  };
  /** The parser gives columns only along with every cell's style, which is slow. */
  let styled: WorkBook | undefined;
  const hiddenIn = (name: string): ColumnTest => {
    styled ??= parse(bytes, { cellStyles: true, sheetRows: 1 });
    const columns = styled.Sheets[name]?.["!cols"] ?? [];
    return (column) => isHiddenColumn(columns[column]);
  };
  for (const [index, { name, isHidden }] of sheets.entries()) {
    const sheet = book.Sheets[name];
    if (!sheet) throw corrupt();
    const merges = readMerges(sheet["!merges"] ?? []);
    const rows = readRows(sheet, detectFormat);
    yield {
      kind: "table",
      name,
      isHidden,
      rows,
      merges,
      findHiddenColumns: () => hiddenIn(name),
      findFormulas: () => noteFormulas(sheet),
    };
    yield* beside(name, index);
  }
  const hasFormulas = ({ "!data": rows = [] }: WorkSheet): boolean =>
    rows.some((row: CellObject[] | undefined) => row?.some((cell) => cell?.f));
  if (Object.values(book.Sheets).some(hasFormulas)) yield SAVED_VALUES;
}

export function workbookFacts(sheets: { name: string; isHidden: boolean }[]): Part {
  const names = sheets.slice(0, SHEETS_NAMED)
    .map(({ name, isHidden }) => isHidden ? `${quote(name)} (hidden)` : quote(name));
  return facts("Spreadsheet", `${count(sheets.length, "sheet")}: ${names.join(", ")}`);
}

/** Before Excel 97 a workbook's text was in a code page, for which the parser needs tables. */
export async function loadCodePages(): Promise<void> {
  set_cptable(await import("@e965/xlsx/dist/cpexcel.full.mjs"));
}

function isHiddenColumn({ hidden, width = Infinity, wpx }: ColInfo = {}): boolean {
  return hidden === true || wpx === 0 || width < NO_WIDTH;
}

function parse(bytes: Uint8Array, options: ParsingOptions = {}): WorkBook {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return runLibrary(() => {
    try {
      return read(buffer, { dense: true, cellNF: true, cellHTML: false, UTC: true, ...options });
    } catch (error) {
      throw /password|encrypt/i.test(String(error)) ? locked() : error;
    }
  });
}

/** Those of some merged ranges that span rows. */
export function readMerges(ranges: Range[]): Merge[] {
  return ranges.filter(({ s: start, e: end }) => end.r > start.r)
    .map(({ s: start, e: end }) => ({ row: start.r, lastRow: end.r, column: start.c }));
}

function noteFormulas({ "!data": rows = [] }: WorkSheet): Record<string, string> | undefined {
  const notes = new FormulaNotes();
  rows.forEach((cells: CellObject[] | undefined, row: number) =>
    cells?.forEach((cell, column) => {
      if (!cell?.f || cell.v === undefined) return;
      notes.add(notes.reader.read(cell.f, row, column), row, column);
    })
  );
  return notes.byCell();
}

function* readRows(sheet: WorkSheet, detectFormat: FormatOf): Generator<Row> {
  const data: (CellObject[] | undefined)[] = sheet["!data"] ?? [];
  for (const [index, row] of data.entries()) {
    const cells = row?.map((cell) => cell && readCell(cell, detectFormat));
    if (cells?.some(Boolean)) yield { index, cells, isHidden: sheet["!rows"]?.[index]?.hidden };
  }
}

function readCell(stored: CellObject, detectFormat: FormatOf): Cell | undefined {
  const cell = readValue(stored, detectFormat);
  const comment = stored.c?.map(({ t: text }) => text).join(" ");
  return comment ? { type: "text", value: "", ...cell, comment } : cell;
}

function readValue(
  { t: type, v: value, w: shown, z, f }: CellObject,
  detectFormat: FormatOf,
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
  const cell = numberCell(value, detectFormat(String(z ?? "")));
  // An ODS stores what it shows, which SheetJS cannot always work out from the format.
  if (cell.type !== "number" || !shown) return cell;
  const unit = cell.unit ?? unitIn(shown);
  const saysMore = /[%\p{Sc}]|^0\d/u.test(shown);
  return { ...cell, unit, shown: saysMore ? shown.trim() : cell.shown };
}
