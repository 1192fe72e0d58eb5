/** Makes comparisons of dates mean what they say. A date is ISO text, which SQLite compares as text. */
import { UserError } from "../../base/errors.ts";
import { printable } from "../../base/words.ts";
import { DAY_CHARS, readDate } from "../cells/dates.ts";
import { type Edit, groupArithmetic, isLink, type Piece, splitAt, wrap } from "./pieces.ts";
import { type Correction, isCall, type Query } from "./query.ts";

/** Something compared with one or more others. For BETWEEN there are two of these. */
interface Comparison {
  subject: Piece[];
  sign: string;
  others: Piece[][];
}

/** A year, a month or a day. */
const ISO_PERIOD = /^\d{4}(-(0[1-9]|1[0-2])(-[0-3]\d)?)?$/;
const SIGNS = ["=", "==", "<>", "!=", "<", "<=", ">", ">="];
const MIRRORED: Record<string, string> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };
const KEEP_DATES = ["min", "max", "coalesce", "ifnull", "lag", "lead", "first_value", "last_value"];
/** After any moment of a period, in the order of text. */
const PERIOD_END = "~";

export function correctDates(query: Query): Correction {
  const edits = query.outline.lists.flatMap(comparisonsIn)
    .flatMap((each) => [...correctComparison(each, query), ...correctPart(each, query)]);
  for (const call of query.callsOf("date", "datetime", "julianday", "unixepoch")) {
    const [first] = splitAt(call.inner, ",");
    const isWritten = first!.length === 1 && first![0]!.kind === "text" &&
      /^(?!\d{4}-\d\d-\d\d).*\d{2}/.test(first![0]!.key);
    if (isWritten && readDate(first![0]!.key)) edits.push(...readLiteral(first!, query).edits);
  }
  const differences = query.outline.lists.flatMap(groupArithmetic).filter((run) =>
    isLink(run[1], "-") &&
    query.columnsAmong([run[0]!, run[2]!]).filter(({ type }) => type === "date").length > 1
  );
  const notes = differences.map((run) => ({
    text: `${printable(query.outline.textOf(run))} subtracts only the years. ` +
      "julianday(a) - julianday(b) gives the days",
    isCheck: true,
  }));
  return { edits, notes };
}

export function comparisonsIn(list: Piece[]): Comparison[] {
  const runs = groupArithmetic(list);
  return runs.flatMap(([link], at): Comparison[] => {
    const subject = runs[at - (isLink(runs[at - 1]?.[0], "not") ? 2 : 1)];
    const [first, , second] = runs.slice(at + 1, at + 4);
    if (link!.kind !== "link" || !subject || !first) return [];
    const sign = link!.key;
    if (SIGNS.includes(sign)) {
      const mirrored = { subject: first, sign: MIRRORED[sign] ?? sign, others: [subject] };
      return [{ subject, sign, others: [first] }, mirrored];
    }
    if (sign === "between" && second) {
      return [{ subject, sign: ">=", others: [first] }, { subject, sign: "<=", others: [second] }];
    }
    if (sign === "like") return [{ subject, sign, others: [first] }];
    const isList = sign === "in" && first[0]!.inner.length > 0 &&
      !isLink(first[0]!.inner[0], "select", "with", "values");
    return isList ? [{ subject, sign: "=", others: splitAt(first[0]!.inner, ",") }] : [];
  });
}

function correctComparison({ subject, sign, others }: Comparison, query: Query): Edit[] {
  const kind = kindOf(subject, query);
  if (!kind) return [];
  if (sign === "like") return requireIsoPattern(others[0]!, query);
  const edits: Edit[] = [];
  const periods = others.map((other) => {
    const isLiteral = other.every(({ kind }) =>
      kind === "text" || kind === "number" || kind === "link"
    ) &&
      other[0]!.kind !== "link" && !other.some((piece) => isLink(piece, "||"));
    if (!isLiteral) return readIndirect(other, sign, query);
    const literal = readLiteral(other, query);
    edits.push(...literal.edits);
    return literal.chars;
  });
  const [chars] = periods;
  const isOnePeriod = chars !== undefined && periods.every((each) => each === chars);
  if (!isOnePeriod || (kind === "day" && chars === DAY_CHARS) || sign === "<" || sign === ">=") {
    return edits;
  }
  // `<= '2025-01-31'` takes in all of that day, and `= '2025-01'` all of that month.
  const widening = sign === "<=" || sign === ">"
    ? wrap(others[0]!, "ltrim((", `) || '${PERIOD_END}', '${PERIOD_END}')`)
    : wrap(subject, "substr(", `, 1, ${chars})`);
  return [...edits, ...widening];
}

