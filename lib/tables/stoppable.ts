/**
 * Makes a query stoppable. `node:sqlite` cannot interrupt one, and a `vm` timeout kills the process,
 * but a function of ours that the query calls can throw. So every loop is made to call one.
 */
import type { DatabaseSync } from "node:sqlite";
import { UserError } from "../base/errors.ts";
import type { TableInfo } from "./catalogue.ts";

export const CHECK_FUNCTION = "may_go_on";
/** For a stored table: true of every row, and a call on the first and on each 256th after it. */
export const ROW_CHECK = `(id & 255 <> 1 OR ${CHECK_FUNCTION}())`;
const OCCASIONAL_CHECK = `(random() & 63 OR ${CHECK_FUNCTION}())`;

const TOKEN =
  /--.*|\/\*[^]*?(?:\*\/|$)|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|[\w$\u0080-\uffff]+|[();]/g;
const AFTER_WHERE = /^(group|having|order|limit|union|intersect|except|[);])$/;
const WINDOW_CLAUSE = /^window\s+\S+\s+as\s*\(/i;
/** How many rows of a join may go by between two checks. */
const MAX_UNCHECKED_ROWS = 1e8;

/** One statement's words and brackets, without its comments and its final semicolon. */
function tokensOf(sql: string): RegExpExecArray[] {
  return [...sql.matchAll(TOKEN)].filter(([token]) => !/^(--|\/\*)/.test(token));
}

/** The query without its semicolon. Throws unless it is one statement that starts as a SELECT does. */
export function singleSelect(sql: string): string {
  const tokens = tokensOf(sql);
  const end = tokens.findIndex(([token]) => token === ";");
  if (!/^(select|with|values)$/i.test(tokens[0]?.[0] ?? "")) throw onlySelect();
  if (end < 0) return sql;
  if (tokens.slice(end).some(([token]) => token !== ";")) throw onlySelect();
  return sql.slice(0, tokens[end]!.index);
}

export function onlySelect(): UserError {
  return new UserError("Only one SELECT statement can run, and it can only read the tables.");
}

/** The query with a check in the WHERE of each SELECT, for loops that read no stored table. */
function withChecks(sql: string, check: string): string {
  /** For each open bracket, whether a SELECT in it has yet to meet its WHERE. */
  const lacksWhere = [false];
  let checked = "";
  let copied = 0;
  const insert = (at: number, text: string): void => {
    checked += sql.slice(copied, at) + text;
    copied = at;
    lacksWhere[lacksWhere.length - 1] = false;
  };
  for (const { 0: token, index } of tokensOf(sql)) {
    const word = token.toLowerCase();
    const isPast = AFTER_WHERE.test(word) ||
      (word === "window" && WINDOW_CLAUSE.test(sql.slice(index)));
    if (lacksWhere.at(-1) && word === "where") {
      insert(index + token.length, ` ${check} AND `);
    }
    if (lacksWhere.at(-1) && isPast) insert(index, ` WHERE ${check} `);
    if (word === "select") lacksWhere[lacksWhere.length - 1] = true;
    if (word === "(") lacksWhere.push(false);
    if (word === ")") lacksWhere.pop();
  }
  insert(sql.length, lacksWhere.at(-1) ? `\nWHERE ${check}` : "");
  return checked;
}

/**
 * The query with its checks. In a join of subqueries only the outer loop can have one, so a join of
 * three or more is refused unless the tables are small.
 */
export function stoppable(db: DatabaseSync, sql: string, tables: TableInfo[]): string {
  const checked = withChecks(sql, OCCASIONAL_CHECK);
  const steps = db.prepare(`EXPLAIN QUERY PLAN ${checked}`).all();
  const scans = steps.filter(({ detail }) => {
    const scanned = /^SCAN (?!CONSTANT ROW)(?:main\.)?(\S+)/.exec(String(detail))?.[1];
    return scanned !== undefined && !tables.some(({ storedAs }) => storedAs === scanned);
  });
  const joins = Map.groupBy(scans, ({ parent }) => parent).values();
  const innerLoops = Math.max(0, ...joins.map(({ length }) => length - 1));
  if (innerLoops < 2) return checked;
  const rows = Math.max(10, ...tables.map(({ rows }) => rows));
  const isRecursive = steps.some(({ detail }) => detail === "RECURSIVE STEP");
  if (!isRecursive && rows ** innerLoops <= MAX_UNCHECKED_ROWS) {
    return withChecks(sql, `${CHECK_FUNCTION}()`);
  }
  throw new UserError(
    "The query pairs every row of three or more subqueries, and could not be stopped if it ran " +
      "too long. Join them ON equal columns, or take single values as (SELECT x FROM a).",
  );
}
