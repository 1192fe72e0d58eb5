/** A table as a sheet to write, with the titles, totals and notes around it. */
import { type ColumnTest, HOURS } from "../formats/table.ts";
import type { Figure } from "../writers/sheets/figure.ts";
import type { Sheet, SheetCell } from "../writers/sheets/sheet.ts";
import type { ParsedCell } from "./cells/parsed_cell.ts";
import { type Column, readValue } from "./finding/columns.ts";
import type { ParsedRow } from "./finding/layout.ts";
import { LOOKALIKE } from "./finding/tally.ts";
import type { TypedTable } from "./typed_rows.ts";
import { namesMoney } from "./vocabulary.ts";

const MAX_PLACES = 15;

type Layout = Omit<Sheet, "name">;

/** A country's prefix, or a number without one. */
const TELEPHONE = /^\+|^\d{3} \d{3} \d{3}$/;
const LOCAL_TELEPHONE = /^\d{3}([ .]?)\d{3}\1\d{3}$/;
/** A grade or a flat, which would be read as negative. */
const MARKED_LABEL = /^(\d{1,2}-|\(\d{1,2}\))$/;

interface Line {
  number: number;
  role: "header" | "repeated header" | "data" | "other";
  cells: SheetCell[];
}

/** Text that someone typed. Each cell keeps its place, and none loses a letter or a sign. */
export function layOutTyped(table: TypedTable): Layout {
  const rows: SheetCell[][] = [];
  const keepsText = (column: Column): boolean =>
    wouldChange(column, table) || holdsLabels(column, table);
  for (const { number, cells } of linesOf(table, keepsText)) rows[number - 1] = cells;
  const header = table.header && table.header.number - 1;
  return { rows: Array.from(rows, (row) => row ?? []), header };
}

/** A file's table, without its empty and hidden columns, its empty rows and its repeated headers. */
export function layOutConverted(table: TypedTable, isHidden?: ColumnTest): Layout {
  const all = linesOf(table, (column) => holdsLabels(column, table));
  const lines = all.filter(({ role }, at) =>
    role !== "repeated header" || all[at - 1]?.role !== "data"
  );
  const filled = new Set<number>();
  for (const { cells } of lines) cells.forEach((cell, index) => cell !== null && filled.add(index));
  const shown = [...filled].filter((index) => !isHidden?.(index)).sort((a, b) => a - b);
  const rows: SheetCell[][] = [];
  let header: number | undefined;
  for (const [at, { number, role, cells }] of lines.entries()) {
    const above = lines[at - 1];
    // An empty row is what sets a title or a footer off from the table.
    const isSetOff = above && number > above.number + 1 && [role, above.role].includes("other");
    if (isSetOff) rows.push(shown.map(() => null));
    if (role === "header") header = rows.length;
    rows.push(shown.map((index) => cells[index] ?? null));
  }
  return { rows, header };
}

/** Whether values would lose a letter or a sign, or make two different cells one. */
function wouldChange({ index, name, type }: Column, { kept }: TypedTable): boolean {
  if (type === "text") return false;
  const values = kept.flatMap(({ entries }) => entries[index]?.isValue ? [entries[index]] : []);
  const hasMarks = values.some(({ kind, text, unit, side }) =>
    side !== undefined || (kind === "date" ? unit !== undefined : LOOKALIKE.test(text))
  );
  if (hasMarks || type === "date") return hasMarks;
  const texts = new Set(values.map(({ text }) => text));
  if (namesMoney(name) || values.some(({ text, unit }) => unit || text[0] === "-")) return false;
  return texts.values().some((text) =>
    (type === "integer" && TELEPHONE.test(text)) || (/[.,]/.test(text) && texts.has(`${text}0`))
  );
}

/** Whether what reads as whole numbers is telephones, grades or flats. */
function holdsLabels({ index, name, type }: Column, { kept }: TypedTable): boolean {
  if (type === "text" || type === "date" || namesMoney(name)) return false;
  const texts = kept.flatMap(({ entries }) => entries[index]?.text || []);
  const areTelephones = texts.every((text) => LOCAL_TELEPHONE.test(text));
  if (areTelephones) return texts.some((text) => /\D/.test(text));
  return texts.some((text) => MARKED_LABEL.test(text)) && texts.every((text) => text.length <= 4);
}

function linesOf(
  { header, kept, setAside, columns }: TypedTable,
  keepsText: (column: Column) => boolean,
): Line[] {
  const byIndex = new Map(columns.map((column): [number, Column] => {
    return [column.index, keepsText(column) ? { ...column, type: "text" } : column];
  }));
  const line = (
    { number, entries }: ParsedRow,
    role: Line["role"],
    read: typeof dataCell,
  ): Line => {
    return { number, role, cells: entries.map((entry, index) => read(entry, byIndex.get(index))) };
  };
  const lines = kept.map((row) => line(row, "data", dataCell));
  if (header) lines.push(line(header, "header", textCell));
  for (const { row, reason } of setAside) {
    if (reason === "repeated header") lines.push(line(row, reason, textCell));
    else lines.push(line(row, "other", reason === "total or balance" ? dataCell : outsideCell));
  }
  return lines.sort((a, b) => a.number - b.number);
}

function textCell({ text }: ParsedCell): SheetCell {
  return text || null;
}

/** A cell that is not of its column's type keeps its text. */
function dataCell(entry: ParsedCell, column?: Column): SheetCell {
  const value = column && entry.kind !== "code" ? readValue(entry, column) : undefined;
  return typeof value === "number" ? figureFrom(value, entry) : value ?? textCell(entry);
}

/** No column tells how to read a title's cell, so it is a number only if it can be nothing else. */
function outsideCell(entry: ParsedCell): SheetCell {
  const { kind, text, usual, other, unit, side } = entry;
  const hasOneReading = usual === undefined || other === undefined || usual === other;
  const isAmount = unit !== undefined || text === String(usual) || /[.,]\d\d\)?$/.test(text);
  if (kind !== "number" || !hasOneReading || !isAmount || side) return textCell(entry);
  return figureFrom(Number(usual ?? other), entry);
}

/** A cell's value as the cell has it. A bare number says it all where nothing more was written. */
function figureFrom(value: number, { text, unit }: ParsedCell): Figure | number {
  if (unit === HOURS) return { value, places: 0, unit };
  const hasPlus = text.startsWith("+");
  const [digits = ""] = /[.,]?\d(?:[\d.,'’\s]*\d)?/.exec(text) ?? [];
  const size = Math.abs(unit === "%" ? value * 100 : value);
  // `1.900` has two readings, and only the value tells which was taken.
  const last = /[.,](\d+)$/.exec(digits)?.[1] ?? "";
  const isThousands = last.length === 3 && size > Number(digits.replace(/\D/g, "")) / 10;
  const places = isThousands ? 0 : Math.min(last.length, MAX_PLACES);
  const isGrouped = isThousands || /\d\D\d{3}\D\d/.test(digits) || /['’\s]/.test(digits);
  if (!unit && (/\de/i.test(text) || !(hasPlus || isGrouped || places > 0))) return value;
  const isUnitFirst = unit !== undefined && text.indexOf(unit) < text.indexOf(digits);
  return { value, places, isGrouped, hasPlus, unit, isUnitFirst };
}
