/** A running balance: a column in which each formula reads the one next to it. */
import type { Formula, Reference } from "../../formats/sheets/formula.ts";
import type { Cell } from "./cell.ts";
import type { RowMove } from "./row_move.ts";

/** Where the earlier row is: above, or below in a statement that has its newest row first. */
type Step = -1 | 1;

export function carriesOn(cell: Cell | undefined, step: Step): boolean {
  const references = cell?.formula?.references ?? [];
  const readsOwnRow = references.some(({ top, bottom }) => top === cell!.row && bottom === top);
  return readsOwnRow &&
    references.some((one) => one.left === cell!.column && isNeighbour(cell!, one, step));
}

function isNeighbour({ row }: Cell, reference: Reference, step: Step): boolean {
  return isOwnCell(reference) && reference.top === row + step;
}

function isOwnCell({ form, sheet, fixed }: Reference): boolean {
  return form === "cell" && sheet === "" && !fixed.top;
}

/** The text of a balance's first formula, for when another row takes its place, as row `to`. */
export function moveOpening(formula: Formula, from: number, to: number, move: RowMove): string {
  return formula.rewrite((reference) => {
    const { sheet, fixed, top, bottom } = reference;
    const isOwnRow = sheet === "" && !fixed.top && top === from && bottom === from;
    return isOwnRow
      ? { ...reference, top: to, bottom: to }
      : move.moveReference(reference, move.sheet);
  });
}

/** The new text of a formula that reads the deleted row next to it, as its whole column does. */
export function bridgeDeletion(cell: Cell, move: RowMove): string | undefined {
  const { sheet, rows: { top, bottom } } = move;
  const step = cell.row === bottom + 1 ? -1 : cell.row === top - 1 ? 1 : undefined;
  if (move.by > 0 || !step) return undefined;
  const earliest = sheet.cell(step < 0 ? top : bottom, cell.column);
  if (!earliest?.formula) return undefined;
  const row = move.moveRow(cell.row)!;
  const { formula } = cell;
  const isChained = earliest.formula.shape === formula!.shape || carriesOn(earliest, step);
  if (isChained && formula!.references.some((one) => isNeighbour(cell, one, step))) {
    return formula!.rewrite((reference) =>
      isNeighbour(cell, reference, step)
        ? { ...reference, top: row + step, bottom: row + step }
        : move.moveReference(reference, sheet)
    );
  }
  const isOpening = carriesOn(cell, step) &&
    earliest.formula.references.some((one) => one.top === earliest.row);
  return isOpening ? moveOpening(earliest.formula, earliest.row, row, move) : undefined;
}

/** Whether a balance goes from above this row to below it, or the other way, without it. */
export function skipsRow(cell: Cell, skipped: number): boolean {
  const { row, column, formula } = cell;
  const cells = formula?.references.filter(isOwnCell) ?? [];
  return cells.some(({ top }) => top === row) &&
    cells.some(({ top, left }) =>
      left === column && Math.min(top, row) < skipped && skipped < Math.max(top, row)
    );
}
