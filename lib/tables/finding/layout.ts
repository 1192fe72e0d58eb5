/** Finds where the table starts among a grid's first rows: the start that explains the most cells. */
import type { Kind, ParsedCell } from "../cells/parsed_cell.ts";
import { folded, isHeading } from "../vocabulary.ts";
import { readLabel } from "./labels.ts";

/**
 * A class and not a literal. The first rows live long, and V8 would then put all that the same
 * literal makes among its old objects, which makes loading a third slower.
 */
export class ParsedRow {
  constructor(readonly number: number, readonly entries: ParsedCell[]) {}
}

export interface Layout {
  header?: ParsedRow;
  /** The number of the first row that may hold data. */
  firstRow: number;
  /** What each column mostly holds. A code counts as a number. */
  kinds: (Kind | undefined)[];
}

/** A table starts within this many rows that are not empty. */
const STARTS_TRIED = 100;
/** The rows after a start that show what its columns hold. */
const OPENING_ROWS = 12;
/** A start with no header loses to a header that names most of the same columns. */
const UNNAMED_WEIGHT = 0.6;
/** Dated rows are transactions, and outweigh a longer summary. */
const DATED_WEIGHT = 4;
const WORDS_WEIGHT = 0.5;

/** `headerRow` is the user's own choice, with 0 for none. No row is empty. */
export function findLayout(rows: ParsedRow[], headerRow?: number): Layout {
  if (headerRow !== undefined) {
    const header = rows.find(({ number }) => number === headerRow);
    const kinds = voteOnKinds(rows.filter(({ number }) => number > headerRow));
    return { header, firstRow: headerRow + 1, kinds };
  }
  let best = { score: 0, header: rows[0], body: rows.slice(1) };
  for (const [index, row] of rows.slice(0, STARTS_TRIED).entries()) {
    const header = mayBeHeader(row, rows[index + 1]) ? row : undefined;
    const body = rows.slice(header ? index + 1 : index);
    const score = scoreHeader(header, body);
    if (score > best.score) best = { score, header, body };
  }
  const opening = voteOnKinds(openingOf(best.header, best.body));
  // A short account may come before the long one, under the same header.
  const header = best.header && rows.find((row) => isAlike(row, best.header!));
  const body = header ? rows.slice(rows.indexOf(header) + 1) : best.body;
  const kinds = voteOnKinds(body.filter((row) => fits(row, opening)));
  return { header, firstRow: header ? header.number + 1 : body[0]?.number ?? 1, kinds };
}

export function listFilled({ entries }: ParsedRow): ParsedCell[] {
  return entries.filter(({ kind }) => kind !== "blank");
}

export function headingsIn({ entries }: ParsedRow): number {
  return entries.filter(({ kind, text }) => kind === "text" && isHeading(text)).length;
}

/** Whether no cell is at odds with what its column holds. */
export function fits({ entries }: ParsedRow, kinds: Layout["kinds"]): boolean {
  return entries.every((entry, column) => {
    const [kind, wanted] = [broadKind(entry), kinds[column]];
    return kind === "blank" || !wanted || kind === wanted || (wanted === "text" && kind !== "date");
  });
}

function isAlike(a: ParsedRow, b: ParsedRow): boolean {
  const keyOf = ({ entries }: ParsedRow): string =>
    entries.map(({ text }) => folded(text)).join("\n").trimEnd();
  return keyOf(a) === keyOf(b);
}

function scoreHeader(header: ParsedRow | undefined, body: ParsedRow[]): number {
  const kinds = voteOnKinds(openingOf(header, body));
  if (kinds.length === 0 || (!header && !fits(body[0]!, kinds))) return 0;
  const lastNamed = header?.entries.findLastIndex(({ kind }) => kind !== "blank") ?? 0;
  const weightOf = (column: number): number => {
    if (!header) return UNNAMED_WEIGHT;
    if (column > lastNamed) return 0;
    return header.entries[column]!.kind === "blank" ? 0.5 : 1;
  };
  const hasValues = kinds.includes("number") || kinds.includes("date");
  let cells = 0;
  for (const row of body) {
    if (!fits(row, kinds) || (hasValues && !hasValueUnder(row, kinds))) continue;
    row.entries.forEach(({ kind }, column) => {
      // The first rows may all be credits, and leave the column of debits empty.
      if (kind !== "blank" && (kinds[column] || weightOf(column) === 1)) cells += weightOf(column);
    });
  }
  if (!header && hasValues && !hasValueUnder(body[0]!, kinds)) return 0;
  const isDated = kinds.includes("date") && kinds.includes("number");
  return cells * (isDated ? DATED_WEIGHT : hasValues ? 1 : WORDS_WEIGHT);
}

