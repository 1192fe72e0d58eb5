/** Warns of the totals that new rows are not in. Excel, too, would leave them as they are. */
import { cellArea } from "../../formats/sheets/area.ts";
import type { Reference } from "../../formats/sheets/formula.ts";
import { carriesOn, skipsRow } from "./balance.ts";
import { ALL_COLUMNS, sumsUp } from "./blocks.ts";
import type { Cell } from "./cell.ts";
import { findPrecedents } from "./precedents.ts";
import { nameCell, type Report } from "./report.ts";
import { isRunning, type RowMove } from "./row_move.ts";
import type { Sheet } from "./sheet.ts";
import type { Workbook } from "./workbook.ts";

/** Call it before the rows move. */
export function warnOfLeftOut(book: Workbook, move: RowMove, report: Report): void {
  for (const sheet of book.sheets) {
    for (const cell of sheet.listFormulaCells()) {
      const row = sheet === move.sheet ? move.moveRow(cell.row) : cell.row;
      if (row === undefined) continue;
      const reasons = (cell.formula?.references ?? []).map((one) =>
        explain(book, move, sheet, cell, one)
      );
      const reason = reasons.find(Boolean);
      if (reason) report.warnOfCell(nameCell(sheet, row, cell.column), reason);
    }
  }
  warnOfTypedTotal(book, move, report);
}

function explain(
  book: Workbook,
  move: RowMove,
  sheet: Sheet,
  cell: Cell,
  reference: Reference,
): string | undefined {
  const { form, top, bottom, sheet: named } = reference;
  if (named.includes(":") && bottom >= move.at && book.findSheets(named).includes(move.sheet)) {
    return "reads the same cells on a run of sheets, which do not move with one sheet's rows";
  }
  if (move.by < 0 || !move.reaches(reference, sheet)) return undefined;
  if (form === "cell") {
    const isBalance = (row: number): boolean => carriesOn(move.sheet.cell(row, reference.left), -1);
    const isInSameRow = sheet === move.sheet && cell.row === top;
    if (top === move.at - 1 && isBalance(top) && !isBalance(top + 1) && !isInSameRow) {
      return "reads the balance as it was before the new rows";
    }
    const addsModel = top === move.model && sheet === move.sheet && sumsUp(sheet, cell) &&
      move.blocks.isData(top, reference);
    return addsModel ? "names its rows one by one, and leaves the new ones out" : undefined;
  }
  const startsLate = top === move.at && top < bottom && sheet === move.sheet &&
    sumsUp(sheet, cell) && move.moveData(reference)?.top !== top;
  if (startsLate) return "reads a range that starts just below the new rows, and leaves them out";
  const stopsShort = bottom === move.at - 1 && top < bottom && !isRunning(sheet, cell, reference) &&
    move.moveData(reference)?.bottom === bottom;
  return stopsShort
    ? "reads a range that ends just above the new rows, and leaves them out"
    : undefined;
}

function warnOfTypedTotal(book: Workbook, move: RowMove, report: Report): void {
  const { blocks, sheet, at, by } = move;
  const next = by > 0 ? at : at - by;
  const row = blocks.isBlank(next, ALL_COLUMNS) ? next + 1 : next;
  if (!blocks.isTotal(row, ALL_COLUMNS)) return;
  for (const cell of blocks.listTyped(row, ALL_COLUMNS)) {
    if (typeof cell.read(book) !== "number") continue;
    // The total may be that of another block, further right.
    const { right } = blocks.findSpan(cellArea(row, cell.column));
    if (!blocks.isTotal(row, { left: 0, right })) continue;
    report.warnOfCell(
      nameCell(sheet, row + by, cell.column),
      "is a total that was typed as a number, and stays as it is",
    );
  }
}

/** A row that is typed under a block, and not added to it, is in none of the ranges over the block. */
export function warnOfRowsOutside(
  book: Workbook,
  sheet: Sheet,
  rows: number[],
  typed: Set<Cell>,
  report: Report,
): void {
  const totals = new Set(
    typed.values().filter((cell) => sumsUp(sheet, cell)).map(({ row }) => row),
  );
  const ends = new Set(rows.filter((row) => !totals.has(row)).map((row) => row - 1));
  if (ends.size === 0) return;
  for (const cell of sheet.listFormulaCells()) {
    if (typed.has(cell) || !rows.some((row) => skipsRow(cell, row))) continue;
    report.warnOfCell(
      nameCell(sheet, cell.row, cell.column),
      "is a balance that skips the new cells. Give insert_rows and cells in one call, and it takes them in",
    );
  }
  for (const owner of book.sheets) {
    for (const cell of owner.listFormulaCells()) {
      const { row, column, formula } = cell;
      if (!formula || typed.has(cell)) continue;
      if (formula.references.some((one) => isRunning(owner, cell, one))) continue;
      const { ranges } = findPrecedents(book, formula, { sheet: owner, row, column });
      const stopsShort = ranges.some(({ sheet: read, area }) =>
        read === sheet && area.top < area.bottom && ends.has(area.bottom)
      );
      if (!stopsShort) continue;
      report.warnOfCell(
        nameCell(owner, row, column),
        "reads a range that ends just above the new cells. append_rows would make it grow",
      );
    }
  }
}
