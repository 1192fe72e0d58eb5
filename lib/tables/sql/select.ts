/** Runs one SELECT over loaded tables. It can only read them, and is stopped if it takes too much. */
import type { SQLOutputValue } from "node:sqlite";
import { errorCode, UserError } from "../../base/errors.ts";
import { printable } from "../../base/words.ts";
import { Interrupted, type JobContext } from "../../jobs/context.ts";
import type { TableInfo } from "../catalogue.ts";
import { withoutNoise } from "../cells/noise.ts";
import type { Value } from "../finding/columns.ts";
import { identifier, type Statement } from "../loading/database.ts";
import type { Loaded } from "../loading/load.ts";
import type { Note } from "../note.ts";
import { folded } from "../vocabulary.ts";
import { correctBlanks } from "./blanks.ts";
import { correctClocks } from "./clocks.ts";
import { correctDates } from "./dates.ts";
import { correctDivisions } from "./division.ts";
import { addFunctions, addWatchedAggregate, type Findings } from "./functions.ts";
import { findUnasked, placesLeft } from "./hidden.ts";
import { checkSums, type Probe } from "./mixed_sums.ts";
import { Outline } from "./outline.ts";
import { applyEdits, type Edit } from "./pieces.ts";
import { Query } from "./query.ts";
import { chooseSums } from "./quick_sums.ts";
import { correctQuotedNumbers } from "./quoted_numbers.ts";
import { CHECK_FUNCTION, onlySelect, singleSelect, stoppable } from "./stoppable.ts";
import { findUnits, type Unit } from "./units.ts";
import { showTables } from "./views.ts";
import { Watch } from "./watch.ts";

export interface SelectedRows {
  header: string[];
  /** A date is ISO text. So is a number with more digits than a double holds. */
  rows: Value[][];
  /** How many rows the query gives. Absent if there are too many to count. */
  total?: number;
  /** The tables that it read. */
  used: TableInfo[];
  /** The columns of those that have a bearing on the result. */
  usedColumns: string[];
  skipped: Findings["skipped"];
  /** What is to be said of this query, beyond what is of its tables. */
  notes: Note[];
  /** By column, where it is known: a currency, `%` or hours, or the currency of each row. */
  units: (string | Value[] | undefined)[];
  /** The hidden columns that `*` left out. */
  hidden: string[];
}

export interface RowRange {
  offset: number;
  limit: number;
}

/** Rows past the ones that were asked for are counted up to here. */
const COUNTED_ROWS = 50_000;
const CORRECTORS = [
  correctDivisions,
  correctBlanks,
  correctQuotedNumbers,
  correctDates,
  correctClocks,
];

export function select(
  loaded: Loaded,
  typed: string,
  range: RowRange,
  job: JobContext,
): SelectedRows {
  const { db, tables } = loaded;
  const sql = singleSelect(typed);
  const findings = addFunctions(db);
  const watch = new Watch(job);
  db.function(CHECK_FUNCTION, { varargs: true }, () => watch.check());
  try {
    const read = showTables(db, tables, new Outline(sql));
    // The names are those of the query as it was typed, without what is added to it.
    const names = db.prepare(sql).columns().map(({ name }) => name);
    const used = [...read];
    const query = new Query(sql, used, db);
    const corrections = CORRECTORS.map((correct) => correct(query));
    const edits = [
      ...corrections.flatMap((correction) => correction.edits),
      ...query.outline.keepNames(),
    ];
    const unasked = findUnasked(query.columns, query.outline);
    const places = placesLeft(names, unasked);

    const { units, edits: additions } = findUnits(names, query);
    const corrected = applyEdits(sql, [...edits, ...chooseSums(query), ...additions]);

    const rows: Value[][] = [];
    const currencies: Value[][] = [];
    const hasCurrencies = units.some((unit) => typeof unit === "number");
    let total: number | undefined = 0;
    for (const row of run(loaded, corrected, watch)) {
      if (total >= range.offset && rows.length < range.limit) {
        rows.push(places.map((place) => plainValue(row[place]!, findings)));
        if (hasCurrencies) {
          currencies.push(row.map((value) => typeof value === "string" ? value : null));
        }
      }
      total++;
      if (total <= range.offset + range.limit + COUNTED_ROWS) continue;
      total = undefined;
      break;
    }
    const skipped = structuredClone(findings.skipped);
    const header = places.map((place) => names[place]!);
    const checks = checkSums(query, rows, prober(loaded, query, edits, watch));
    return {
      header,
      rows,
      total,
      used,
      usedColumns: columnsUsedBy(query),
      skipped,
      notes: [...checks, ...corrections.flatMap((correction) => correction.notes)],
      units: places.map((place) => unitsIn(units[place], currencies)),
      hidden: unasked.map(({ name }) => name),
    };
  } catch (error) {
    throw watch.stop ?? explained(error, tables);
  }
}

function unitsIn(unit: Unit | undefined, texts: Value[][]): SelectedRows["units"][number] {
  return typeof unit === "number" ? texts.map((row) => row[unit] ?? null) : unit;
}

function* run({ db, tables }: Loaded, sql: string, watch: Watch): Generator<SQLOutputValue[]> {
  const statement = db.prepare(stoppable(db, sql, tables)) as Statement;
  statement.setReadBigInts(true);
  statement.setReturnArrays(true);
  for (const row of statement.iterate()) {
    watch.check();
    yield row as unknown as SQLOutputValue[];
  }
}

function prober(loaded: Loaded, { outline }: Query, edits: Edit[], watch: Watch): Probe {
  return (sums, filter) => {
    const intakes = sums.map(({ key }, at) => addWatchedAggregate(loaded.db, `watched_${at}`, key));
    const renamings = sums.map((sum, at) => outline.rename(sum, `watched_${at}`));
    showTables(loaded.db, loaded.tables, outline, filter);
    try {
      run(loaded, applyEdits(outline.sql, [...edits, ...renamings]), watch).forEach(() => {});
      return intakes;
    } catch (error) {
      if (watch.stop instanceof Interrupted || !(watch.stop || errorCode(error))) throw error;
      return undefined;
    }
  };
}

function columnsUsedBy({ columns, outline: { names, hasStar } }: Query): string[] {
  return columns.filter(({ name, signs }) =>
    hasStar || names.has(folded(name)) || (signs && names.has(folded(signs.signed)))
  ).map(({ name }) => name);
}

function plainValue(value: SQLOutputValue, { longSums }: Findings): Value {
  if (typeof value === "number") return longSums.get(value) ?? withoutNoise(value);
  if (typeof value === "bigint") {
    return Number.isSafeInteger(Number(value)) ? Number(value) : `${value}`;
  }
  return value instanceof Uint8Array ? `[${value.length} bytes]` : value;
}

function explained(error: unknown, tables: TableInfo[]): unknown {
  if (!/^ERR_(SQLITE|OUT_OF_RANGE)/.test(errorCode(error) ?? "")) return error;
  const message = printable((error as Error).message.replace(/ - should this be a string.*/, ""));
  if (/not authorized|prohibited|cannot modify|readonly/.test(message)) return onlySelect();
  const listed = tables.slice(0, -1).map(({ names, columns }) =>
    `${identifier(names[0]!)} has the columns ${
      columns.map(({ name }) => identifier(name)).join(", ")
    }`
  );
  const help = /no such|syntax error|unrecognized token/.test(message) && !/function/.test(message)
    ? `\n${listed.map(printable).join("\n")}\nPut names in double quotes, and text in single ones.`
    : "";
  return new UserError(`The query failed: ${message}.${help}`);
}
