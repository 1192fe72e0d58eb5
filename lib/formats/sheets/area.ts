/** A rectangle of cells. Rows and columns count from 0, and both ends are inside it. */
import { parseA1Range, type RangeA1 } from "@borgar/fx/xlsx";
import { cellAddress } from "../place.ts";

export const LAST_ROW = 1_048_575;
export const LAST_COLUMN = 16_383;

export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export function cellArea(row: number, column: number): Area {
  return { top: row, left: column, bottom: row, right: column };
}

export function rowsArea(top: number, count: number): Area {
  return { top, left: 0, bottom: top + count - 1, right: LAST_COLUMN };
}

/** Whole rows and columns get the sheet's edges. */
export function boundRange({ top, left, bottom, right }: RangeA1): Area {
  return {
    top: top ?? 0,
    left: left ?? 0,
    bottom: bottom ?? LAST_ROW,
    right: right ?? LAST_COLUMN,
  };
}

/** `B7`, `B2:D9` or `B:B`. */
export function parseArea(text: string | null | undefined): Area | undefined {
  const range = text ? parseA1Range(text.trim()) : undefined;
  return range ? boundRange(range) : undefined;
}

export function printArea(area: Area): string {
  const first = cellAddress(area.top, area.left);
  return isOneCell(area) ? first : `${first}:${cellAddress(area.bottom, area.right)}`;
}

export function isOneCell({ top, left, bottom, right }: Area): boolean {
  return top === bottom && left === right;
}

export function overlaps(a: Area, b: Area): boolean {
  return a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}

export function holds(area: Area, row: number, column: number): boolean {
  return area.top <= row && row <= area.bottom && area.left <= column && column <= area.right;
}
