import type { Decimal } from "decimal.js";
import { Fraction } from "fraction.js";
import { UserError } from "../base/errors.ts";
import { Approximate, noteDelicate } from "./precision.ts";
import {
  approximately,
  checked,
  isExact,
  MAX_DIGITS,
  signOf,
  tooLarge,
  type Value,
} from "./value.ts";

/** The last digits of an approximate value, which rounding errors may have reached. */
const NOISY_DIGITS = 8;
/** A larger exponent magnifies digits of the base that were rounded away. */
const MAX_MILD_EXPONENT = 1e9;
/** The last whose factorial has no more digits than a number may. */
const MAX_FACTORIAL = 3248n;

/** Zero, if `result` is too small to tell from the error in `input`. */
export function withoutNoise(result: Decimal, input: Decimal): Decimal {
  const noise = input.abs().mul(`1e${NOISY_DIGITS - Approximate.precision}`);
  if (result.abs().gte(noise)) return result;
  noteDelicate();
  return result.mul(0).abs();
}

export function add(a: Value, b: Value): Value {
  if (isExact(a) && isExact(b)) return checked(a.add(b));
  return checked(withoutNoise(approximately(a).add(approximately(b)), approximately(a)));
}

export function subtract(a: Value, b: Value): Value {
  return add(a, b.neg());
}

export function multiply(a: Value, b: Value): Value {
  if (isExact(a) && isExact(b)) return checked(a.mul(b));
  if ([a, b].some((value) => isExact(value) && value.n === 0n)) return new Fraction(0);
  return checked(approximately(a).mul(approximately(b)));
}

export function divide(a: Value, b: Value): Value {
  if (signOf(b) === 0) throw new UserError("Cannot divide by zero: division by zero is undefined.");
  return isExact(b) ? multiply(a, b.inverse()) : checked(approximately(a).div(b));
}

export function compare(a: Value, b: Value): number {
  return isExact(a) && isExact(b) ? a.compare(b) : approximately(a).cmp(approximately(b));
}

/** `base` to the power of `exponent`. Zero to the zero is one. */
export function power(base: Value, exponent: Value): Value {
  if (signOf(exponent) === 0) return new Fraction(1);
  if (signOf(base) === 0) {
    if (signOf(exponent) > 0) return base;
    throw new UserError("Cannot raise 0 to a negative power: that is a division by zero.");
  }
  if (signOf(base) < 0) return powerOfNegative(base, exponent);
  const exact = isExact(base) && isExact(exponent) && exactPower(base, exponent);
  if (exact) return checked(exact);
  if (approximately(exponent).abs().gt(MAX_MILD_EXPONENT)) noteDelicate();
  const result = approximately(base).pow(approximately(exponent));
  if (result.isZero()) throw new UserError("The result is too close to zero to print.");
  return checked(result);
}

export function factorial(value: Value): Value {
  if (!isExact(value) || value.d !== 1n || signOf(value) < 0) {
    throw new UserError("Only a whole number from 0 up has a factorial.");
  }
  if (value.n > MAX_FACTORIAL) throw tooLarge();
  let product = 1n;
  for (let factor = 2n; factor <= value.n; factor++) product *= factor;
  return new Fraction(product, 1n);
}

function powerOfNegative(base: Value, exponent: Value): Value {
  if (!isExact(exponent) || exponent.d % 2n === 0n) {
    throw new UserError(
      "The result is not a real number: a negative number has no even root, such as a square root.",
    );
  }
  const size = power(base.neg(), exponent);
  return exponent.n % 2n === 0n ? size : size.neg();
}

/** The power of a positive fraction, if it is a fraction and not too long to work out. */
export function exactPower(base: Fraction, exponent: Fraction): Fraction | undefined {
  if (base.n === base.d) return base;
  const [top, bottom] = [base.n, base.d].map((part) => wholeRoot(part, exponent.d));
  if (!top || !bottom) return undefined;
  const bits = (top > bottom ? top : bottom).toString(2).length - 1;
  if (bits * Number(exponent.n) * Math.log10(2) > MAX_DIGITS) return undefined;
  const [a, b] = [top ** exponent.n, bottom ** exponent.n];
  return exponent.s < 0n ? new Fraction(b, a) : new Fraction(a, b);
}

/** The whole number that gives `value` when raised to `degree`, by Newton's method. */
function wholeRoot(value: bigint, degree: bigint): bigint | undefined {
  if (degree === 1n || value === 1n) return value;
  const bits = BigInt(value.toString(2).length);
  if (degree >= bits) return undefined;
  for (let root = 1n << (bits / degree + 1n);;) {
    const next = ((degree - 1n) * root + value / root ** (degree - 1n)) / degree;
    if (next >= root) return root ** degree === value ? root : undefined;
    root = next;
  }
}