function hasValueUnder({ entries }: ParsedRow, kinds: Layout["kinds"]): boolean {
  return entries.some((entry, column) =>
    entry.kind !== "text" && broadKind(entry) === kinds[column]
  );
}

/** The first rows of a body, up to its total or to one that makes a better header. */
function openingOf(header: ParsedRow | undefined, body: ParsedRow[]): ParsedRow[] {
  const opening = body.slice(0, OPENING_ROWS);
  const end = opening.findIndex((row, index) => {
    if (isClosing(row) && opening.slice(0, index).some(hasDate)) return true;
    if (!mayBeHeader(row, body[index + 1])) return false;
    if (!header) return listFilled(row).length > 1;
    const isSetOff = row.number > (body[index - 1] ?? header).number + 1;
    const wider = listFilled(row).length - listFilled(header).length;
    const better = headingsIn(row) - headingsIn(header);
    const hasValuesAbove = opening.slice(0, index).some(hasValues);
    if (hasValuesAbove && wider >= 0 && (isSetOff || headingsIn(row) > 1)) return true;
    if (wider > 0) return better >= 0;
    return wider === 0 && (better > 0 || (better === 0 && isSetOff && hasValues(body[index + 1])));
  });
  return end < 0 ? opening : opening.slice(0, end);
}

function isClosing(row: ParsedRow): boolean {
  return !hasDate(row) && readLabel(listFilled(row)[0]!.text) !== undefined;
}

function hasDate({ entries }: ParsedRow): boolean {
  return entries.some(({ kind }) => kind === "date");
}

function hasValues(row?: ParsedRow): boolean {
  return row?.entries.some(({ isValue }) => isValue) ?? false;
}

/** A row of words, or of words and then periods: years, months' numbers, or dates above amounts. */
function mayBeHeader(row: ParsedRow, next?: ParsedRow): boolean {
  const values = row.entries.filter(({ kind, isValue }) => isValue || kind === "code");
  if (values.length === 0) return true;
  if (row.entries[0]!.isValue) return false;
  const isAboveAmounts = row.entries.every(({ kind }, column) =>
    kind !== "date" || next?.entries[column]?.kind === "number"
  );
  if (values.every(({ kind }) => kind === "date")) return values.length > 1 && isAboveAmounts;
  const numbers = values.map(({ text }) => Number(text));
  const isRun = numbers.every((value, index) =>
    index === 0 || Math.abs(value - numbers[index - 1]!) === 1
  );
  const areYears = numbers.every((value) =>
    Number.isInteger(value) && value > 1900 && value < 2100
  );
  if (areYears) return (isRun && numbers.length > 1) || headingsIn(row) > 0;
  return isRun && numbers[0] === 1 && numbers.length >= 6;
}

/** The commonest kind in each column. A value wins a tie with words. */
function voteOnKinds(rows: ParsedRow[]): Layout["kinds"] {
  const isWide = rows.some((row) => listFilled(row).length > 1);
  const votes: Record<"date" | "number" | "text", number>[] = [];
  for (const row of rows) {
    // A lone cell is a title or a note.
    if (isWide && listFilled(row).length === 1) continue;
    row.entries.forEach((entry, column) => {
      const kind = broadKind(entry);
      if (kind !== "blank") (votes[column] ??= { date: 0, number: 0, text: 0 })[kind]++;
    });
  }
  return Array.from(votes, (vote) => {
    const kinds = ["date", "number", "text"] as const;
    return vote && kinds.reduce((best, kind) => vote[kind] > vote[best] ? kind : best);
  });
}

function broadKind({ kind }: ParsedCell): Exclude<Kind, "code"> {
  return kind === "code" ? "number" : kind;
}
