import type { Value } from "../tables/columns.ts";
import type { Figure } from "./figure.ts";

/** A date is ISO text. */
export type SheetCell = Value | Figure;

/** A table that is ready to be written. */
export interface Sheet {
  name: string;
  rows: SheetCell[][];
  /** The index of the row that is the header, if one is. */
  header?: number;
}

/** `notes` say whatever was assumed or left out. */
export interface Reading {
  sheets: Sheet[];
  notes: string[];
}

export function isFilled(cell: SheetCell | undefined): boolean {
  return typeof cell === "string" ? cell.trim() !== "" : cell !== null && cell !== undefined;
}

/** The rows that are not empty, the header among them. */
export function countRows({ rows }: Sheet): number {
  return rows.filter((row) => row.some(isFilled)).length;
}
