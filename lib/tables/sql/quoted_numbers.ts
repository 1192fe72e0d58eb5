/** SQLite takes `'6'` for a number beside a column of numbers, but not beside a formula of them. */
import { comparisonsIn } from "./dates.ts";
import type { Piece } from "./pieces.ts";
import { type Correction, isCall, type Query } from "./query.ts";

const NUMBER = /^-?\d+(\.\d+)?$/;
const KEEP_NUMBERS = ["coalesce", "ifnull", "min", "max"];
const GIVE_NUMBERS = ["sum", "total", "avg", "count", "abs", "round", "length"];

export function correctQuotedNumbers(query: Query): Correction {
  const edits = query.outline.lists.flatMap(comparisonsIn)
    .filter(({ subject, sign }) => sign !== "like" && isNumeric(subject, query))
    .flatMap(({ others }) => others.flatMap((other) => other.length === 1 ? other : []))
    .filter(({ kind, key }) => kind === "text" && NUMBER.test(key))
    .map(({ start, end, key }) => ({ start, end, text: ` ${key} ` }));
  return { edits, notes: [] };
}

function isNumeric(value: Piece[], query: Query): boolean {
  const { sources, calls, columns } = query.trace(value, KEEP_NUMBERS);
  const areNumbers = calls.every((call) => isCall(call, ...GIVE_NUMBERS)) &&
    columns.every(({ type }) => type === "number" || type === "integer");
  const hasText = sources.some(({ kind }) => kind === "text") ||
    query.outline.isFollowedBy(sources, "||");
  return calls.length + columns.length > 0 && areNumbers && !hasText;
}
