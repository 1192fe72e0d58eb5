/**
 * Makes a query stoppable. `node:sqlite` cannot interrupt one, and a `vm` timeout kills the process,
 * but a function of ours that the query calls can throw. So every loop is made to call one.
 */
import type { DatabaseSync } from "node:sqlite";
import { attempt, UserError } from "../../base/errors.ts";
import type { TableInfo } from "../catalogue.ts";
import { identifier } from "../loading/database.ts";
import { folded } from "../vocabulary.ts";
import { isClause, Outline, type Select } from "./outline.ts";
import { applyEdits, type Edit, isLink, type Piece, splitAt, tokenise } from "./pieces.ts";

export const CHECK_FUNCTION = "may_go_on";

const AFTER_WHERE = ["group", "having", "window", "order", "limit"];
/** A loop over the rows of a subquery that have some value. */
const INDEXED_LOOP = /^SEARCH (.+) USING AUTOMATIC .*?INDEX \((.+?)=\?/;
/** How many rows of a join may go by between two checks. */
const MAX_UNCHECKED_ROWS = 1e8;
/** A new condition may change the plan, so it is looked at again. */
const MAX_ROUNDS = 4;

interface Step {
  parent: number;
  detail: string;
}

/** The query without its semicolon. Throws unless it is one statement that starts as a SELECT does. */
export function singleSelect(sql: string): string {
  const tokens = tokenise(sql);
  const end = tokens.findIndex(([token]) => token === ";");
  if (!/^(select|with|values)$/i.test(tokens[0]?.[0] ?? "")) throw onlySelect();
  if (end < 0) return sql;
  if (tokens.slice(end).some(([token]) => token !== ";")) throw onlySelect();
  return sql.slice(0, tokens[end]!.index);
}

export function onlySelect(): UserError {
  return new UserError("Only one SELECT statement can run, and it can only read the tables.");
}

/** Whether a query goes through one table once. */
export function isSingleScan({ selects, lists }: Outline): boolean {
  const hasValues = lists.some((list) => list.some((piece) => isLink(piece, "values", "with")));
  return selects.length === 1 && !hasValues &&
    joinedBy(selects[0]!).every((item, at) => at === 0 && item[0]?.kind === "name");
}

/**
 * The check on each row of a stored table. SQLite puts a condition in the outermost loop that has all
 * its columns. A join may never come to the rows of some ids, so there it goes by chance, which is slower.
 */
export function rowCheck(outline: Outline): string {
  return isSingleScan(outline) ? `(id & 63 OR ${CHECK_FUNCTION}())` : occasionalCheck("id");
}

/**
 * The query with its checks: one in each SELECT, and one for each subquery that is joined by a
 * column. Two or more inner loops that can have none are refused, unless the tables are small.
 */
export function stoppable(db: DatabaseSync, typed: string, tables: TableInfo[]): string {
  const outline = new Outline(withAliases(typed));
  const rows = Math.max(10, ...tables.map(({ rows }) => rows));
  const isStored = (name = ""): boolean => tables.some(({ storedAs }) => name.endsWith(storedAs));
  /** For each SELECT, the columns that it has a check on. */
  const columns = new Map<Select, string[]>(outline.selects.map((select) => [select, []]));
  const withChecks = (own: string): string => {
    const edits = [...columns].map(([select, list]) =>
      addCondition(select, [own, ...list.map(occasionalCheck)])
    );
    return applyEdits(outline.sql, edits);
  };
  const plan = (): Step[] =>
    db.prepare(`EXPLAIN QUERY PLAN ${withChecks(occasionalCheck(""))}`).all() as unknown as Step[];

  /** By a loop's subquery, whether it could be given a check. */
  const tried = new Map<string, boolean>();
  const tryToCheck = (name: string, column: string): boolean =>
    outline.selects.filter((select) => readsFrom(select, name)).filter((select) => {
      columns.get(select)!.push(`${identifier(name)}.${identifier(column)}`);
      const isValid = attempt(plan);
      if (!isValid) columns.get(select)!.pop();
      return isValid;
    }).length > 0;
  let steps = plan();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const loops = steps.map(({ detail }) => INDEXED_LOOP.exec(detail))
      .filter((loop) => loop && !isStored(loop[1]) && !tried.has(loop[0]));
    if (loops.length === 0) break;
    for (const [key, name, column] of loops as RegExpExecArray[]) {
      tried.set(key, tryToCheck(name!, column!));
    }
    steps = plan();
  }

  requireBoundedWindows(outline, rows);
  const loops = steps.filter(({ detail }) => /^(SCAN|SEARCH) (?!CONSTANT ROW)/.test(detail));
  // The tables' own checks are enough, and each further one costs time.
  const isRecursive = steps.some(({ detail }) => detail === "RECURSIVE STEP");
  if (!isRecursive && loops.every(({ detail }) => isStored(detail.split(" ")[1]))) return typed;
  const joins = Map.groupBy(loops, ({ parent }) => parent);
  const isUnchecked = ({ detail }: Step): boolean =>
    !isStored(detail.split(" ")[1]) && !tried.get(INDEXED_LOOP.exec(detail)?.[0] ?? "");
  const innerLoops = Math.max(
    0,
    ...joins.values().map((loops) => loops.slice(1).filter(isUnchecked).length),
  );
  if (innerLoops === 0) return withChecks(occasionalCheck(""));
  const isSmall = !isRecursive && rows ** innerLoops <= MAX_UNCHECKED_ROWS;
  if (innerLoops === 1 || isSmall) return withChecks(`${CHECK_FUNCTION}()`);
  throw new UserError(
    "The query pairs every row of three or more subqueries, and could not be stopped if it ran " +
      "too long. Join them ON equal columns, or take single values as (SELECT x FROM a).",
  );
}

