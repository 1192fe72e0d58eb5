/** CSV as Excel opens it with a double click. */
import type { Value } from "../tables/columns.ts";
import type { Write } from "./recipe.ts";
import type { Sheet } from "./sheet.ts";

/** Without it, Excel takes the file for the system's old code page. */
const BYTE_ORDER_MARK = "\ufeff";
const ROWS_AT_ONCE = 1000;

/** Whether a spreadsheet would run this text. A sign with only digits after it is harmless. */
export function looksLikeFormula(value: Value): boolean {
  return typeof value === "string" && /^\s*[=+\-@]/.test(value) && !/^[+-]\d*\.?\d*$/.test(value);
}

/** Where numbers have a decimal comma, Excel expects semicolons between cells. */
export function writeCsv({ rows }: Sheet, hasDecimalComma: boolean, write: Write): void {
  const encoder = new TextEncoder();
  const line = (row: Value[]): string =>
    `${row.map((value) => cellOf(value, hasDecimalComma)).join(hasDecimalComma ? ";" : ",")}\r\n`;
  write(encoder.encode(BYTE_ORDER_MARK));
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    write(encoder.encode(rows.slice(start, start + ROWS_AT_ONCE).map(line).join("")));
  }
}

function cellOf(value: Value, hasDecimalComma: boolean): string {
  if (value === null) return "";
  if (typeof value === "number") return String(value).replace(".", hasDecimalComma ? "," : ".");
  const text = looksLikeFormula(value) ? `'${value}` : value;
  // Both separators, so that the other kind of Excel cannot find a formula in the middle of a cell.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
