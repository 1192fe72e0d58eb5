/** Where rows are appended: after the last row of data, above any total. */
import { ALL_COLUMNS, type Blocks, type Span, sumsUp } from "./blocks.ts";
import type { Cell } from "./cell.ts";
import type { Workbook } from "./workbook.ts";

export interface DataEnd {
  /** The first row after the data, and the data's first column. */
  row: number;
  column: number;
  /** How many rows from there on are laid out and empty, and are filled before any is inserted. */
  spare: number;
  /** The sheet has other blocks that might have been meant. */
  isOneOfSeveral: boolean;
}

/** So many rows of values under the last total are data, and fewer are its notes. */
const MIN_OPEN_ROWS = 3;

/** `width` is the number of values in a new row. */
export function findDataEnd(book: Workbook, blocks: Blocks, width: number): DataEnd {
  const tables = book.tables.filter(({ sheet }) => sheet === blocks.sheet);
  const fitting = tables.filter(({ columns }) => columns.length >= width);
  const [table] = (fitting.length > 0 ? fitting : tables).toSorted((a, b) =>
    b.area.top - a.area.top
  );
  if (table) {
    const { top, bottom, left } = table.data;
    const row = Math.max(top, findTypedAbove(blocks, bottom + 1, table.data) + 1);
    return { row, column: left, spare: bottom + 1 - row, isOneOfSeveral: tables.length > 1 };
  }
  const left = findFirstColumn(blocks);
  const span = blocks.findSpan({
    top: 1,
    bottom: findTypedAbove(blocks, Infinity, ALL_COLUMNS),
    left,
    right: left + width - 1,
  });
  const totals = listTotals(blocks, span);
  const lastTotal = totals.at(-1);
  let last = findLastRecord(blocks, span);
  const isOpenEnded = Array.from({ length: MIN_OPEN_ROWS }, (_, step) => last - step).every((row) =>
    row > (lastTotal ?? -1) && blocks.listTyped(row, span).length > 1
  );
  if (lastTotal !== undefined && !isOpenEnded) last = findTypedAbove(blocks, lastTotal, span);
  let spare = 0;
  while (isLaidOut(blocks, last + 1 + spare, span)) spare++;
  return {
    row: last + 1,
    column: left,
    spare,
    isOneOfSeveral: totals.length > Number(!isOpenEnded),
  };
}

/** The leftmost column of the first rows that have several cells. A title may stand further left. */
function findFirstColumn(blocks: Blocks): number {
  const rows = blocks.sheet.rows.slice(0, 50).flatMap((row) =>
    row ? [blocks.listFilled(row.index, ALL_COLUMNS)] : []
  );
  const wide = rows.filter((cells) => cells.length > 1);
  const firsts = (wide.length > 0 ? wide : rows).flatMap(([first]) => first?.column ?? []);
  return firsts.length > 0 ? Math.min(...firsts) : 0;
}

function findTypedAbove(blocks: Blocks, row: number, span: Span): number {
  let above = Math.min(row, blocks.sheet.rows.length) - 1;
  while (above >= 0 && blocks.listTyped(above, span).length === 0) above--;
  return above;
}

/** The last row that is neither a total nor a lone note under a gap. */
function findLastRecord(blocks: Blocks, span: Span): number {
  const last = findTypedAbove(blocks, Infinity, span);
  for (let row = last; row >= 0; row = findTypedAbove(blocks, row, span)) {
    let above = row;
    while (blocks.listFilled(above, span).length === 1) above--;
    if (!blocks.isBlank(above, span) && !blocks.isTotal(above, span)) return row;
  }
  return last;
}

/** The rows that sum up typed numbers, as opposed to other totals. */
function listTotals(blocks: Blocks, span: Span): number[] {
  const { sheet } = blocks;
  const sums = sheet.listFormulaCells().filter((cell) =>
    span.left <= cell.column && cell.column <= span.right && sumsUp(sheet, cell)
  );
  const byRow = Map.groupBy(sums, ({ row }) => row);
  const rows = [...byRow.keys()];
  return rows.filter((row, index) => {
    const previous = rows[index - 1] ?? -1;
    const references = byRow.get(row)!.flatMap(({ formula }) => formula!.references);
    return !references.some(({ top, bottom }) =>
      (top <= previous && previous <= bottom) || bottom < previous
    );
  });
}

/** It has formulas that wait for values, as the empty lines of an invoice do. */
function isLaidOut(blocks: Blocks, row: number, span: Span): boolean {
  const waits = (cell: Cell): boolean =>
    blocks.sheet.isRepeated(cell) || cell.formula!.references.some(({ top }) => top === row);
  return blocks.listTyped(row, span).length === 0 && blocks.listFilled(row, span).some(waits) &&
    !blocks.isTotal(row, span);
}
