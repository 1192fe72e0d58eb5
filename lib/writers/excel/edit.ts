/** Changes cells and rows in a workbook. Only the parts that this reaches are written anew. */
import type { Difference } from "../../base/difference.ts";
import { UserError } from "../../base/errors.ts";
import { count, quote } from "../../base/words.ts";
import { isOneCell, parseArea } from "../../formats/sheets/area.ts";
import type { Interruptible } from "../../fs/source.ts";
import { findAll } from "../office/elements.ts";
import { ALL_COLUMNS, Blocks } from "./blocks.ts";
import { CellWriter, type TypedValue } from "./cells.ts";
import { refreshCharts } from "./charts.ts";
import { findDataEnd } from "./data_end.ts";
import type { Cells } from "./dependents.ts";
import { fillPatterns, findPatterns, type Pattern } from "./fill.ts";
import { warnOfRowsOutside } from "./left_out.ts";
import { markPivots } from "./pivots.ts";
import type { Range } from "./precedents.ts";
import { findUntrusted, recalculate } from "./recalculate.ts";
import { Report } from "./report.ts";
import { RowMove } from "./row_move.ts";
import { moveRows } from "./rows.ts";
import { saveWorkbook } from "./save.ts";
import type { Sheet } from "./sheet.ts";
import type { Workbook } from "./workbook.ts";

/** Rows count from 1, as the file has them. `cells` are where they will be once rows have moved. */
export interface SheetEdits {
  sheet?: string;
  deleteRows?: { from: number; count: number };
  insertRows?: { before: number; count: number };
  /** Null leaves a cell to its column's formula, or empty. */
  appendRows?: (TypedValue | null)[][];
  cells?: { cell: string; value?: TypedValue; formula?: string }[];
}

export interface Outcome {
  differences: Difference[];
  /** How many more there are. */
  omitted: number;
  notes: string[];
  warnings: string[];
}

export class SheetEditor {
  #report: Report;
  /** The cells that changed, and the formulas that have to be worked out for another reason. */
  #stale: Cells;
  /** The rows that were inserted or deleted. */
  #spliced: Range[] = [];
  #insertion?: { move: RowMove; patterns: Pattern[] };

  /** `namesTotal` tells whether a label is a total's. */
  constructor(
    private book: Workbook,
    private sheet: Sheet,
    private namesTotal: (text: string) => boolean,
  ) {
    for (const one of book.sheets) one.readFormulas();
    this.#report = new Report(book);
    this.#stale = findUntrusted(book);
  }

