/** A number is a fraction for as long as it can be, and a long decimal once it cannot. */
import { Decimal } from "decimal.js";
import { Fraction } from "fraction.js";
import { UserError } from "../base/errors.ts";
import { Approximate, noteRounding, SHOWN_DIGITS } from "./precision.ts";

/** The most digits that a number may have, before or after its point. */
export const MAX_DIGITS = 10_000;

export type Value = Fraction | Decimal;

let ceiling: bigint | undefined;

export function isExact(value: Value): value is Fraction {
  return value instanceof Fraction;
}

export function approximately(value: Value): Decimal {
  if (!isExact(value)) {
    noteRounding(value.e);
    return value;
  }
  const [top, bottom] = [`${value.s * value.n}`, `${value.d}`];
  noteRounding(Math.max(top.length, bottom.length));
  return new Approximate(top).div(bottom);
}

export function signOf(value: Value): number {
  return isExact(value) ? (value.n === 0n ? 0 : Number(value.s)) : value.cmp(0);
}

export function tooLarge(): UserError {
  return new UserError(
    `The result is too large to print: it has over ${MAX_DIGITS} digits. Use smaller numbers.`,
  );
}

/** A result that is fit to go on with. A fraction that has grown too long becomes approximate. */
export function checked(value: Value): Value {
  ceiling ??= 10n ** BigInt(MAX_DIGITS);
  if (isExact(value) && value.n < ceiling && value.d <= ceiling) return value;
  const decimal = approximately(value);
  if (!decimal.isFinite() || decimal.e >= MAX_DIGITS) throw tooLarge();
  return decimal;
}

/** A value as a reply: the number first, then a word on any rounding. */
export function describe(value: Value): string {
  if (!isExact(value)) {
    const digits = value.toSignificantDigits(SHOWN_DIGITS);
    const text = Math.abs(digits.e) < SHOWN_DIGITS ? digits.toFixed() : digits.toString();
    return `${text} (approximate: rounded to ${SHOWN_DIGITS} significant digits)`;
  }
  const { s: sign, n: top, d: bottom } = value;
  // A fraction ends, as a decimal, within as many places as its denominator has bits.
  const places = bottom.toString(2).length;
  const scaled = sign * top * 10n ** BigInt(places);
  if (scaled % bottom === 0n) return new Decimal(`${scaled / bottom}e-${places}`).toFixed();
  const precision = Math.max(SHOWN_DIGITS, `${top / bottom}`.length + 10);
  const rounded = Decimal.clone({ precision }).div(`${sign * top}`, `${bottom}`).toFixed();
  const fraction = `${sign * top}/${bottom}`;
  const exactly = fraction.length <= 200 ? `; exactly ${fraction}` : "";
  return `${rounded} (rounded to ${precision} significant digits${exactly})`;
}
