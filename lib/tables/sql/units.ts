/** Which columns of a result are amounts of a known currency, percentages or hours. */
import { identifier } from "../loading/database.ts";
import { folded } from "../vocabulary.ts";
import { selectsIn } from "./outline.ts";
import { type Edit, isLink, type Piece } from "./pieces.ts";
import type { Query, TableColumn } from "./query.ts";
import { isSingleScan } from "./stoppable.ts";

/** A currency, `%` or hours; or the place in each row of the result that has its currency. */
export type Unit = string | number;

export interface ResultUnits {
  /** By column, where it is known. */
  units: (Unit | undefined)[];
  /** What gives each row the currencies that the query does not select, after its own columns. */
  edits: Edit[];
}

const KEEPS_UNIT = /^(sum|total|avg|min|max|abs|round|coalesce|ifnull|nullif|ii?f)$/;

export function findUnits(header: string[], query: Query): ResultUnits {
  const names = [...header];
  const mayAdd = givesRowsAsTheyAre(query);
  const units = header.map((name, place) => {
    const [first, ...others] = traceColumn(name, place, query);
    const { unit, currencies } = first ?? {};
    if (unit) return others.every((other) => other.unit === unit) ? unit : undefined;
    const column = query.columns.find((each) => each.name === currencies?.column);
    const isShared = others.every((other) => other.currencies?.column === column?.name);
    if (!column || column.isHidden || !isShared) return undefined;
    const known = names.findIndex((each) => folded(each) === folded(column.name));
    if (known >= 0) return known;
    return mayAdd ? names.push(column.name) - 1 : undefined;
  });
  const added = names.slice(header.length).map((name) => `, ${identifier(name)} `).join("");
  const end = query.outline.selects[0]?.pieces.find((piece) => isLink(piece, "from"))?.start;
  return { units, edits: added && end !== undefined ? [{ start: end, text: added }] : [] };
}

/** Whether each row of the result is one row of a table, so that one more column changes nothing. */
function givesRowsAsTheyAre(query: Query): boolean {
  const { outline } = query;
  return isSingleScan(outline) &&
    !outline.pieces.some((piece) => isLink(piece, "distinct", "group")) &&
    query.callsOf("sum", "total", "avg", "min", "max", "count").length === 0;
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
