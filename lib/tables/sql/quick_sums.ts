/**
 * Leaves the plainest sums to SQLite, which takes a quarter of the time that a call of ours for each
 * row does. Its `total` makes up for its own rounding, so over whole cents it is off by far less than
 * one, and rounding that gives the exact sum.
 */
import { CENTS_FUNCTION, EXACT_TOTAL } from "./functions.ts";
import type { Edit, Piece } from "./pieces.ts";
import type { Query } from "./query.ts";
import { isSingleScan } from "./stoppable.ts";

/** A double holds a sum below this to a fiftieth of a cent. */
const MAX_SUM = 1e12;

/** The query's own calls of `total` are made exact too, since SQLite's keeps that name. */
export function chooseSums(query: Query): Edit[] {
  const { outline } = query;
  const edits = query.callsOf("total").map((call) => outline.rename(call, EXACT_TOTAL));
  if (!isSingleScan(outline)) return edits;
  const quick = query.callsOf("sum").filter((call) => addsCents(call, query));
  return edits.concat(quick.map(({ start, end, inner }) => {
    const column = outline.textOf(inner);
    return { start, end, text: `${CENTS_FUNCTION}(total(${column}), count(${column}))` };
  }));
}

function addsCents({ inner, clauses }: Piece, query: Query): boolean {
  const [column] = inner.length === 1 && clauses.length === 0 ? query.columnsAmong(inner) : [];
  return column?.centsUpTo !== undefined && column.centsUpTo * column.table.rows < MAX_SUM;
}
