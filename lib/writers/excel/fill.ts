/** Carries a column's formula into new rows, as someone would by dragging it. */
import { cellArea } from "../../formats/sheets/area.ts";
import { Formula, type Reference } from "../../formats/sheets/formula.ts";
import { carriesOn, moveOpening } from "./balance.ts";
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
  /** The new row at which a balance now starts, and its formula. */
  opening?: { row: number; formula: Formula };
}

/** Call it before the rows move. */
export function findPatterns(move: RowMove): Pattern[] {
  const { sheet, model = -1, at } = move;
  const cells = sheet.rows[model]?.cells.filter((cell) => cell !== undefined) ?? [];
  return cells.flatMap((own) => {
    const reopened = reopenBalance(own, move);
    if (reopened) return reopened;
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

/** Rows that come before a balance's first row start it, and that row carries it on. */
function reopenBalance(first: Cell, move: RowMove): Pattern | undefined {
  const { sheet, at, rows } = move;
  const { row, column, formula } = first;
  const step = row === at ? -1 : 1;
  const second = sheet.cell(row - step, column);
  const isOpening = formula?.references.some(({ top }) => top === row) && !carriesOn(first, step);
  if (!isOpening || row < at - 1 || !carriesOn(second, step)) return undefined;
  const start = step < 0 ? rows.top : rows.bottom;
  const text = second!.formula!.rewrite((reference) => moveFixedEdges(reference, move));
  return {
    column,
    span: move.blocks.findSpan(cellArea(row, column)),
    formula: Formula.parse(text).copiedBy(at - second!.row),
    isArray: false,
    chained: [move.moveRow(row)!],
    opening: { row: start, formula: Formula.parse(moveOpening(formula!, row, start, move)) },
  };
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
  return patterns.flatMap(({ column, span, formula, isArray, chained, opening }) => {
    const inBlock = inNewRows.filter((cell) =>
      span.left <= cell.column && cell.column <= span.right
    );
    const used = [...new Set(inBlock.map(({ row }) => row))];
    // A balance goes through the empty ones too, or the rows after them would leave the others out.
    const rows = used.length > 0 && chained.length > 0
      ? [...Array.from({ length: move.by }, (_, index) => top + index), ...chained]
      : used;
    const free = rows.filter((row) => !typed.has(sheet.cell(row, column)!));
    return free.map((row) => {
      const cell = sheet.touch(row, column);
      const own = row === opening?.row ? opening.formula : formula.copiedBy(row - top);
      sheet.setFormula(row, column, own);
      if (isArray) cell.array = cellArea(row, column);
      return cell;
    });
  });
}
