/** Sums of money, which have at most four decimals. */
import { readAmount } from "../tables/cells/numbers.ts";

/** Without the noise of binary arithmetic, and never minus zero. */
export function rounded(amount: number): number {
  return Math.round(amount * 1e4) / 1e4 + 0;
}

export function addUp(amounts: number[]): number {
  return rounded(amounts.reduce((sum, amount) => sum + amount, 0));
}

/** A number as a program writes it, with a point or a comma: `-0015.70`, `79,7`, `6800,`. */
export function readPlain(text: string | undefined): number | undefined {
  const digits = text?.replaceAll(" ", "");
  if (!digits) return undefined;
  if (/^[-+]?(\d+[.,]?\d*|[.,]\d+)$/.test(digits)) return Number(digits.replace(",", ".")) + 0;
  const grouped = readAmount(digits);
  return grouped?.withPoint ?? grouped?.withComma;
}
