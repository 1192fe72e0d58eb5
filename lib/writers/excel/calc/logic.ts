/** Conditions, and tests of what a value is. */
import { CellError, type Value } from "../value.ts";
import { type Call, type Definition, listOperands, MANY, ofValues } from "./call.ts";
import {
  Grid,
  isEqual,
  NOT_FOUND,
  type Operand,
  toBoolean,
  toNumber,
  WRONG_TYPE,
} from "./operands.ts";
import { gather } from "./totals.ts";

function choose(call: Call): Operand {
  const branch = (index: number): Operand => index < call.count ? call.operand(index) : false;
  const condition = call.spread([call.operand(0)], toBoolean);
  if (condition instanceof CellError) return condition;
  if (!(condition instanceof Grid)) return branch(condition ? 1 : 2);
  return call.spread(
    [condition, branch(1), branch(2)],
    (test, yes, no) => toBoolean(test) ? yes : no,
  );
}

function rescuing(isCaught: (value: Value) => boolean): Definition {
  return [2, 2, (call) => {
    const tried = call.spread([call.operand(0)], (value) => value);
    if (!(tried instanceof Grid)) return isCaught(tried as Value) ? call.operand(1) : tried;
    return call.spread([tried, call.operand(1)], (value, other) => isCaught(value) ? other : value);
  }];
}

function overTruths(combine: (truths: boolean[]) => boolean): Definition {
  return [1, MANY, (call) => {
    const values = gather(listOperands(call), toBoolean);
    const truths = values.filter((value) => value !== null && typeof value !== "string");
    if (truths.length === 0) throw WRONG_TYPE;
    return combine(truths.map(toBoolean));
  }];
}

/** The argument after the first of every second one that passes. */
function firstPassing(call: Call, from: number, passes: (value: Value) => boolean): Operand {
  let index = from;
  for (; index + 1 < call.count; index += 2) {
    if (passes(call.value(index))) return call.operand(index + 1);
  }
  return index < call.count ? call.operand(index) : NOT_FOUND;
}

const isError = (value: Value): boolean => value instanceof CellError;
const isNotFound = (value: Value): boolean =>
  value instanceof CellError && value.code === NOT_FOUND.code;

export const LOGIC: Record<string, Definition> = {
  IF: [2, 3, choose],
  IFERROR: rescuing(isError),
  IFNA: rescuing(isNotFound),
  IFS: [2, MANY, (call) => firstPassing(call, 0, toBoolean)],
  SWITCH: [3, MANY, (call) => firstPassing(call, 1, (value) => isEqual(value, call.value(0) ?? 0))],
  CHOOSE: [2, MANY, (call) => {
    const index = Math.trunc(toNumber(call.value(0)));
    return index >= 1 && index < call.count ? call.operand(index) : WRONG_TYPE;
  }],
  AND: overTruths((truths) => !truths.includes(false)),
  OR: overTruths((truths) => truths.includes(true)),
  NOT: ofValues(1, 1, (value) => !toBoolean(value)),
  TRUE: [0, 0, () => true],
  FALSE: [0, 0, () => false],
  NA: [0, 0, () => NOT_FOUND],
  ISBLANK: ofValues(1, 1, (value) => value === null),
  ISNUMBER: ofValues(1, 1, (value) => typeof value === "number"),
  ISTEXT: ofValues(1, 1, (value) => typeof value === "string"),
  ISERROR: ofValues(1, 1, isError),
  ISNA: ofValues(1, 1, isNotFound),
};