function occasionalCheck(column: string): string {
  return `(random() & 63 OR ${CHECK_FUNCTION}(${column}))`;
}

/** Conditions that are always true can go before the others with no brackets. */
function addCondition({ pieces }: Select, conditions: string[]): Edit {
  const text = conditions.join(" AND ");
  const where = pieces.find((piece) => isLink(piece, "where"));
  if (where) return { start: where.end, text: ` ${text} AND ` };
  const next = pieces.findIndex((piece) => isLink(piece, ...AFTER_WHERE));
  return { start: pieces.at(next < 0 ? -1 : next - 1)!.end, text: ` WHERE ${text} ` };
}

/** What a SELECT joins: each table or subquery with its alias. */
function joinedBy({ pieces }: Select): Piece[][] {
  const start = pieces.findIndex((piece, at) => isLink(piece, "from") && isClause(pieces, at));
  if (start < 0) return [];
  const [from] = splitAt(pieces.slice(start + 1), "where", ...AFTER_WHERE);
  return splitAt(from!, ",", "join").map((item) =>
    splitAt(item, "on", "using")[0]!.filter(({ kind }) => kind !== "link")
  );
}

function readsFrom(select: Select, name: string): boolean {
  return joinedBy(select).some((item) => item.at(-1)?.key === folded(name));
}

/** A check has to name the subquery whose loop it is for. */
function withAliases(sql: string): string {
  const unnamed = new Outline(sql).selects.map(joinedBy).filter(({ length }) => length > 1).flat()
    .filter((item) => item.length === 1 && isLink(item[0]!.inner[0], "select", "with", "values"));
  return applyEdits(
    sql,
    unnamed.map(([subquery], at) => ({ start: subquery!.end, text: ` AS joined_${at} ` })),
  );
}

/** With EXCLUDE, SQLite goes through a window's whole frame for each row, and calls nothing of ours. */
function requireBoundedWindows({ lists }: Outline, rows: number): void {
  const isCostly = lists.some((list) => {
    const keys = list.map(({ key }) => key);
    return keys.includes("exclude") && keys.includes("unbounded");
  });
  if (!isCostly || rows ** 2 <= MAX_UNCHECKED_ROWS) return;
  throw new UserError(
    "The query has an unbounded window with EXCLUDE, and could not be stopped if it ran too long. " +
      "Leave EXCLUDE out, and subtract the row's own value.",
  );
}
