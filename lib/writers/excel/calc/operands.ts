/** What formulas work on, and Excel's rules for taking one kind of value as another. */
import type { Range } from "../precedents.ts";
import { CellError, toDigits, type Value } from "../value.ts";

/** Thrown where the result is not certain to be Excel's. Its message follows "since". */
export class Unknown extends Error {}

export const WRONG_TYPE: CellError = new CellError("#VALUE!");
export const NOT_FOUND: CellError = new CellError("#N/A");
export const BY_ZERO: CellError = new CellError("#DIV/0!");
export const BAD_NUMBER: CellError = new CellError("#NUM!");
export const BAD_REFERENCE: CellError = new CellError("#REF!");

/** An array, or the cells of a range. */
export class Grid {
  /** `load` gives the values row by row. Of a very tall range it leaves out the empty end. */
  constructor(
    readonly height: number,
    readonly width: number,
    private load: () => Value[],
    readonly range?: Range,
  ) {}

  get size(): number {
    return this.height * this.width;
  }

  get values(): Value[] {
    return this.load();
  }

  /** For a use in which the empty cells count too. */
  get allValues(): Value[] {
    const { values } = this;
    if (values.length < this.size) throw new Unknown("it works on every cell of a whole column");
    return values;
  }
}

/** A list of grids is one range on a run of sheets. */
export type Operand = Value | Grid | Grid[];

export function toGrid(operand: Operand): Grid {
  if (Array.isArray(operand)) throw new Unknown("it uses a run of sheets in that way");
  if (operand instanceof CellError) throw operand;
  return operand instanceof Grid ? operand : new Grid(1, 1, () => [operand]);
}

/** Gives the error that a step throws as its value. */
export function catchError<T>(step: () => T): T | CellError {
  try {
    return step();
  } catch (error) {
    if (error instanceof CellError) return error;
    throw error;
  }
}

export function toNumber(value: Value): number {
  if (value instanceof CellError) throw value;
  if (typeof value !== "string") return Number(value);
  if (/^ *-?\d{1,15} *$/.test(value)) return Number(value);
  if (!/\d/.test(value)) throw WRONG_TYPE;
  throw regional();
}

export function toText(value: Value): string {
  if (value instanceof CellError) throw value;
  if (typeof value === "boolean") throw regional();
  if (typeof value !== "number") return value ?? "";
  const isPlain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e15);
  if (!isPlain) throw regional();
  return String(toDigits(value));
}

export function toBoolean(value: Value): boolean {
  if (value instanceof CellError) throw value;
  if (typeof value === "string") throw regional();
  return Boolean(value);
}

export function regional(): Unknown {
  return new Unknown("it turns text into a number or back, which depends on the region");
}

/** Of one type, and equal but for letter case and digits past the fifteenth. */
export function isEqual(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a === "string" && typeof b === "string") return a.toLowerCase() === b.toLowerCase();
  if (typeof a !== "number" || typeof b !== "number") return false;
  return Math.abs(a - b) < Math.abs(a) * 1e-14 && toDigits(a) === toDigits(b);
}

const TYPE_ORDER = ["number", "string", "boolean"];
let collator: Intl.Collator | undefined;

/** Negative if `a` comes first. An empty cell is the other's zero. */
export function compare(a: Value, b: Value): number {
  if (a instanceof CellError) throw a;
  if (b instanceof CellError) throw b;
  const [left, right] = [a ?? zeroLike(b), b ?? zeroLike(a)];
  if (isEqual(left, right)) return 0;
  if (typeof left !== typeof right) {
    return TYPE_ORDER.indexOf(typeof left) - TYPE_ORDER.indexOf(typeof right);
  }
  if (typeof left !== "string") return Number(left) - Number(right);
  collator ??= new Intl.Collator("en");
  return collator.compare(left, String(right)) || 1;
}

function zeroLike(value: Value): string | number | boolean {
  return typeof value === "string" ? "" : typeof value === "boolean" ? false : 0;
}

export const COMPARISONS: Record<string, (order: number) => boolean> = {
  "=": (order) => order === 0,
  "<>": (order) => order !== 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};

/** A difference that is only the noise of binary arithmetic is zero, as in Excel. */
export function add(a: number, b: number): number {
  return isEqual(a, -b) ? 0 : a + b;
}

/** Neumaier's sum, whose error does not grow with the count. */
export function sum(numbers: number[]): number {
  let [total, lost] = [0, 0];
  for (const number of numbers) {
    const next = add(total, number);
    if (next === 0) lost = 0;
    else if (Math.abs(total) >= Math.abs(number)) lost += total - next + number;
    else lost += number - next + total;
    total = next;
  }
  return total + lost;
}

export function divide(a: number, b: number): number {
  if (b === 0) throw BY_ZERO;
  return a / b;
}

export function power(base: number, exponent: number): number {
  const isDisputed = (base === 0 && exponent <= 0) || (base < 0 && !Number.isInteger(exponent));
  if (isDisputed) throw new Unknown("programs disagree on that power");
  return base ** exponent;
}
