/**
 * Finds the sums that add debits to credits, or one currency to another. The query is run again on
 * each kind of row alone: if that gives more groups in all, some group had rows of two kinds.
 */
import { count, printable, quote } from "../../base/words.ts";
import { currencyKey } from "../../math/currency.ts";
import type { TableInfo } from "../catalogue.ts";
import type { Value } from "../finding/columns.ts";
import { identifier, literal } from "../loading/database.ts";
import type { Note } from "../note.ts";
import { folded } from "../vocabulary.ts";
import { comparisonsIn } from "./dates.ts";
import { type Intake, sumOf } from "./functions.ts";
import type { Piece } from "./pieces.ts";
import { type Query, SUMS, type TableColumn } from "./query.ts";

/** Some rows of a table, by a condition on its stored columns. */
export interface RowFilter {
  table: TableInfo;
  condition: string;
  /** A stored column, and the one that is read in its place. */
  swap?: [string, string];
}

/** Runs the query and tells what some of its sums took in. Nothing if that takes too long. */
export type Probe = (sums: Piece[], filter?: RowFilter) => Intake[] | undefined;

/** What one sum took in from each kind of row. */
interface Breakdown {
  sum: Piece;
  /** Absent if they could not be told. */
  parts?: { rows: number; total: number }[];
  isMixed: boolean;
}

const MAX_CURRENCIES = 30;

export function checkSums(query: Query, result: Value[][], probe: Probe): Note[] {
  const texts = query.columns.flatMap((column) => [
    column.signs && checkSigns(column, column.signs, query, probe),
    column.currencies && checkCurrencies(column, column.currencies, query, result, probe),
  ]);
  return texts.filter((text) => text !== undefined).map((text) => ({ text, isCheck: true }));
}

function checkSigns(
  column: TableColumn,
  { marks, signed }: NonNullable<TableColumn["signs"]>,
  query: Query,
  probe: Probe,
): string | undefined {
  const [own, applied] = [column.storedAs, storedName(column.table, signed)];
  const conditions = [`${applied} = ${own}`, `${applied} <> ${own}`, `${applied} ISNULL`];
  const { names } = query.outline;
  // A query that picks the debits knows what it is adding.
  const isAware = names.has(folded(marks)) || names.has(folded(signed));
  const sums = findSums(column, [marks, signed], query);
  if (!isAware && testsSign(column, query)) {
    const intakes = probe(sums, { table: column.table, condition: "1", swap: [own, applied] });
    const totals = intakes?.map(({ sum }) => sumOf([sum.total.toNumber()])) ?? [];
    const text = `The query tests the sign of ${quote(column.name)}, but the signs are in ` +
      `${quote(marks)}, which ${identifier(signed)} has`;
    return totals.length > 0 ? `${text}. With them the total is ${totals.join(", and ")}` : text;
  }
  const found = breakDown(sums, column.table, conditions, probe)
    .find(({ parts, isMixed }) =>
      isAware ? parts && isMixed : !parts || parts[1]!.rows + parts[2]!.rows > 0
    );
  if (!found) return undefined;
  const text = `${sumText(found, query)} ignores the signs in ${quote(marks)}, which ${
    identifier(signed)
  } has`;
  if (!found.parts) return text;
  const [credits, debits, unknown] = found.parts;
  const rest = unknown!.rows === 0
    ? ""
    : `, without ${count(unknown!.rows, "row")} of unknown sign with ${unknown!.total} in all`;
  return `${text}. With them the total is ${sumOf([credits!.total, -debits!.total])}${rest}`;
}

/** Whether a column is compared with zero, or with a negative number. */
function testsSign(column: TableColumn, query: Query): boolean {
  const { outline } = query;
  const isColumn = (value: Piece[]): boolean =>
    value.length === 1 && value[0]!.kind === "name" &&
    query.columnsAmong(outline.sourcesOf(value)).includes(column);
  return query.callsOf("sign").some(({ inner }) => isColumn(inner)) ||
    outline.lists.flatMap(comparisonsIn).some(({ subject, sign, others }) =>
      /^[<>]=?$/.test(sign) && Number(outline.textOf(others[0]!)) <= 0 && isColumn(subject)
    );
}

