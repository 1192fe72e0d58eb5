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
  const added: string[] = [];
  const units = header.map((name, place) => {
    const [first, ...others] = traceColumn(name, place, query);
    const { unit, currencies } = first ?? {};
    if (unit) return others.every((other) => other.unit === unit) ? unit : undefined;
    const column = query.columns.find((each) => each.name === currencies?.column);
    const isShared = others.every((other) => other.currencies?.column === column?.name);
    if (!column || column.isHidden || !isShared) return undefined;
    const known = header.findIndex((each) => folded(each) === folded(column.name));
    if (known >= 0) return known;
    const currency = selectCurrency(column, place, query);
    if (!currency) return undefined;
    if (!added.includes(currency)) added.push(currency);
    return header.length + added.indexOf(currency);
  });
  const text = added.map((value) => `, ${value} `).join("");
  const end = query.outline.selects[0]?.pieces.find((piece) => isLink(piece, "from"))?.start;
  return { units, edits: text && end !== undefined ? [{ start: end, text }] : [] };
}

/** Whether each row of the result is one group of a table's rows, and takes nothing from another. */
function givesGroups({ outline }: Query): boolean {
  return isSingleScan(outline) &&
    outline.pieces.some((piece) => isLink(piece, "group")) &&
    !outline.pieces.some((piece) => isLink(piece, "distinct")) &&
    !outline.lists.flat().some(({ key }) => key === "over");
}

/** SQL for the currency of a column of the result, if selecting that too changes nothing. */
function selectCurrency(currency: TableColumn, place: number, query: Query): string | undefined {
  const name = identifier(currency.name);
  if (givesRowsAsTheyAre(query)) return name;
  if (!givesGroups(query)) return undefined;
  const { outline } = query;
  const value = selectsIn(outline.pieces)[0]!.items[place]?.value ?? [];
  // A sum that picks its own currency is not in that of its group.
  if (query.columnsAmong(outline.mentionsIn(value)).includes(currency)) return undefined;
  // One more min() would change the row that the query's own min() or max() picks.
  return `iif(count(DISTINCT ifnull(${name}, '')) = 1, ${name}, NULL)`;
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
