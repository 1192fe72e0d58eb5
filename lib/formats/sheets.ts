import { type CellObject, read, SSF, utils, type WorkBook } from "@e965/xlsx";
import { Buffer } from "node:buffer";
import { count, quote } from "../base/words.ts";
import { checkTextSize, runParser } from "./limits.ts";
import type { Content, Section } from "./parts.ts";
import { corrupt, locked } from "./problem.ts";
import { checkCellCount } from "./sheet_size.ts";
import { refuseEncrypted } from "./support/open_document.ts";
import type { Zip } from "./support/zip.ts";

const SHEETS_NAMED = 30;
/** The format that stands for a short date in whatever order the user's system writes one. */
const LOCAL_DATE = /^m\/d\/yy/;

/** An XLSX or ODS workbook. */
export function readZippedSheets(zip: Zip): Content {
  refuseEncrypted(zip);
  const bytes = zip.checkedBytes();
  runParser(() => checkCellCount(zip));
  return readSheets(bytes);
}

/** A workbook, a section for each sheet. The bytes must be known to be one. */
export function readSheets(bytes: Uint8Array): Content {
  const book = parse(bytes);
  const counts1904 = book.Workbook?.WBProps?.date1904 ?? false;
  let characters = 0;
  const sections = book.SheetNames.map((place): Section => {
    const rows: CellObject[][] | undefined = book.Sheets[place]?.["!data"];
    if (!book.Sheets[place]) throw corrupt();
    const cells: string[] = [];
    const values: string[] = [];
    rows?.forEach((row, r) =>
      row?.forEach((cell, c) => {
        const value = cell && describe(cell, counts1904).replace(/\s+/g, " ").trim();
        if (!value) return;
        checkTextSize(characters += value.length);
        cells.push(utils.encode_cell({ r, c }));
        values.push(value);
      })
    );
    return { place, text: values.join("\n"), cells };
  });
  const names = book.SheetNames.slice(0, SHEETS_NAMED).map(quote).join(", ");
  return { facts: ["Spreadsheet", `${count(sections.length, "sheet")}: ${names}`], sections };
}

function parse(bytes: Uint8Array): WorkBook {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    return runParser(() => read(buffer, { dense: true, cellNF: true, cellHTML: false, UTC: true }));
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? locked() : error;
  }
}

function describe(cell: CellObject, counts1904: boolean): string {
  const comments = cell.c?.map(({ t }) => ` [Comment: ${t}]`).join("") ?? "";
  return valueOf(cell, counts1904) + comments;
}

/** A cell's exact value, then how it is shown where that says more: `0.025 (2.5%)`. */
function valueOf({ t: type, v: value, w: shown, z, f }: CellObject, counts1904: boolean): string {
  if (value === undefined) return f ? `=${f} [no saved value]` : "";
  if (type === "e") return shown ?? "#ERROR";
  if (type === "b") return value ? "TRUE" : "FALSE";
  if (value instanceof Date) return value.toISOString().replace(/T00:00:00.000Z|\.000Z/, "");
  const format = String(z ?? "");
  if (typeof value !== "number") return String(value);
  const date = SSF.is_date(format) && isoDate(value, format, counts1904);
  const exact = date || String(value);
  const saysMore = date ? !LOCAL_DATE.test(format) : /[%\p{Sc}]|^0\d/u.test(shown ?? "");
  return saysMore && shown && shown !== exact ? `${exact} (${shown.trim()})` : exact;
}

function isoDate(serial: number, format: string, date1904: boolean): string {
  const codes = format.replace(/"[^"]*"|\[[^\]hms]*\]/gi, "");
  const time = Number.isInteger(serial) ? "" : " hh:mm:ss";
  const isTime = codes.includes("[") || (serial < 1 && !/[yd]|mmm/i.test(codes));
  return SSF.format(isTime ? "[hh]:mm:ss" : `yyyy-mm-dd${time}`, serial, { date1904 });
}
