/** The calculator. Each function gives a reply that starts with the number. */
import { UserError } from "../base/errors.ts";
import { TimeLimitError, withTimeLimit } from "../base/time_limit.ts";
import { add, divide, multiply, power, subtract } from "./arithmetic.ts";
import { evaluate, ZERO_TO_ZERO } from "./expression.ts";
import { parseNumeral } from "./numeral.ts";
import { Approximate, describe, signOf } from "./value.ts";

export const MAX_EXPRESSION_CHARS = 100_000;
const TIME_LIMIT_MS = 2000;
const OPERATIONS = { add, subtract, multiply, divide, power };

export type Operation = keyof typeof OPERATIONS;

/** One operation on two numbers, each of which is taken as the digits that it is written with. */
export function operate(operation: Operation, a: number | string, b: number | string): string {
  return quickly(() => {
    const [left, right] = [parseNumeral(String(a)), parseNumeral(String(b))];
    const reply = describe(OPERATIONS[operation](left, right));
    const isConvention = operation === "power" && signOf(left) === 0 && signOf(right) === 0;
    return isConvention ? `${reply} (${ZERO_TO_ZERO})` : reply;
  });
}

/** The value of an expression. */
export function calculate(expression: string): string {
  if (expression.length > MAX_EXPRESSION_CHARS) {
    throw new UserError(
      `The expression is too long: the limit is ${MAX_EXPRESSION_CHARS} characters.`,
    );
  }
  return quickly(() => {
    const { value, notes } = evaluate(expression);
    return [describe(value), ...notes.map((note) => `(${note})`)].join(" ");
  });
}

function quickly(work: () => string): string {
  const { precision, rounding } = Approximate;
  try {
    return withTimeLimit(TIME_LIMIT_MS, work);
  } catch (error) {
    // The library raises its own precision in the middle of a function.
    Approximate.set({ precision, rounding });
    if (!(error instanceof TimeLimitError)) throw error;
    throw new UserError("The calculation takes too long. Use shorter numbers, or do it in parts.");
  }
}
