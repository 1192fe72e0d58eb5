/** CSV as Excel opens it with a double click. */
import type { Write } from "../write.ts";
import { figureText } from "./figure.ts";
import type { Sheet, SheetCell } from "./sheet.ts";

/** Without it, Excel takes the file for the system's old code page. */
const BYTE_ORDER_MARK = "\ufeff";
const ROWS_AT_ONCE = 1000;

/** Whether a spreadsheet would run this text. A sign with only digits after it is harmless. */
export function looksLikeFormula(value: SheetCell): boolean {
  return typeof value === "string" && /^\s*[=+\-@]/.test(value) && !/^[+-]\d*\.?\d*$/.test(value);
}

/** Where numbers have a decimal comma, Excel expects semicolons between cells. */
export function separatorFor(hasDecimalComma: boolean): string {
  return hasDecimalComma ? ";" : ",";
}

export function writeCsv({ rows }: Sheet, hasDecimalComma: boolean, write: Write): void {
  const encoder = new TextEncoder();
  const line = (row: SheetCell[]): string =>
    `${row.map((value) => cellOf(value, hasDecimalComma)).join(separatorFor(hasDecimalComma))}\r\n`;
  write(encoder.encode(BYTE_ORDER_MARK));
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    write(encoder.encode(rows.slice(start, start + ROWS_AT_ONCE).map(line).join("")));
  }
}

function cellOf(cell: SheetCell, hasDecimalComma: boolean): string {
  if (cell === null) return "";
  const mark = hasDecimalComma ? "," : ".";
  if (typeof cell === "number") return String(cell).replace(".", mark);
  if (typeof cell === "object") return figureText(cell, mark);
  const text = looksLikeFormula(cell) ? `'${cell}` : cell;
  // Both separators, so that the other kind of Excel cannot find a formula in the middle of a cell.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
