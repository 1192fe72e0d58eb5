/** A table as a format gives it: rows of typed cells. */

export interface Table {
  kind: "table";
  /** Empty if it stands for all of its file. */
  name: string;
  isHidden: boolean;
  /** Another table of its file is the one that is meant, unless this one is named. */
  isMinor?: boolean;
  /** Some of it was recognised in a picture. */
  isRecognised?: boolean;
  /** It has a pivot table, whose figures are those of its last refresh. */
  hasPivot?: boolean;
  /** The lines near it that have an amount in line with its own, and were not taken for rows. */
  strays?: { page: number; text: string }[];
  /** It works once, and only until the next part is asked for. */
  rows: Iterable<Row>;
  /** The cells that are merged with those below them. */
  merges?: Merge[];
  /** Finds out which columns the sheet does not show. That may take another look at the file. */
  findHiddenColumns?(): ColumnTest;
  /** What to show of its formulas, by cell, once its rows have been read. */
  findFormulas?(): Record<string, string> | undefined;
}

/** The unit of a length of time. */
export const HOURS = "h:mm";

/** Columns count from 0. */
export type ColumnTest = (column: number) => boolean;

/** Rows and columns count from 0. */
export interface Merge {
  row: number;
  lastRow: number;
  column: number;
}

export interface Row {
  /** From 0. Empty rows are left out. */
  index: number;
  /** By column, with holes for the empty ones. */
  cells: (Cell | undefined)[];
  isHidden?: boolean;
}

export interface Cell {
  type: "text" | "number" | "date" | "time" | "boolean" | "error";
  /** Exact, whatever the cell's format: every digit of a number, and a date in ISO form. */
  value: string;
  /** How the sheet shows it, where that says more: `2.5%`. */
  shown?: string;
  /** What its format makes of a number: a currency as it is written there, or `%`. */
  unit?: string;
  /** A time that is a length of time, and not a time of day. */
  isDuration?: boolean;
  /** All of it is crossed out. Where only a part is, `value` has that between `~~`. */
  isStruck?: boolean;
  comment?: string;
}

/** A cell of a table that is only text, such as a web page's. */
export function textCell(text: string): Cell {
  const value = text.replace(/\s+/g, " ").trim();
  const struck = /^~~([^~]+)~~$/.exec(value)?.[1];
  return struck ? { type: "text", value: struck, isStruck: true } : { type: "text", value };
}

/** A document's tables as `table_1`, `table_2` and so on. The longest is the one that is meant. */
export function nameTables(
  tables: (Pick<Table, "merges" | "isRecognised" | "strays"> & { rows: Row[] })[],
): Table[] {
  const [longest] = tables.toSorted((a, b) => b.rows.length - a.rows.length);
  return tables.map((table, index) => {
    const name = `table_${index + 1}`;
    return { ...table, kind: "table", name, isHidden: false, isMinor: table !== longest };
  });
}
