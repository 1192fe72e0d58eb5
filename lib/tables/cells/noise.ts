import { MAX_DIGITS } from "./numbers.ts";

/** No error of binary arithmetic on amounts below ten billion is larger. */
const MAX_NOISE = 1e-5;
/** How much finer than a decimal's last place the error must be, for it to be taken for noise. */
const MARGIN = 1000;

/**
 * The decimal that a result of binary arithmetic stands for: 0.07 for `12345.67 - 12345.6`, which
 * gives 0.06999999999970896. A difference keeps the coarse steps of its operands, so its lowest bit
 * tells how far off it can be.
 */
export function withoutNoise(value: number): number {
  if (Math.round(value * 1e4) / 1e4 === value || !Number.isFinite(value)) return value;
  if (Number(value.toPrecision(12)) === value) return value;
  let lowestBit = 1;
  while (value % lowestBit !== 0) lowestBit /= 2;
  const noise = Math.min(4 * lowestBit, MAX_NOISE);
  for (let places = 0; places <= MAX_DIGITS && noise * MARGIN <= 10 ** -places; places++) {
    const rounded = Number(value.toFixed(places));
    if (Math.abs(rounded - value) <= noise) return rounded + 0;
  }
  return Number(value.toPrecision(MAX_DIGITS));
}
