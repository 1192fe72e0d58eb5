/** A table as a sheet to write, with the titles, totals and notes around it. */
import { deserialize, serialize } from "node:v8";
import { type ColumnTest, HOURS } from "../formats/table.ts";
import type { Interruptible } from "../fs/source.ts";
import type { Figure } from "../writers/sheets/figure.ts";
import type { Sheet, SheetCell } from "../writers/sheets/sheet.ts";
import type { ParsedCell } from "./cells/parsed_cell.ts";
import { type Column, type Conventions, readValue } from "./finding/columns.ts";
import type { ParsedRow } from "./finding/layout.ts";
import { LOOKALIKE } from "./finding/tally.ts";
import type { Grid, GridRow } from "./grid.ts";
import { typedRows, type TypedTable } from "./typed_rows.ts";
import { namesMoney } from "./vocabulary.ts";

const MAX_PLACES = 15;
const LABEL_CHARS = 4;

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
  const seen = new SeenTexts();
  seen.add(table.kept);
  const keepsText = (column: Column): boolean =>
    wouldChange(column, table) || holdsLabels(column, seen);
  const { readData, others } = prepareLines(table, keepsText);
  for (const { number, cells } of [...table.kept.map(readData), ...others]) {
    rows[number - 1] = cells;
  }
  const header = table.header && table.header.number - 1;
  return { rows: Array.from(rows, (row) => row ?? []), header };
}

/**
 * A file's table, without its empty and hidden columns, its empty rows and its repeated headers. The
 * grid is kept packed and gone through twice, since its parsed rows would take ten times the room.
 */
export async function layOutConverted(
  grid: Grid,
  conventions: Conventions,
  work: Interruptible,
): Promise<{ table: TypedTable; layout: Layout; isHidden?: ColumnTest } | undefined> {
  const packed: Uint8Array[] = [];
  async function* pack(): AsyncGenerator<GridRow[]> {
    for await (const batch of grid.batches) {
      packed.push(serialize(batch));
      yield batch;
    }
  }
  const seen = new SeenTexts();
  const table = await typedRows({ ...grid, batches: pack() }, conventions, {
    work,
    take: (rows) => seen.add(rows),
  });
  if (!table) return undefined;

  const { readData, others } = prepareLines(table, (column) => holdsLabels(column, seen));
  const filled = new Set(seen.byColumn.keys());
  for (const { cells } of others) {
    cells.forEach((cell, index) => cell !== null && filled.add(index));
  }
  const isHidden = grid.findHiddenColumns?.();
  const sheet = new SheetBuilder(
    [...filled].filter((index) => !isHidden?.(index)).sort((a, b) => a - b),
  );
  others.sort((a, b) => b.number - a.number);
  const take = (rows: ParsedRow[]): void => {
    for (const row of rows) {
      while (others.length > 0 && others.at(-1)!.number < row.number) sheet.add(others.pop()!);
      sheet.add(readData(row));
    }
  };
  await typedRows(
    { ...grid, batches: packed.values().map((bytes) => deserialize(bytes)) },
    conventions,
    { work, take },
  );
  for (const line of others.reverse()) sheet.add(line);
  return { table, layout: { rows: sheet.rows, header: sheet.header }, isHidden };
}

class SheetBuilder {
  readonly rows: SheetCell[][] = [];
  header?: number;
  #above?: Line;
  #lastRole?: Line["role"];

  constructor(private columns: number[]) {}

  add(line: Line): void {
    const { number, role, cells } = line;
    const isDropped = role === "repeated header" && this.#lastRole === "data";
    this.#lastRole = role;
    if (isDropped) return;
    const above = this.#above;
    // An empty row is what sets a title or a footer off from the table.
    const isSetOff = above && number > above.number + 1 && [role, above.role].includes("other");
    if (isSetOff) this.rows.push(this.columns.map(() => null));
    if (role === "header") this.header = this.rows.length;
    this.rows.push(this.columns.map((index) => cells[index] ?? null));
    this.#above = line;
  }
}

class SeenTexts {
  /** For each column that holds anything, its texts, or `null` once one can be no label. */
  readonly byColumn = new Map<number, Set<string> | null>();

  add(rows: ParsedRow[]): void {
    for (const { entries } of rows) {
      for (const [index, { text }] of entries.entries()) {
        const texts = this.byColumn.get(index);
        if (text === "" || texts === null) continue;
        const mayBeLabel = text.length <= LABEL_CHARS || LOCAL_TELEPHONE.test(text);
        this.byColumn.set(index, mayBeLabel ? (texts ?? new Set<string>()).add(text) : null);
      }
    }
  }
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
function holdsLabels({ index, name, type }: Column, { byColumn }: SeenTexts): boolean {
  if (type === "text" || type === "date" || namesMoney(name)) return false;
  const texts = [...byColumn.get(index) ?? []];
  const areTelephones = texts.every((text) => LOCAL_TELEPHONE.test(text));
  if (areTelephones) return texts.some((text) => /\D/.test(text));
  return texts.some((text) => MARKED_LABEL.test(text)) &&
    texts.every((text) => text.length <= LABEL_CHARS);
}

/** How to read a row of data, and the lines that are none. */
function prepareLines(
  { header, setAside, columns }: TypedTable,
  keepsText: (column: Column) => boolean,
): { readData(row: ParsedRow): Line; others: Line[] } {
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
  const others = setAside.map(({ row, reason }) =>
    reason === "repeated header"
      ? line(row, reason, textCell)
      : line(row, "other", reason === "total or balance" ? dataCell : outsideCell)
  );
  if (header) others.push(line(header, "header", textCell));
  return { readData: (row) => line(row, "data", dataCell), others };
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
