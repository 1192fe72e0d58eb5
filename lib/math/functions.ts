/** The functions and constants that an expression may name. */
import type { Decimal } from "decimal.js";
import { Fraction } from "fraction.js";
import { UserError } from "../base/errors.ts";
import {
  add,
  compare,
  divide,
  exactPower,
  multiply,
  power,
  subtract,
  withoutNoise,
} from "./arithmetic.ts";
import { Approximate, noteDelicate } from "./precision.ts";
import { approximately, checked, isExact, signOf, type Value } from "./value.ts";

export interface MathFunction {
  /** The fewest and the most arguments. */
  arity: [number, number];
  apply(values: [Value, ...Value[]]): Value;
}

const MAX_ANGLE = 1e20;
const MAX_PLACES = 1000;
const ONE = new Fraction(1);

export const pi = (): Value => Approximate.acos(-1);
const e = (): Value => Approximate.exp(1);

export const CONSTANTS: ReadonlyMap<string, () => Value> = new Map([["pi", pi], ["π", pi], [
  "e",
  e,
]]);

const unary = (apply: (value: Value) => Value): MathFunction => ({
  arity: [1, 1],
  apply: ([value]) => apply(value),
});
const ofList = (apply: MathFunction["apply"]): MathFunction => ({ arity: [1, Infinity], apply });
const sum = (values: Value[]): Value => values.reduce((total, value) => add(total, value));
const mean = (values: Value[]): Value => divide(sum(values), new Fraction(values.length));

export const FUNCTIONS: ReadonlyMap<string, MathFunction> = new Map(Object.entries<MathFunction>({
  sqrt: unary((value) => power(value, new Fraction(1, 2))),
  cbrt: unary((value) => power(value, new Fraction(1, 3))),
  abs: unary((value) => value.abs()),
  round: { arity: [1, 2], apply: ([value, places = new Fraction(0)]) => round(value, places) },
  floor: unary((value) => settled(value).floor()),
  ceil: unary((value) => settled(value).ceil()),
  mod: {
    arity: [2, 2],
    apply: ([a, b]) => subtract(a, multiply(b!, settled(divide(a, b!)).floor())),
  },
  min: ofList((values) => values.sort(compare)[0]),
  max: ofList((values) => values.sort(compare).at(-1)!),
  sum: ofList(sum),
  mean: ofList(mean),
  median: ofList((values) => {
    return mean(values.sort(compare).slice((values.length - 1) >> 1, (values.length >> 1) + 1));
  }),
  exp: unary((value) => power(e(), value)),
  ln: unary((value) => logarithm(value, e())),
  log: { arity: [1, 2], apply: ([value, base = new Fraction(10)]) => logarithm(value, base) },
  log10: unary((value) => logarithm(value, new Fraction(10))),
  log2: unary((value) => logarithm(value, new Fraction(2))),
  sin: unary((angle) => wave("sin", angle)),
  cos: unary((angle) => wave("cos", angle)),
  tan: unary(tangent),
  asin: unary((value) => angleOf("asin", value)),
  acos: unary((value) => angleOf("acos", value)),
  atan: unary((value) => angleOf("atan", value)),
}));

/** An approximate value without the last digits, which could tip it over a whole number. */
function settled(value: Value): Value {
  if (isExact(value)) return value;
  const rounded = approximately(value).toSignificantDigits(Approximate.precision - 10);
  if (rounded.decimalPlaces() <= 1) noteDelicate();
  return rounded;
}

/** Halves go away from zero, as in a spreadsheet. */
function round(value: Value, places: Value): Value {
  if (!isExact(places) || places.d !== 1n || places.n > MAX_PLACES) {
    throw new UserError(`round takes a whole number of decimal places, up to ${MAX_PLACES}.`);
  }
  const scale = power(new Fraction(10), places);
  const rounded = divide(settled(multiply(value.abs(), scale)).round(), scale);
  return signOf(value) < 0 ? rounded.neg() : rounded;
}

function logarithm(value: Value, base: Value): Value {
  if (signOf(value) <= 0 || signOf(base) <= 0 || compare(base, ONE) === 0) {
    throw new UserError(
      "The result is not a real number: a logarithm needs a positive number, and a positive " +
        "base other than 1.",
    );
  }
  if (isExact(value) && value.equals(1)) return new Fraction(0);
  [value, base].forEach(noteIfNearOne);
  const result = approximately(value).ln().div(approximately(base).ln());
  if (!isExact(value) || !isExact(base) || !result.isFinite()) return checked(result);
  const [top, bottom] = result.toFraction(1000).map((part) => BigInt(part.toFixed()));
  const guess = new Fraction(top!, bottom!);
  return exactPower(base, guess)?.equals(value) ? guess : result;
}

/** A logarithm or an arc cosine is all in the digits by which its argument misses 1. */
function noteIfNearOne(value: Value): void {
  if (approximately(value).sub(1).abs().lt(1e-20)) noteDelicate();
}

function wave(name: "sin" | "cos", angle: Value): Value {
  if (isExact(angle) && angle.n === 0n) return new Fraction(name === "sin" ? 0 : 1);
  const radians = approximately(angle);
  if (radians.abs().gt(MAX_ANGLE)) throw new UserError(`An angle cannot be over ${MAX_ANGLE}.`);
  return withoutNoise(radians[name](), radians);
}

function tangent(angle: Value): Value {
  const cosine = wave("cos", angle);
  if (signOf(cosine) === 0) throw new UserError("The tangent of a right angle is undefined.");
  return divide(wave("sin", angle), cosine);
}

function angleOf(name: "asin" | "acos" | "atan", value: Value): Value {
  if (name !== "atan") noteIfNearOne(value.abs());
  const angle: Decimal = approximately(value)[name]();
  if (angle.isNaN()) {
    throw new UserError(`The result is not a real number: ${name} takes a number from -1 to 1.`);
  }
  return angle.isZero() && isExact(value) ? new Fraction(0) : angle;
}
