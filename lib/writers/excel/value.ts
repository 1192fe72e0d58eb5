/** What a cell holds. */

/** `#DIV/0!`. While a formula is worked out it is thrown. */
export class CellError {
  constructor(readonly code: string) {}
}

/** An empty cell is null, and a date is its number. */
export type Value = number | string | boolean | null | CellError;

/** The digits that Excel shows and compares. */
export const DIGITS = 15;

export function toDigits(number: number): number {
  return Number.isInteger(number) ? number : Number(number.toPrecision(DIGITS));
}

export function isSameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (typeof a === "number" && typeof b === "number") return a === b || toDigits(a) === toDigits(b);
  return a instanceof CellError && b instanceof CellError ? a.code === b.code : a === b;
}
