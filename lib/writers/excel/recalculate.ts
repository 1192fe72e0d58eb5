/** Leaves no formula with a value that an edit has made wrong. */
import { tagged } from "../../formats/sheets/xlsx.ts";
import type { Interruptible } from "../../fs/source.ts";
import { Calculator } from "./calc/calculator.ts";
import type { Cell } from "./cell.ts";
import { type Cells, findDependents } from "./dependents.ts";
import { nameCell, type Report } from "./report.ts";
import { CellError } from "./value.ts";
import { WORKBOOK, type Workbook } from "./workbook.ts";

/** The formulas whose saved values are missing, or are not to be built on. Call it before any change. */
export function findUntrusted(book: Workbook): Cells {
  const all = book.sheets.flatMap((sheet) =>
    sheet.listFormulaCells().map((cell) => [cell, sheet] as const)
  );
  const { calcMode, fullCalcOnLoad = "" } = tagged(book.file.text(WORKBOOK), "calcPr")[0] ?? {};
  // Some programs save 0 for every formula, and leave the work to Excel.
  const arePlaceholders = /1|true/.test(fullCalcOnLoad) && all.every(([cell]) => !cell.read(book));
  if (calcMode === "manual" || arePlaceholders) return new Map(all);
  return new Map(all.filter(([cell]) => cell.read(book) === undefined));
}

export async function recalculate(
  book: Workbook,
  changed: Cells,
  typed: Set<Cell>,
  report: Report,
  work: Interruptible,
): Promise<void> {
  const present = [...changed].filter(([cell, sheet]) =>
    sheet.cell(cell.row, cell.column) === cell
  );
  const stale = findDependents(book, new Map(present));
  const calculator = new Calculator(book, stale, typed);
  await calculator.run(work);
  const isRounded = /0|false/.test(
    tagged(book.file.text(WORKBOOK), "calcPr")[0]?.fullPrecision ?? "",
  );
  for (const [cell, sheet] of stale) {
    const { row, column, original } = cell;
    let reason = calculator.unknown.get(cell);
    if (isRounded && cell.formula && original) {
      sheet.setValue(row, column, undefined);
      reason = "the workbook calculates with numbers as they are displayed";
    }
    const value = cell.read(book);
    if (reason) {
      report.warnOfCell(
        nameCell(sheet, row, column),
        `has no value until Excel opens the file, since ${reason}`,
      );
    } else if (value instanceof CellError && original && !(original.value instanceof CellError)) {
      report.warnOfCell(nameCell(sheet, row, column), `gives the error ${value.code}`);
    }
  }
}
