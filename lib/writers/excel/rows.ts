/** Inserts or deletes rows, and moves every reference to the rows below. */
import { UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import { type Area, LAST_ROW, overlaps, printArea } from "../../formats/sheets/area.ts";
import { FormulaReader } from "../../formats/sheets/formula.ts";
import { bridgeDeletion } from "./balance.ts";
import type { Cell } from "./cell.ts";
import type { Cells } from "./dependents.ts";
import { warnOfLeftOut } from "./left_out.ts";
import { moveParts } from "./move_parts.ts";
import { findPrecedents } from "./precedents.ts";
import type { Report } from "./report.ts";
import { Row } from "./row.ts";
import { isRunning, type RowMove } from "./row_move.ts";
import type { Sheet } from "./sheet.ts";
import type { Workbook } from "./workbook.ts";

/** Gives the formulas whose values may change by it. */
export function moveRows(book: Workbook, move: RowMove, report: Report): Cells {
  requireMovable(book, move);
  const stale: Cells = new Map(move.by < 0 ? findReading(book, move) : []);
  warnOfLeftOut(book, move, report);
  const texts = new Map(book.sheets.map((sheet) => [sheet, moveFormulas(sheet, move)]));
  moveParts(book, move, report);

  const { sheet, at, by } = move;
  const model = sheet.rows[move.model ?? -1] ?? new Row(0);
  const added = Array.from({ length: Math.max(by, 0) }, (_, index) => model.copyLook(at + index));
  const shifted = sheet.listFormulaCells().filter(({ row }) => row >= at);
  sheet.unshare(new Set(shifted.map(({ sharedId }) => sharedId)));
  sheet.spliceRows(at, Math.max(-by, 0), added);
  for (const cell of shifted.filter(({ array }) => array)) {
    cell.array = move.moveArea(cell.array!);
    cell.setFormula(cell.formula);
  }
  for (const [owner, changed] of texts) storeFormulas(owner, changed);
  book.readDefinitions();
  return by < 0 ? stale : findReading(book, move);
}

function requireMovable(book: Workbook, move: RowMove): void {
  const { sheet, rows, at, by } = move;
  if (rows.bottom > LAST_ROW) throw new UserError(`a sheet ends at row ${LAST_ROW + 1}`);
  const isDeleted = (row: number): boolean => move.moveRow(row) === undefined;
  const isCut = (area: Area): boolean =>
    by > 0 ? area.top < at && at <= area.bottom : overlaps(area, rows);
  const refuse = (what: string): never => {
    throw new UserError(
      `those rows cannot be ${by > 0 ? "inserted" : "deleted"} here, as ${what}. Do it in Excel`,
    );
  };
  for (const { array, isWhatIf } of sheet.listFormulaCells()) {
    if (isWhatIf) refuse("the sheet has a what-if table");
    if (array && isCut(array) && move.moveArea(array)) {
      refuse(`they cut the array formula in ${printArea(array)}`);
    }
  }
  for (const pivot of book.listPivots(sheet).filter(isCut)) {
    refuse(`they cut the pivot table in ${printArea(pivot)}`);
  }
  for (const { name, area, data } of book.tables.filter((table) => table.sheet === sheet)) {
    const table = `the table ${quote(name)}`;
    if (area.top < data.top && isDeleted(area.top)) refuse(`they have the header of ${table}`);
    if (area.bottom > data.bottom && isDeleted(area.bottom)) {
      refuse(`they have the totals of ${table}`);
    }
    if (!move.moveArea(data)) refuse(`${table} would have no rows`);
  }
}

/** The formulas that read the new or the deleted rows, or to which positions matter. */
function findReading(book: Workbook, move: RowMove): Cells {
  const found: Cells = new Map();
  for (const sheet of book.sheets) {
    for (const cell of sheet.listFormulaCells()) {
      if (!cell.formula) continue;
      const { ranges, readsPositions } = findPrecedents(book, cell.formula, {
        sheet,
        row: cell.row,
        column: cell.column,
      });
      const isOverSheets = cell.formula.references.some((one) => one.sheet.includes(":"));
      const isReached = ranges.some(({ sheet: read, area }) =>
        read === move.sheet &&
        (overlaps(area, move.rows) || (isOverSheets && area.bottom >= move.at))
      );
      if (isReached || readsPositions) found.set(cell, sheet);
    }
  }
  return found;
}

/** The new text of each formula that changes. */
function moveFormulas(sheet: Sheet, move: RowMove): Map<Cell, string> {
  const texts = new Map<Cell, string>();
  const isOwn = sheet === move.sheet;
  for (const cell of sheet.listFormulaCells()) {
    const { formula, row } = cell;
    if (!formula || (isOwn && move.moveRow(row) === undefined)) continue;
    const bridged = isOwn ? bridgeDeletion(cell, move) : undefined;
    const text = bridged ?? formula.rewrite((reference) => {
      if (!isOwn || !move.reaches(reference, sheet) || !isRunning(sheet, cell, reference)) {
        return move.moveReference(reference, sheet);
      }
      const moved = move.moveArea(reference);
      const startsAtNewRows = move.by > 0 && reference.fixed.top && reference.top === move.at &&
        move.model === move.at;
      return moved && startsAtNewRows ? { ...moved, top: move.at } : moved;
    });
    if (text !== formula.text) texts.set(cell, text);
  }
  return texts;
}

function storeFormulas(sheet: Sheet, texts: Map<Cell, string>): void {
  sheet.unshare(new Set(texts.keys().map(({ sharedId }) => sharedId)));
  const reader = new FormulaReader();
  // All of them are read, so that those which still repeat a column are known to.
  for (const cell of sheet.listFormulaCells()) {
    const { row, column } = cell;
    const formula = reader.read(texts.get(cell) ?? cell.formula?.text ?? "", row, column);
    if (texts.has(cell)) sheet.setFormula(row, column, formula);
    else cell.formula = formula;
  }
}
