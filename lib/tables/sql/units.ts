/** Which columns of a result are amounts of a known currency, percentages or hours. */
import type { NamedColumn } from "../stored_table.ts";
import { folded } from "../vocabulary.ts";
import { type Outline, selectsIn } from "./outline.ts";
import { isLink, type Piece } from "./pieces.ts";

const KEEPS_UNIT = /^(sum|total|avg|min|max|abs|round|coalesce|ifnull|nullif|ii?f)$/;

/** For each column of a result, the tables' columns that it is, or is a sum or a difference of. */
export function traceResult(
  header: string[],
  columns: NamedColumn[],
  outline: Outline,
): NamedColumn[][] {
  const selects = selectsIn(outline.pieces);
  return header.map((name, place) => {
    const values = selects.flatMap(({ items }): Piece[][] => {
      const hasStar = items.some(({ value }) => isLink(value[0], "*"));
      if (!hasStar) return [items[place]!.value];
      const key = folded(name);
      const end = outline.sql.length;
      return [[{ kind: "name", key, start: end, end, inner: [], clauses: [] }]];
    });
    const sources = values.flatMap((value) => outline.sourcesOf(value));
    const keys = outline.columnsAmong(sources);
    const isScaled = outline.lists.some((list) =>
      list.some((piece, at) => isLink(piece, "*", "/", "%") && sources.includes(list[at - 1]!))
    );
    const isChanged = sources.some(({ kind, key }) => kind === "call" && !KEEPS_UNIT.test(key));
    return isScaled || isChanged ? [] : columns.filter(({ name }) => keys.has(folded(name)));
  });
}

/** The unit that some columns all have. */
export function commonUnit(columns: NamedColumn[]): string | undefined {
  const unit = columns[0]?.unit;
  return columns.every((column) => column.unit === unit) ? unit : undefined;
}
