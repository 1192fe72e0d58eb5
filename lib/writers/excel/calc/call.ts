/** What a function is given. */
import type { Range } from "../precedents.ts";
import type { Site } from "../sheet.ts";
import type { Value } from "../value.ts";
import type { Workbook } from "../workbook.ts";
import type { Grid, Operand } from "./operands.ts";

/** An argument is worked out when it is asked for, so that `IF` takes only one branch. */
export interface Call {
  book: Workbook;
  site: Site;
  /** Ranges are taken whole, as in an array formula. */
  isArray: boolean;
  count: number;
  /** Whether an argument is there, and not left empty. */
  has(index: number): boolean;
  operand(index: number): Operand;
  /** As it would be in an array formula. */
  array(index: number): Operand;
  /** One value, which is not an error. */
  value(index: number): Value;
  /** Applies a function of single values to some operands, cell by cell if this is an array formula. */
  spread(operands: Operand[], apply: (...values: Value[]) => Value): Operand;
  open(range: Range): Grid;
}

/** A function, with the fewest and the most arguments that it takes. */
export type Definition = [fewest: number, most: number, apply: (call: Call) => Operand];

export const MANY = 255;

export function listOperands(call: Call, from = 0): Operand[] {
  return Array.from({ length: call.count - from }, (_, index) => call.operand(from + index));
}

/** A function of single values. An argument that is not given is undefined. */
export function ofValues(
  fewest: number,
  most: number,
  apply: (...values: Value[]) => Value,
): Definition {
  return [fewest, most, (call) => call.spread(listOperands(call), apply)];
}
