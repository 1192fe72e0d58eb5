/** Which columns of a result are amounts of a known currency, percentages or hours. */
import { folded } from "../vocabulary.ts";
import { selectsIn } from "./outline.ts";
import { isLink, type Piece } from "./pieces.ts";
import type { Query, TableColumn } from "./query.ts";

/** A currency, `%` or hours; or the name of the table's column that has each row's currency. */
export type Unit = { written: string } | { column: string };

const KEEPS_UNIT = /^(sum|total|avg|min|max|abs|round|coalesce|ifnull|nullif|ii?f)$/;

export function unitsOfResult(header: string[], query: Query): (Unit | undefined)[] {
  return header.map((name, place) => {
    const [first, ...others] = traceColumn(name, place, query);
    if (!first) return undefined;
    const { unit, currencies } = first;
    if (unit && others.every((other) => other.unit === unit)) return { written: unit };
    const isAlike = others.every((other) => other.currencies?.column === currencies?.column);
    return currencies && isAlike ? { column: currencies.column } : undefined;
  });
}

/** The tables' columns that a column of the result is, or is a sum or a difference of. */
function traceColumn(name: string, place: number, query: Query): TableColumn[] {
  const { outline } = query;
  const values = selectsIn(outline.pieces).map(({ items }): Piece[] => {
    if (!items.some(({ value }) => isLink(value[0], "*"))) return items[place]?.value ?? [];
    const end = outline.sql.length;
    return [{ kind: "name", key: folded(name), start: end, end, inner: [], clauses: [] }];
  });
  const sources = values.flatMap((value) => outline.sourcesOf(value));
  const isChanged = sources.some(({ kind, key }) => kind === "call" && !KEEPS_UNIT.test(key));
  return isChanged || outline.isFollowedBy(sources, "*", "/", "%")
    ? []
    : query.columnsAmong(sources);
}
