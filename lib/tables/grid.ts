/** A sheet or a text file as rows of cells, with nothing yet known of where its table is. */

/** A number is one that the file stores as such. */
export type GridCell = string | number | undefined;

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
  /** What separates a text file's cells. */
  separator?: string;
  /** What a reader of the table should know, such as `3 hidden rows are included`. */
  remarks: string[];
  /** It can be gone through once. */
  batches: AsyncIterable<GridRow[]> | Iterable<GridRow[]>;
}
