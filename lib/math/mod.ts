/** The calculator. Each function gives a reply that starts with the result. */
import { UserError } from "../base/errors.ts";
import { withTimeLimit } from "../base/time_limit.ts";
import { add, divide, multiply, power, subtract } from "./arithmetic.ts";
import { CURRENCY } from "./currency.ts";
import { parse, ZERO_TO_ZERO } from "./expression.ts";
import { Numerals } from "./numeral.ts";
import { withEnoughDigits } from "./precision.ts";
import { describeTerm } from "./term.ts";
import { describe, signOf, type Value } from "./value.ts";

export const MAX_EXPRESSION_CHARS = 100_000;
const TIME_LIMIT_MS = 2000;
const CURRENCY_SIGN = new RegExp(CURRENCY, "u");
const OPERATIONS = { add, subtract, multiply, divide, power };

export type Operation = keyof typeof OPERATIONS;

/** One operation on two numbers, each of which is taken as the digits that it is written with. */
export function operate(operation: Operation, a: number | string, b: number | string): string {
  return wordReply((notes) => {
    const numerals = new Numerals(notes);
    const [left, right] = [operandOf(a, numerals), operandOf(b, numerals)];
    return () => {
      if (operation === "power" && signOf(left()) === 0 && signOf(right()) === 0) {
        notes.add(ZERO_TO_ZERO);
      }
      return describe(OPERATIONS[operation](left(), right()));
    };
  });
}

/** The value of an expression. */
export function calculate(expression: string): string {
  if (expression.length > MAX_EXPRESSION_CHARS) {
    throw new UserError(
      `The expression is too long: the limit is ${MAX_EXPRESSION_CHARS} characters.`,
    );
  }
  return wordReply((notes) => {
    const formula = parse(expression, notes);
    return () => describeTerm(formula());
  });
}

function operandOf(operand: number | string, numerals: Numerals): () => Value {
  // A JSON number's point is never a thousands separator, and says nothing of the other operand's.
  if (typeof operand === "number") return new Numerals(new Set()).add(String(operand));
  const currency = CURRENCY_SIGN.exec(operand)?.[0];
  return numerals.add(currency ? operand.replace(currency, "") : operand, currency);
}

/** `prepare` reads the input, and gives the calculation, which may be run more than once. */
function wordReply(prepare: (notes: Set<string>) => () => string): string {
  const notes = new Set<string>();
  const tooLong = (): Error =>
    new UserError("The calculation takes too long. Use shorter numbers, or do it in parts.");
  const result = withTimeLimit(TIME_LIMIT_MS, tooLong, () => withEnoughDigits(prepare(notes)));
  return [result, ...Array.from(notes, (note) => `(${note})`)].join(" ");
}
