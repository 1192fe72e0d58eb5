/** Carries a column's formula into new rows, as someone would by dragging it. */
import { cellArea } from "../../formats/sheets/area.ts";
import { Formula, type Reference } from "../../formats/sheets/formula.ts";
import { type Span, sumsUp } from "./blocks.ts";
import type { Cell } from "./cell.ts";
import type { RowMove } from "./row_move.ts";
import type { Sheet } from "./sheet.ts";

/** A formula that fills its column. */
export interface Pattern {
  column: number;
  /** The columns of its block. */
  span: Span;
  /** As it is in the first of the new rows. */
  formula: Formula;
  isArray: boolean;
  /** The old rows, by their new numbers, that read the row next to them as a balance does. */
  chained: number[];
}

/** Call it before the rows move. */
export function findPatterns(move: RowMove): Pattern[] {
  const { sheet, model = -1, at } = move;
  const cells = sheet.rows[model]?.cells.filter((cell) => cell !== undefined) ?? [];
  return cells.flatMap((own) => {
    // A balance's first row has a formula of its own, and the pattern starts under it.
    const under = sheet.cell(model + 1, own.column);
    const startsUnder = model < at && under && sheet.isRepeated(under) && !sheet.isRepeated(own);
    const cell = startsUnder ? under : own;
    const { formula, row, column } = cell;
    if (!formula || !fillsColumn(sheet, cell, formula)) return [];
    const text = formula.rewrite((reference) => moveFixedEdges(reference, move));
    return {
      column,
      span: move.blocks.findSpan(cellArea(row, column)),
      formula: Formula.parse(text).copiedBy(at - row),
      isArray: cell.array !== undefined,
      chained: findChained(cell, formula, move),
    };
  });
}

/** It repeats, or works on its own row. One that mirrors another sheet's rows has no row to take. */
function fillsColumn(sheet: Sheet, cell: Cell, formula: Formula): boolean {
  const { row, column, array } = cell;
  if ((array && array.bottom > array.top) || sumsUp(sheet, cell)) return false;
  const relative = formula.references.filter(({ fixed }) => !fixed.top || !fixed.bottom);
  if (relative.some(({ sheet: name }) => name !== "" && name !== sheet.name)) return false;
  const readsOwnRow = /\[#This Row\]/i.test(formula.text) ||
    relative.some(({ top, bottom, fixed }) => bottom === row && (top === row || fixed.top));
  const readsAbove = relative.length > 0 &&
    relative.every(({ top, left }) => top === row - 1 && left === column);
  return sheet.isRepeated(cell) || readsOwnRow || readsAbove;
}

/** An edge with no `$` keeps its distance from the formula, and a running total keeps its start. */
function moveFixedEdges(reference: Reference, move: RowMove): Reference | undefined {
  const { top, bottom, fixed } = reference;
  if (fixed.top && fixed.bottom) return move.moveReference(reference, move.sheet);
  if (!move.reaches(reference, move.sheet)) return reference;
  return {
    ...reference,
    top: fixed.top && top > move.at ? top + move.by : top,
    bottom: fixed.bottom ? move.moveRow(bottom)! : bottom,
  };
}

function findChained(
  { row, column }: Cell,
  formula: Formula,
  { sheet, at, by }: RowMove,
): number[] {
  const reads = (other: number): boolean =>
    formula.references.some(({ form, fixed, top }) =>
      form === "cell" && !fixed.top && top === other
    );
  const repeats = (other: number): boolean =>
    sheet.cell(other, column)?.formula?.shape === formula.shape;
  const chained: number[] = [];
  if (reads(row + 1) && repeats(at - 1)) chained.push(at - 1);
  if (reads(row - 1) && repeats(at)) chained.push(at + by);
  return chained;
}

/** Fills the empty cells of those new rows that were given values. Gives the cells that it set. */
export function fillPatterns(move: RowMove, patterns: Pattern[], typed: Set<Cell>): Cell[] {
  const { sheet, rows: { top, bottom } } = move;
  const inNewRows = [...typed].filter(({ row }) => top <= row && row <= bottom);
  return patterns.flatMap(({ column, span, formula, isArray, chained }) => {
    const inBlock = inNewRows.filter((cell) =>
      span.left <= cell.column && cell.column <= span.right
    );
    const used = [...new Set(inBlock.map(({ row }) => row))];
    const isUnbroken = used.length === move.by;
    const free = [...used, ...isUnbroken ? chained : []].filter((row) =>
      !typed.has(sheet.cell(row, column)!)
    );
    return free.map((row) => {
      const cell = sheet.touch(row, column);
      sheet.setFormula(row, column, formula.copiedBy(row - top));
      if (isArray) cell.array = cellArea(row, column);
      return cell;
    });
  });
}