function checkCurrencies(
  column: TableColumn,
  { column: name, written }: NonNullable<TableColumn["currencies"]>,
  query: Query,
  result: Value[][],
  probe: Probe,
): string | undefined {
  const sums = findSums(column, [name], query);
  if (sums.length === 0) return undefined;
  const stored = storedName(column.table, name);
  const currencies = query.distinctValues(column.table, stored, MAX_CURRENCIES);
  const conditions = currencies.map((currency) =>
    `${stored} IS ${currency === null ? "NULL" : literal(currency)}`
  );
  const breakdowns = breakDown(sums, column.table, conditions, probe);
  const found = breakdowns.find(({ isMixed }) => isMixed);
  if (!found) {
    if (query.outline.names.has(folded(name))) return undefined;
    const taken = currencies.filter((_, at) => breakdowns.some(({ parts }) => parts?.[at]?.rows));
    return checkGroups(column, name, taken, result);
  }
  const totals = found.parts?.flatMap(({ rows, total }, at) =>
    rows > 0 ? [`${printable(currencies[at] ?? "no currency named")} ${total}`] : []
  );
  const listed = written.slice(0, MAX_CURRENCIES).map(printable).join(", ");
  return `${quote(column.name)} mixes currencies (${listed}), which ${sumText(found, query)} ` +
    (totals ? `adds together unconverted. Each has: ${totals.join("; ")}` : "may add together") +
    `. GROUP BY ${printable(identifier(name))} keeps them apart`;
}

/** Each sum is in one currency, but January's may be in euros and April's in dollars. */
function checkGroups(
  column: TableColumn,
  name: string,
  taken: (string | null)[],
  result: Value[][],
): string | undefined {
  const currencies = new Set(taken.filter((one) => one !== null).map(currencyKey));
  const isShown = (cell: Value): boolean =>
    typeof cell === "string" && currencies.has(currencyKey(cell));
  if (currencies.size < 2 || result.flat().some(isShown)) return undefined;
  const listed = [...currencies].map(printable).join(", ");
  return `The sums of ${quote(column.name)} are in different currencies (${listed}). ` +
    `Select ${printable(identifier(name))} too, to tell them apart`;
}

/** The sums that take in a column's values, and pay no heed to some other columns. */
function findSums(column: TableColumn, others: string[], query: Query): Piece[] {
  const { outline } = query;
  return query.callsOf(...SUMS, "avg").filter(({ inner }) =>
    query.columnsAmong(outline.sourcesOf(inner)).includes(column) &&
    !query.columnsAmong(outline.mentionsIn(inner)).some(({ name }) => others.includes(name))
  );
}

function breakDown(
  sums: Piece[],
  table: TableInfo,
  conditions: string[],
  probe: Probe,
): Breakdown[] {
  if (sums.length === 0) return [];
  const whole = probe(sums);
  const runs = conditions.map((condition) => whole && probe(sums, { table, condition }));
  return sums.map((sum, at) => {
    const intakes = runs.flatMap((run) => run?.[at] ?? []);
    const added = (count: (intake: Intake) => number): number =>
      intakes.reduce((total, intake) => total + count(intake), 0);
    // A subquery with a limit or a maximum picks other rows once some are gone.
    const isSound = whole && added(({ sum }) => sum.count) === whole[at]!.sum.count &&
      intakes.length === conditions.length;
    if (!isSound) return { sum, isMixed: true };
    const parts = intakes.map(({ sum }) => ({
      rows: sum.count,
      total: sumOf([sum.total.toNumber()]),
    }));
    return { sum, parts, isMixed: added(({ groups }) => groups) > whole[at]!.groups };
  });
}

function sumText({ sum }: Breakdown, { outline }: Query): string {
  const text = outline.textOf([sum]).replace(/\s+/g, " ");
  return printable(text.length > 80 ? `${sum.key}(…)` : text);
}

function storedName({ columns }: TableInfo, name: string): string {
  return `c${columns.findIndex((column) => column.name === name)}`;
}
