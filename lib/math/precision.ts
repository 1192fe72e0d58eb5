/** Raises the precision of a calculation until the digits that it shows hold still. */
import { Decimal } from "decimal.js";
import { UserError } from "../base/errors.ts";

export const SHOWN_DIGITS = 30;
const USUAL_DIGITS = 2 * SHOWN_DIGITS;
const MAX_WORKING_DIGITS = 500;
/** How many more digits the run that checks a result has. */
const CHECK_DIGITS = 20;

export const Approximate: typeof Decimal = Decimal.clone({ precision: USUAL_DIGITS });

/** What the current run has met. */
const run = { isApproximate: false, isDelicate: false, span: 0 };

/** Notes that a value of this many digits, or this far from 1 in powers of ten, was rounded. */
export function noteRounding(digits: number): void {
  run.isApproximate = true;
  // An infinite value has no exponent.
  run.span = Math.max(run.span, Math.abs(digits) || 0);
}

/** Notes a step whose result may rest on digits that were rounded away, at any precision. */
export function noteDelicate(): void {
  run.isDelicate = true;
}

/** What `work` says once two precisions agree on it. */
export function withEnoughDigits(work: () => string): string {
  Object.assign(run, { isApproximate: false, isDelicate: false, span: 0 });
  let digits = USUAL_DIGITS;
  let outcome = attempt(work, digits);
  while (run.isApproximate) {
    // Twice the span, since a function may lose a small value's square: cos(x) - 1.
    const needed = run.isDelicate ? USUAL_DIGITS + 2 * run.span : 0;
    const isEnough = digits >= needed;
    if (isEnough && String(outcome) === String(attempt(work, digits + CHECK_DIGITS))) break;
    digits = isEnough ? 2 * digits : needed;
    if (digits > MAX_WORKING_DIGITS) {
      throw new UserError(
        `The result cannot be found to ${SHOWN_DIGITS} digits: it rests on differences too small ` +
          `to see with ${MAX_WORKING_DIGITS}. Rearrange the expression, or use milder numbers.`,
      );
    }
    outcome = attempt(work, digits);
  }
  if (outcome instanceof UserError) throw outcome;
  return outcome;
}

/** A refusal is an outcome too: a divisor may be zero only for want of digits. */
function attempt(work: () => string, precision: number): string | UserError {
  // The rounding as well, since a run that was stopped may have left the library's own in place.
  Approximate.set({ precision, rounding: Decimal.ROUND_HALF_UP });
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}
