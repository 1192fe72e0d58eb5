/** Carries a column's formula into new rows, as someone would by dragging it. */
import { Formula } from "../../formats/sheets/formula.ts";
import { sumsUp } from "./blocks.ts";
import type { Cell } from "./cell.ts";
import type { RowMove } from "./row_move.ts";
import type { Sheet } from "./sheet.ts";

/** A formula that fills its column. */
export interface Pattern {
  column: number;
  /** As it is in the first of the new rows. */
  formula: Formula;
  /** The old rows on either side that read the row next to them, as a balance does. By their new numbers. */
  chained: number[];
}

/** Call it before the rows move. */
export function findPatterns(move: RowMove): Pattern[] {
  const { sheet, model = -1, at, by } = move;
  const cells = sheet.rows[model]?.cells.filter((cell) => cell !== undefined) ?? [];
  return cells.flatMap((own) => {
    // A balance's first row has a formula of its own, and the pattern starts under it.
    const under = sheet.cell(model + 1, own.column);
    const cell = model < at && under && sheet.isRepeated(under) && !sheet.isRepeated(own)
      ? under
      : own;
    if (!fillsColumn(sheet, cell)) return [];
    const { formula, column, row } = cell as Cell & { formula: Formula };
    const text = formula.rewrite((reference) => {
      const { top, bottom, fixed } = reference;
      const isWhole = fixed.top && fixed.bottom;
      const moved = isWhole
        ? move.moveReference(reference, sheet)!
        : move.reaches(reference, sheet) && top !== at
        ? move.moveArea(reference)!
        : reference;
      return {
        ...moved,
        top: fixed.top ? moved.top : top,
        bottom: fixed.bottom ? moved.bottom : bottom,
      };
    });
    const reads = (step: number): boolean =>
      formula.references.some(({ form, fixed, top }) =>
        form === "cell" && !fixed.top && top === row + step
      );
    const repeats = (other: number): boolean =>
      sheet.cell(other, column)?.formula?.shape === formula.shape;
    const chained = [
      ...reads(1) && repeats(at - 1) ? [at - 1] : [],
      ...reads(-1) && repeats(at) ? [at + by] : [],
    ];
    return { column, formula: Formula.parse(text).copiedBy(at - row), chained };
  });
}

/** It repeats, or works on its own row. One that mirrors another sheet's rows has no row to take. */
function fillsColumn(sheet: Sheet, cell: Cell): boolean {
  const { formula, row, column, array } = cell;
  if (!formula || (array && array.bottom > array.top) || sumsUp(cell)) return false;
  const relative = formula.references.filter(({ fixed }) => !fixed.top || !fixed.bottom);
  if (relative.some(({ sheet: name }) => name !== "" && name !== sheet.name)) return false;
  const readsOwnRow =
    relative.some(({ top, bottom, fixed }) => bottom === row && (top === row || fixed.top)) ||
    /\[#This Row\]/i.test(formula.text);
  const readsAbove = relative.length > 0 &&
    relative.every(({ top, left }) => top === row - 1 && left === column);
  return sheet.isRepeated(cell) || readsOwnRow || readsAbove;
}

/** Fills the empty cells of those new rows that were given values. Gives the cells that it set. */
export function fillPatterns(move: RowMove, patterns: Pattern[], typed: Set<Cell>): Cell[] {
  const { sheet, rows: { top, bottom } } = move;
  const used = new Set(
    typed.values().map(({ row }) => row).filter((row) => top <= row && row <= bottom),
  );
  const isUnbroken = used.size === move.by;
  return patterns.flatMap(({ column, formula, chained }) => {
    const free = [...used].filter((row) => !typed.has(sheet.cell(row, column)!));
    const rows = free.length > 0 && isUnbroken ? [...free, ...chained] : free;
    const isArray = sheet.cell(move.moveRow(move.model!)!, column)?.array !== undefined;
    return rows.filter((row) => !typed.has(sheet.cell(row, column)!)).map((row) => {
      sheet.setFormula(row, column, formula.copiedBy(row - top));
      const cell = sheet.cell(row, column)!;
      if (isArray) cell.array = { top: row, bottom: row, left: column, right: column };
      return cell;
    });
  });
}
