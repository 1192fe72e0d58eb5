/** Arithmetic, rounding and loans. */
import { toDigits } from "../value.ts";
import { type Definition, ofValues } from "./call.ts";
import { add, BAD_NUMBER, divide, power, toNumber, Unknown } from "./operands.ts";

export function ofNumbers(
  fewest: number,
  most: number,
  apply: (...numbers: number[]) => number,
): Definition {
  return ofValues(fewest, most, (...values) => apply(...values.map(toNumber)));
}

/** Rounds the digits that are shown, so that 1.005 goes up. */
function rounding(toWhole: (size: number) => number): (number: number, places?: number) => number {
  return (number, places = 0) => {
    const scale = 10 ** Math.abs(Math.trunc(places));
    const scaled = places < 0 ? Math.abs(number) / scale : Math.abs(number) * scale;
    const whole = Math.sign(number) * toWhole(toDigits(scaled));
    return places < 0 ? whole * scale : whole / scale;
  };
}

function toMultiple(toWhole: (times: number) => number): Definition {
  return ofNumbers(2, 2, (number, step) => {
    if (number < 0 || step <= 0) throw new Unknown("programs disagree on such negative numbers");
    return toDigits(toWhole(toDigits(number / step)) * step);
  });
}

/** What a payment of 1 in each period has grown to. */
function annuity(rate: number, periods: number, isAtStart: number): number {
  if (rate === 0) return periods;
  return (isAtStart ? 1 + rate : 1) * (power(1 + rate, periods) - 1) / rate;
}

function payment(rate: number, periods: number, now: number, end = 0, isAtStart = 0): number {
  if (periods === 0) throw BAD_NUMBER;
  return -(now * power(1 + rate, periods) + end) / annuity(rate, periods, isAtStart);
}

function futureValue(rate: number, periods: number, paid: number, now = 0, isAtStart = 0): number {
  return -(now * power(1 + rate, periods) + paid * annuity(rate, periods, isAtStart));
}

function interest(rate: number, period: number, periods: number, now: number, end = 0): number {
  if (period < 1 || period > periods) throw BAD_NUMBER;
  return futureValue(rate, period - 1, payment(rate, periods, now, end), now) * rate;
}

export const NUMBERS: Record<string, Definition> = {
  ABS: ofNumbers(1, 1, Math.abs),
  SIGN: ofNumbers(1, 1, Math.sign),
  SQRT: ofNumbers(1, 1, Math.sqrt),
  EXP: ofNumbers(1, 1, Math.exp),
  LN: ofNumbers(1, 1, Math.log),
  LOG10: ofNumbers(1, 1, Math.log10),
  PI: ofNumbers(0, 0, () => Math.PI),
  POWER: ofNumbers(2, 2, power),
  INT: ofNumbers(1, 1, (number) => Math.floor(toDigits(number))),
  MOD: ofNumbers(2, 2, (a, b) => add(a, -b * Math.floor(toDigits(divide(a, b))))),
  QUOTIENT: ofNumbers(2, 2, (a, b) => Math.trunc(toDigits(divide(a, b)))),
  ROUND: ofNumbers(2, 2, rounding(Math.round)),
  ROUNDUP: ofNumbers(2, 2, rounding(Math.ceil)),
  ROUNDDOWN: ofNumbers(2, 2, rounding(Math.floor)),
  TRUNC: ofNumbers(1, 2, rounding(Math.floor)),
  MROUND: toMultiple(Math.round),
  CEILING: toMultiple(Math.ceil),
  FLOOR: toMultiple(Math.floor),
  PMT: ofNumbers(3, 5, payment),
  FV: ofNumbers(3, 5, futureValue),
  PV: ofNumbers(
    3,
    5,
    (rate, periods, paid, end = 0, isAtStart = 0) =>
      -divide(end + paid * annuity(rate, periods, isAtStart), power(1 + rate, periods)),
  ),
  IPMT: ofNumbers(4, 5, interest),
  PPMT: ofNumbers(
    4,
    5,
    (rate, period, periods, now, end = 0) =>
      payment(rate, periods, now, end) - interest(rate, period, periods, now, end),
  ),
};
