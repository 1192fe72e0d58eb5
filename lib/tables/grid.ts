/** A sheet or a text file as rows of cells, with nothing yet known of where its table is. */

import type { ColumnTest } from "../formats/table.ts";
import type { Note } from "./note.ts";

/** A number is one that the file stores as such. */
export type GridCell = string | number | Measure | undefined;

/** A stored number whose format says what it measures. */
export interface Measure {
  value: number;
  /** A currency, `%` or `HOURS`. It may end in the mark `Dr` or `Cr`. */
  unit: string;
  text: string;
}

export interface GridRow {
  /** From 1, as a spreadsheet shows it. */
  number: number;
  /** With no holes. */
  cells: GridCell[];
}

export interface Grid {
  /** Absent for a text file. */
  sheet?: string;
  isHidden?: boolean;
  /** It is not the main table, unless it is asked for by name. */
  isMinor?: boolean;
  findHiddenColumns?(): ColumnTest;
  /** What separates a text file's cells. */
  separator?: string;
  /** What a reader of the table should know, such as `3 hidden rows are included`. */
  remarks: Note[];
  /** It can be gone through once. */
  batches: AsyncIterable<GridRow[]> | Iterable<GridRow[]>;
}
