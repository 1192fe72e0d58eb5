import type { Value } from "../tables/columns.ts";

/** A table that is ready to be written. A date is ISO text. */
export interface Sheet {
  name: string;
  rows: Value[][];
  /** The index of the row that is the header, if one is. */
  header?: number;
  /** The columns whose fractions were written as percentages. */
  percentages?: number[];
}
