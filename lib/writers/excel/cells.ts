/** Puts a value or a formula in a cell. */
import { UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import { cellAddress } from "../../formats/place.ts";
import { type Area, cellArea, holds, isOneCell, printArea } from "../../formats/sheets/area.ts";
import type { Formula } from "../../formats/sheets/formula.ts";
import { findAll } from "../office/elements.ts";
import { MAX_CELL_CHARS } from "../sheets/stored.ts";
import type { Cell } from "./cell.ts";
import { nameCell, type Report } from "./report.ts";
import type { Sheet } from "./sheet.ts";
import { needsArray, readTypedFormula } from "./typed_formula.ts";
import type { Value } from "./value.ts";
import type { Workbook } from "./workbook.ts";

/** An empty text empties the cell. */
export type TypedValue = string | number | boolean;

const DAY_SECONDS = 86_400;
const MOVED_DATE = /^([^+*/&<>=()-]+([-+] *\d+)?|(EDATE|EOMONTH)\([^()]*\))$/;

export class CellWriter {
  /** The cells that it has set. */
  readonly typed: Set<Cell> = new Set();
  /** The cells that cannot be set, each area with why. */
  #closed: [Area, string][];
  #merges: Area[];

  /** Make it after the rows have moved. */
  constructor(private book: Workbook, private sheet: Sheet, private report: Report) {
    const arrays = sheet.listFormulaCells().flatMap(({ array }) =>
      array && !isOneCell(array) ? array : []
    );
    const headers = book.tables.filter((table) =>
      table.sheet === sheet && table.area.top < table.data.top
    );
    this.#merges = sheet.merges;
    this.#closed = [
      ...arrays.map((
        area,
      ): [Area, string] => [area, `a part of the array formula in ${printArea(area)}`]),
      ...book.listPivots(sheet).map((area): [Area, string] => [area, "in a pivot table"]),
      ...headers.map((
        { area, name },
      ): [Area, string] => [
        { ...area, bottom: area.top },
        `a heading of the table ${quote(name)}, by which formulas know its column`,
      ]),
    ];
  }

  setValue(row: number, column: number, typed: TypedValue): void {
    const cell = this.#open(row, column);
    if (typeof typed === "string" && typed.length > MAX_CELL_CHARS) {
      throw new UserError(
        `the text for ${cell.address} is over Excel's ${MAX_CELL_CHARS} characters`,
      );
    }
    if (cell.formula) {
      this.report.warnOfCell(nameCell(this.sheet, row, column), "loses its formula");
    }
    this.sheet.setFormula(row, column, undefined);
    this.sheet.setValue(
      row,
      column,
      typeof typed === "string" ? this.#readText(cell, typed) : typed,
    );
  }

  setFormula(row: number, column: number, typed: string): void {
    const { book, sheet } = this;
    const cell = this.#open(row, column);
    const formula = readTypedFormula(book, typed, { sheet, row, column }, cell.address);
    sheet.setFormula(row, column, undefined);
    sheet.setFormula(row, column, formula);
    if (needsArray(formula)) cell.array = cellArea(row, column);
    if (cell.style === 0) cell.style = this.#findDateStyle(formula) ?? 0;
  }

  /** A date that is moved by some days or months is shown as that date is. */
  #findDateStyle({ text, references: [first] }: Formula): number | undefined {
    if (!first || !MOVED_DATE.test(text)) return undefined;
    const [sheet] = this.book.findSheets(first.sheet, this.sheet);
    const style = sheet?.cell(first.top, first.left)?.style ?? 0;
    return this.book.formats[style]?.isDate ? style : undefined;
  }

  #open(row: number, column: number): Cell {
    const address = cellAddress(row, column);
    const [, reason] = this.#closed.find(([area]) => holds(area, row, column)) ?? [];
    if (reason) throw new UserError(`${address} is ${reason}. Change it in Excel`);
    const merge = this.#merges.find((area) => holds(area, row, column));
    if (merge && (merge.top !== row || merge.left !== column)) {
      throw new UserError(
        `${address} is hidden in the merged cells ${printArea(merge)}. Their value goes in ${
          cellAddress(merge.top, merge.left)
        }`,
      );
    }
    const isNew = !this.sheet.cell(row, column);
    const cell = this.sheet.touch(row, column);
    if (this.typed.has(cell)) throw new UserError(`${address} is given twice`);
    if (isNew) cell.style = this.#findStyle(row, column);
    this.typed.add(cell);
    return cell;
  }

  /** Its row's, its column's, or that of the two cells above it if they agree. */
  #findStyle(row: number, column: number): number {
    const { s: ofRow, customFormat } = this.sheet.rows[row]!.attributes;
    if (/1|true/.test(customFormat ?? "")) return Number(ofRow ?? 0);
    const ofColumn = findAll(this.sheet.frame, "col").find((one) =>
      Number(one.getAttribute("min")) <= column + 1 && column < Number(one.getAttribute("max"))
    )?.getAttribute("style");
    const [above, next] = [1, 2].map((step) => this.sheet.cell(row - step, column)?.style);
    return Number(ofColumn) || (above === next && above) || 0;
  }

  /** Text stays text, except for a date or a time in ISO form in a column of those. */
  #readText(cell: Cell, text: string): Value {
    if (text === "") return null;
    const { book, sheet } = this;
    const near = [0, -1, 1, -2].flatMap((step) => sheet.cell(cell.row + step, cell.column) ?? []);
    const dated = near.find(({ style }) => book.formats[style]?.isDate);
    const moment = dated && (book.dayNumber(text) ?? readTime(text));
    if (dated && moment !== undefined) {
      cell.style = dated.style;
      return moment;
    }
    const name = nameCell(sheet, cell.row, cell.column);
    if (book.formats[cell.style]?.isDate && /\d/.test(text)) {
      this.report.warnOfCell(
        name,
        "gets text in a column of dates. A date is written as 2026-01-31",
      );
    } else if (
      /^[^\p{L}]*\d[^\p{L}]*$/u.test(text) && near.some((one) => typeof one.read(book) === "number")
    ) {
      this.report.warnOfCell(
        name,
        "gets text among numbers, and sums will pass it over. Give a number without quotes",
      );
    }
    return text;
  }
}

function readTime(text: string): number | undefined {
  const [, hours, minutes, seconds = 0] = /^(\d{1,4}):([0-5]\d)(?::([0-5]\d))?$/.exec(text) ?? [];
  if (!hours) return undefined;
  return (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) / DAY_SECONDS;
}