  /** Leaves the result in the workbook's file. */
  async apply(edits: SheetEdits, work: Interruptible): Promise<Outcome> {
    const { book, sheet } = this;
    const report = this.#report;
    const appended = this.#changeRows(edits);
    await work.checkpoint();
    const blankRows = this.#insertion ? [] : this.#findBlankRows(edits);
    const writer = new CellWriter(book, sheet, report);
    for (const [row, column, value] of appended) writer.setValue(row, column, value);
    for (const { cell, value, formula } of edits.cells ?? []) {
      const [row, column] = this.#locate(cell);
      if ((value === undefined) === (formula === undefined)) {
        throw new UserError(`give ${cell} either a value or a formula. A value of "" empties it`);
      }
      if (formula === undefined) writer.setValue(row, column, value!);
      else writer.setFormula(row, column, formula);
    }
    const { typed } = writer;
    const filled = this.#insertion
      ? fillPatterns(this.#insertion.move, this.#insertion.patterns, typed)
      : [];
    for (const cell of [...typed, ...filled]) this.#stale.set(cell, sheet);
    warnOfRowsOutside(book, sheet, blankRows, typed, report);
    await recalculate(book, this.#stale, typed, report, work);

    const listed = report.listDifferences(typed);
    if (listed.differences.length > 0 || this.#spliced.length > 0) this.#save();
    return { ...listed, notes: report.notes, warnings: report.warnings };
  }

  /** Gives the appended values, each with its place. */
  #changeRows({ deleteRows, insertRows, appendRows }: SheetEdits): [number, number, TypedValue][] {
    if (insertRows && appendRows) throw new UserError("give insert_rows or append_rows, not both");
    const deletion = deleteRows && this.#delete(deleteRows.from - 1, deleteRows.count);
    if (insertRows) {
      const at = insertRows.before - 1;
      this.#insert(deletion ? deletion.moveRow(at) ?? deletion.at : at, insertRows.count);
    }
    if (!appendRows) return [];
    const width = Math.max(1, ...appendRows.map(({ length }) => length));
    const { row, column, spare, isOneOfSeveral } = findDataEnd(
      this.book,
      this.#readBlocks(),
      width,
    );
    if (isOneOfSeveral) {
      this.#report.warn(
        `The sheet has several blocks of data, and the rows go after the one that ends at row ${row}. For another, use insert_rows.`,
      );
    }
    if (appendRows.length > spare) this.#insert(row + spare, appendRows.length - spare);
    return appendRows.flatMap((values, down) =>
      values.flatMap((value, across): [number, number, TypedValue][] =>
        value === null || value === "" ? [] : [[row + down, column + across, value]]
      )
    );
  }

  #delete(at: number, rows: number): RowMove {
    if (at >= this.sheet.rows.length) {
      throw new UserError(
        `there is no row ${at + 1} to delete: the sheet ends at row ${this.sheet.rows.length}`,
      );
    }
    const move = new RowMove(this.#readBlocks(), at, -rows);
    this.#report.noteDeleted(this.sheet, at, at + rows - 1);
    this.#move(move, "deleted from");
    return move;
  }

  #insert(at: number, rows: number): void {
    const move = new RowMove(this.#readBlocks(), at, rows);
    this.#insertion = { move, patterns: findPatterns(move) };
    this.#move(move, "inserted in");
  }

  #move(move: RowMove, done: string): void {
    const { book, sheet } = this;
    for (const [cell, owner] of moveRows(book, move, this.#report)) this.#stale.set(cell, owner);
    this.#spliced.push({ sheet, area: move.rows });
    const rows = count(Math.abs(move.by), "row is", "rows are");
    this.#report.notes.push(`${rows} ${done} ${quote(sheet.name)}, at row ${move.at + 1}.`);
    if (book.file.names(/vbaProject\.bin$/i).length > 0) {
      this.#report.warn("Its macros are kept as they are, so any addresses in them do not move.");
    }
  }

  #readBlocks(): Blocks {
    return new Blocks(this.book, this.sheet, this.namesTotal);
  }

  #locate(address: string): [row: number, column: number] {
    const area = parseArea(address);
    if (area && isOneCell(area)) return [area.top, area.left];
    throw new UserError(
      `${quote(address)} is not one cell. Write it as B6, and name its sheet in sheet`,
    );
  }

  /** Those of the rows to be written in that are empty, and are right under another. */
  #findBlankRows({ cells = [] }: SheetEdits): number[] {
    const blocks = this.#readBlocks();
    const rows = new Set(cells.map(({ cell }) => this.#locate(cell)[0]));
    return [...rows].filter((row) =>
      blocks.isBlank(row, ALL_COLUMNS) && !blocks.isBlank(row - 1, ALL_COLUMNS)
    );
  }

  #save(): void {
    const { book, sheet } = this;
    if (
      findAll(sheet.frame, "sheetProtection").some((one) =>
        /1|true/.test(one.getAttribute("sheet") ?? "")
      )
    ) {
      this.#report.warn(
        "Its author has protected the sheet, and Excel may not have allowed these edits.",
      );
    }
    refreshCharts(book, this.#spliced);
    markPivots(book, this.#spliced, this.#report);
    saveWorkbook(book, this.#spliced.length > 0);
  }
}