/** The length of the period that a name, a subquery or a formula stands for, if it may be one. */
function readIndirect(value: Piece[], sign: string, query: Query): number | undefined {
  const kind = kindOf(value, query);
  if (kind) return kind === "day" ? DAY_CHARS : undefined;
  const { sources } = query.trace(value, []);
  const texts = sources.filter(({ kind }) => kind === "text").map(({ key }) => key);
  const written = texts.find((text) => !/^\d{4}-\d\d-\d\d/.test(text) && readDate(text));
  if (written) {
    const typed = `'${written}'`;
    throw new UserError(`Write the date ${printable(typed)} as '${readIso(written, typed)}'.`);
  }
  // A moment loses nothing by being taken to its end.
  if (sign === "<=" || sign === ">") return Infinity;
  const isWhole = !query.outline.isFollowedBy(sources, "||") &&
    texts.every((text) => ISO_PERIOD.test(text) && text.length === texts[0]!.length);
  return isWhole ? texts[0]?.length : undefined;
}

/** A part of a date is text such as `01`, which equals neither 1 nor `'1'`. */
function correctPart({ subject, sign, others }: Comparison, query: Query): Edit[] {
  const [part, ...rest] = subject[0]!.kind === "name" && query.outline.resolve(subject[0]!)[0] ||
    subject;
  const [first = [], , length] = splitAt(part!.inner, ",");
  const isPart = isCall(part, "strftime") ||
    (isCall(part, "substr", "substring") && kindOf(first, query));
  if (!isPart || subject.length > 1 || rest.length > 0 || sign === "like") return [];
  const literals = others.flat();
  // Both ends of a BETWEEN come here, and adding nothing twice does no harm.
  if (literals.every(({ kind }) => kind === "number")) {
    return [{ start: subject[0]!.end, text: " + 0 " }];
  }
  const isOneDigit = /%[wuekl]/.test(first[0]?.key ?? "") || length?.[0]?.key === "1";
  if (isOneDigit || literals.length > others.length) return [];
  return literals.filter(({ kind, key }) => kind === "text" && /^[\d-]+$/.test(key))
    .map(({ start, end, key }) => ({ start, end, text: `'${key.replace(/\b\d\b/g, "0$&")}'` }));
}

/** Whether an expression is a date, and if so whether it may have a time of day. */
function kindOf(value: Piece[], query: Query): "day" | "moment" | undefined {
  if (value.length !== 1) return undefined;
  const { sources, calls, columns } = query.trace(value, KEEP_DATES);
  const isWorkedOut = query.outline.isFollowedBy(sources, "+", "-", "*", "/", "||");
  const areDates = calls.every((call) => isCall(call, "date", "datetime")) &&
    columns.every(({ type }) => type === "date");
  if (calls.length + columns.length === 0 || !areDates || isWorkedOut) return undefined;
  const hasTimes = calls.some((call) => isCall(call, "datetime")) ||
    columns.some((column) => column.hasTimes);
  return hasTimes ? "moment" : "day";
}

/** What makes a literal ISO text, and its length if it is a whole day, month or year. */
function readLiteral(pieces: Piece[], query: Query): { edits: Edit[]; chars?: number } {
  const [{ kind, key, start }] = pieces as [Piece];
  const typed = query.outline.textOf(pieces);
  const written = kind === "text" ? key.trim() : typed.replaceAll(" ", "");
  if (!/\d/.test(written)) return { edits: [] };
  const iso = ISO_PERIOD.test(written) ? written : readIso(written, typed);
  const edits = [{ start, end: pieces.at(-1)!.end, text: `'${iso}'` }];
  return { edits, chars: /\d:\d/.test(written) ? undefined : iso.length };
}

function readIso(written: string, typed: string): string {
  const dashed = written.replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, "$1-$2-$3");
  const { dayFirst, monthFirst } = readDate(dashed) ?? {};
  const readings = [...new Set([dayFirst, monthFirst])].filter((date) => date !== undefined);
  if (readings.length === 1) return readings[0]!;
  // Such as `2025-01-31 24:00` or `2025-13`, which mean no moment but do for a limit.
  if (readings.length === 0 && /^\d{4}-\d\d($|-\d\d)/.test(written)) return written;
  throw new UserError(
    readings.length === 0
      ? `The query compares a date with ${
        printable(typed)
      }, which is none. Write it as '2025-01-31'.`
      : `The date ${printable(typed)} has two readings. Write it as '${readings.join("' or '")}'.`,
  );
}

function requireIsoPattern([pattern]: Piece[], query: Query): Edit[] {
  if (pattern!.kind !== "text" || !/[/.a-z]/i.test(pattern!.key)) return [];
  throw new UserError(
    `No date is like ${printable(query.outline.textOf([pattern!]))}, since dates are ISO text. ` +
      "Write it as '2025-01-%', or use strftime.",
  );
}
