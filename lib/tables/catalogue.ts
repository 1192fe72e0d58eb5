/** What is known of the tables in a database, apart from their rows. */
import type { Reason } from "./finding/body.ts";
import type { NamedColumn } from "./loading/stored_table.ts";
import type { Note } from "./note.ts";

export const MAIN_TABLE = "t";
/** The table that lists every row and cell that was left out. */
export const SET_ASIDE_TABLE = "set_aside";

/** Some rows that were set aside, or some cells of one column that were left empty. */
export interface Omission {
  reason: Reason | "also in another file" | "not a number" | "not a date";
  column?: string;
  count: number;
  first: { file: string; row: number; text: string }[];
}

/** A column whose cells could be read in two ways, and how one of them was. */
export interface Assumption {
  column: string;
  text: string;
  value: string | number;
  /** The convention that gives the other reading. */
  otherwise: "point" | "comma" | "dmy" | "mdy";
}

export interface TableInfo {
  /** What a query may call it. */
  names: string[];
  storedAs: string;
  /** The sheets that it was read from. */
  sheets: string[];
  columns: NamedColumn[];
  rows: number;
  /** In its first file. */
  headerRow?: number;
  omissions: Omission[];
  assumptions: Assumption[];
  notes: Note[];
}
