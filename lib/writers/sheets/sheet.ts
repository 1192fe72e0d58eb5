import type { Figure } from "./figure.ts";

/** A date is ISO text. */
export type SheetCell = string | number | null | Figure;

/** A table that is ready to be written. */
export interface Sheet {
  name: string;
  rows: SheetCell[][];
  /** The index of the row that is the header, if one is. */
  header?: number;
}

export function isFilled(cell: SheetCell | undefined): boolean {
  return typeof cell === "string" ? cell.trim() !== "" : cell !== null && cell !== undefined;
}

/** The rows that are not empty, the header among them. */
export function countRows({ rows }: Sheet): number {
  return rows.filter((row) => row.some(isFilled)).length;
}
