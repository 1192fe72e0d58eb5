/** Runs one SELECT over loaded tables. It can only read them, and is stopped if it takes too much. */
import { constants, type SQLOutputValue } from "node:sqlite";
import { errorCode, UserError } from "../base/errors.ts";
import { formatSize, printable } from "../base/words.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import type { TableInfo } from "./catalogue.ts";
import type { Value } from "./columns.ts";
import { identifier, type Statement } from "./database.ts";
import { addFunctions, type Findings } from "./functions.ts";
import { MAX_QUERY_BYTES, MAX_QUERY_MS, MAX_VALUE_BYTES } from "./limits.ts";
import type { Loaded } from "./load.ts";
import { withoutNoise } from "./noise.ts";
import { findUnasked, isWithinSight, placesLeft } from "./sql/hidden.ts";
import { Outline } from "./sql/outline.ts";
import { commonUnit, traceResult } from "./sql/units.ts";
import { folded } from "./vocabulary.ts";
import { CHECK_FUNCTION, onlySelect, ROW_CHECK, singleSelect, stoppable } from "./stoppable.ts";

export interface Selection {
  header: string[];
  /** A date is ISO text. So is a number with more digits than a double holds. */
  rows: Value[][];
  /** How many rows the query gives. Absent if there are too many to count. */
  total?: number;
  /** The tables that it read. */
  used: TableInfo[];
  skipped: Findings["skipped"];
  /** By column: its currency, `%` or hours, where that is known. */
  units: (string | undefined)[];
  /** The hidden columns that `*` left out. */
  hidden: string[];
}

export interface RowRange {
  offset: number;
  limit: number;
}

const CODES = constants as unknown as Record<string, number>;
const READING = ["SELECT", "READ", "FUNCTION", "RECURSIVE"].map((name) => CODES[`SQLITE_${name}`]);
const FORBIDDEN = /^(sqlite_|pragma_|dbstat$|load_extension$|fts\d|rtree|zeroblob$|randomblob$)/i;
/** Rows past the ones that were asked for are counted up to here. */
const COUNTED_ROWS = 50_000;
const MEMORY_CHECK_MS = 50;

export function select(loaded: Loaded, typed: string, range: RowRange, job: JobContext): Selection {
  const { db, tables } = loaded;
  const sql = singleSelect(typed);
  const findings = addFunctions(db);
  const watch = new Watch(job);
  db.function(CHECK_FUNCTION, () => watch.check());
  const columns = tables.flatMap((table) => table.columns);
  const keys = new Set(columns.map(({ name }) => folded(name)));
  const outline = new Outline(sql, (key) => keys.has(key));
  const used = restrict(loaded, outline.names);
  try {
    // The names are those of the query as it was typed, without the checks.
    const names = db.prepare(sql).columns().map(({ name }) => name);
    const usedColumns = [...used].flatMap((table) => table.columns);
    const unasked = outline.hasStar ? findUnasked(usedColumns, outline) : [];
    const places = placesLeft(names, unasked);
    const origins = traceResult(names, usedColumns, outline);
    const statement = db.prepare(stoppable(db, sql, tables)) as Statement;
    statement.setReadBigInts(true);
    statement.setReturnArrays(true);
    const rows: Value[][] = [];
    let total: number | undefined = 0;
    for (const row of statement.iterate() as Iterable<unknown> as Iterable<SQLOutputValue[]>) {
      if (total >= range.offset && rows.length < range.limit) {
        rows.push(places.map((place) => plainValue(row[place]!, findings)));
      }
      watch.check();
      total++;
      if (total <= range.offset + range.limit + COUNTED_ROWS) continue;
      total = undefined;
      break;
    }
    return {
      header: places.map((place) => names[place]!),
      rows,
      total,
      used: [...used],
      skipped: findings.skipped,
      units: places.map((place) => commonUnit(origins[place]!)),
      hidden: unasked.map(({ name }) => name),
    };
  } catch (error) {
    throw watch.stop ?? explained(error, tables);
  }
}

/** Shows the tables under their names and allows nothing but reading. The set fills as they are read. */
function restrict({ db, tables }: Loaded, named: Set<string>): Set<TableInfo> {
  db.setAuthorizer(null);
  db.exec("PRAGMA query_only = OFF");
  for (const { names, storedAs, columns } of tables) {
    const list = columns.flatMap((column, place) =>
      isWithinSight(column, named) ? [`c${place} AS ${identifier(column.name)}`] : []
    ).join() || "id";
    for (const name of names) {
      db.exec(`DROP VIEW IF EXISTS ${identifier(name)}`);
      db.exec(
        `CREATE TEMP VIEW ${
          identifier(name)
        } AS SELECT ${list} FROM ${storedAs} WHERE ${ROW_CHECK}`,
      );
    }
  }
  db.exec("PRAGMA query_only = ON");
  db.limits.length = MAX_VALUE_BYTES;
  const used = new Set<TableInfo>();
  db.setAuthorizer((action, table, name) => {
    const subject = action === CODES.SQLITE_FUNCTION ? name : table;
    const read = tables.find(({ storedAs }) => storedAs === table);
    if (read) used.add(read);
    const isAllowed = READING.includes(action) && !FORBIDDEN.test(subject ?? "");
    return isAllowed ? CODES.SQLITE_OK! : CODES.SQLITE_DENY!;
  });
  return used;
}

class Watch {
  /** Why the query was stopped. SQLite does not always hand a function's exception on. */
  stop?: Error;
  #end = performance.now() + MAX_QUERY_MS;
  #nextLook = performance.now() + MEMORY_CHECK_MS;
  #memoryAtStart = Deno.memoryUsage().rss;

  constructor(private job: JobContext) {}

  check(): 1 {
    const now = performance.now();
    if (now < this.#nextLook) return 1;
    this.#nextLook = now + MEMORY_CHECK_MS;
    const { interruption } = this.job;
    if (interruption) this.stop = new Interrupted(interruption);
    if (now > this.#end) this.stop = tooMuch(`time: the limit is ${MAX_QUERY_MS / 1000} s`);
    if (Deno.memoryUsage().rss - this.#memoryAtStart > MAX_QUERY_BYTES) {
      this.stop = tooMuch(`memory: the limit is ${formatSize(MAX_QUERY_BYTES)}`);
    }
    if (this.stop) throw this.stop;
    return 1;
  }
}

function tooMuch(what: string): UserError {
  return new UserError(
    `The query was stopped for taking too much ${what}. Look for a join with no condition, or a ` +
      "recursion with no end.",
  );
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
