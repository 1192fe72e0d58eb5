/** SQL's functions, made exact for money and blind to accents. */
import { Decimal } from "decimal.js";
import type { DatabaseSync, SQLInputValue, SQLOutputValue } from "node:sqlite";
import { withoutNoise } from "../cells/noise.ts";
import { readTimeOfDay } from "../cells/numbers.ts";
import { parseCell } from "../cells/parsed_cell.ts";
import { likeTest } from "./like.ts";

/** What the functions met while one query ran. */
export interface Findings {
  /** Text that a sum or an average left out. */
  skipped: { count: number; first: Set<string> };
  /** Every digit of the sums that have more than a double holds. */
  longSums: Map<number, string>;
}

export const EXACT_TOTAL = "exact_total";
/** Takes a total of whole cents and how many there were, and gives their sum. */
export const CENTS_FUNCTION = "sum_of_cents";
export const HOURS_FUNCTION = "hours_in";

const Exact = Decimal.clone({ precision: 60, rounding: Decimal.ROUND_HALF_UP });
/** Amounts with up to four decimals are added as whole numbers, which is exact and quick. */
const SCALE = 10_000;
const MAX_SCALED = 2 ** 51;
const HOUR = 3600;
const SKIPPED_KEPT = 5;

export class Sum {
  count = 0;
  #scaled = 0;
  /** Lengths of time are added as whole seconds, so that three times 0:20 is an hour. */
  #seconds = 0;
  #rest?: Decimal;

  add(value: number, sign: 1 | -1): void {
    this.count += sign;
    const scaled = Math.round(value * SCALE);
    const next = this.#scaled + sign * scaled;
    if (scaled / SCALE === value && Math.abs(scaled) < 1e15 && Math.abs(next) < MAX_SCALED) {
      this.#scaled = next;
    } else if (Math.abs(value) < 1e6 && Math.round(value * HOUR) / HOUR === value) {
      this.#seconds += sign * Math.round(value * HOUR);
    } else {
      this.#rest = Exact.add(this.#rest ?? 0, sign * withoutNoise(value));
    }
  }

  get total(): Decimal {
    return Exact.div(this.#scaled, SCALE).add(Exact.div(this.#seconds, HOUR)).add(this.#rest ?? 0);
  }
}

/** The exact total of some amounts. */
export function sumOf(amounts: number[]): number {
  const sum = new Sum();
  for (const amount of amounts) sum.add(amount, 1);
  return withoutNoise(sum.total.toNumber());
}

/** All that one call of an aggregate took in while a query ran. */
export interface Intake {
  /** How many groups had a number. */
  groups: number;
  sum: Sum;
}

/** Adds an aggregate that works as the one it is `like`, and tells what it took in. */
export function addWatchedAggregate(db: DatabaseSync, name: string, like: string): Intake {
  const intake: Intake = { groups: 0, sum: new Sum() };
  const met = new WeakSet<Sum>();
  const result = (sum: Sum): number | null => {
    if (sum.count === 0) return like === "total" ? 0 : null;
    return sum.total.div(like === "avg" ? sum.count : 1).toNumber();
  };
  addAggregate(db, name, result, (sum, _, number) => {
    if (number === undefined) return;
    if (!met.has(sum)) intake.groups++;
    met.add(sum);
    intake.sum.add(number, 1);
  });
  return intake;
}

export function addFunctions(db: DatabaseSync): Findings {
  const findings: Findings = { skipped: { count: 0, first: new Set() }, longSums: new Map() };
  const totalOf = ({ total }: Sum): number => {
    if (total.precision() > 15 && total.decimalPlaces() <= 8) {
      findings.longSums.set(total.toNumber(), total.toFixed());
    }
    return total.toNumber();
  };
  const { skipped } = findings;
  const noteSkipped: Observer = (_, value, number) => {
    if (number !== undefined || value === null) return;
    skipped.count++;
    if (skipped.first.size < SKIPPED_KEPT) skipped.first.add(String(value));
  };
  const averageOf = ({ total, count }: Sum): number | null =>
    count > 0 ? total.div(count).toNumber() : null;
  addAggregate(db, "sum", (sum) => sum.count > 0 ? totalOf(sum) : null, noteSkipped);
  addAggregate(db, EXACT_TOTAL, totalOf, noteSkipped);
  addAggregate(db, "avg", averageOf, noteSkipped);

  const pure = { deterministic: true };
  const tests = new Map<string, (text: string) => boolean>();
  const like = (pattern: SQLOutputValue, text: SQLOutputValue, escape: string): number | null => {
    if (pattern === null || text === null) return null;
    const key = escape ? `${escape}\0${pattern}` : String(pattern);
    if (!tests.has(key)) tests.set(key, likeTest(String(pattern), escape));
    return Number(tests.get(key)!(String(text)));
  };
  db.function("like", pure, (pattern, text) => like(pattern, text, ""));
  db.function("like", pure, (pattern, text, escape) => like(pattern, text, String(escape)));
  db.function("lower", pure, (text) => text === null ? null : String(text).toLowerCase());
  db.function("upper", pure, (text) => text === null ? null : String(text).toUpperCase());
  db.function(
    CENTS_FUNCTION,
    pure,
    (total, count) => count ? Math.round(Number(total) * 100) / 100 + 0 : null,
  );
  db.function(HOURS_FUNCTION, pure, (value) => readTimeOfDay(String(value)) ?? value);
  db.function("round", pure, (value) => rounded(value, 0));
  db.function("round", pure, (value, places) => rounded(value, places));
  return findings;
}

/** Is shown each value that goes into a sum, and the number that it was taken for. */
type Observer = (sum: Sum, value: SQLOutputValue, number: number | undefined) => void;

function addAggregate(
  db: DatabaseSync,
  name: string,
  result: (sum: Sum) => number | null,
  observe: Observer,
): void {
  const stepper = (sign: 1 | -1) => (sum: Sum, value: SQLOutputValue): Sum => {
    const number = numberIn(value);
    if (number !== undefined) sum.add(number, sign);
    if (sign === 1) observe(sum, value, number);
    return sum;
  };
  const options = { start: () => new Sum(), step: stepper(1), inverse: stepper(-1), result };
  // The types allow only an SQL value as the running state, though any object works.
  db.aggregate(name, options as unknown as { start: SQLInputValue; step(): SQLInputValue });
}

/** Text counts only if it is a number with one reading. */
function numberIn(value: SQLOutputValue): number | undefined {
  if (typeof value === "number") return value;
  if (typeof value !== "string") return undefined;
  const { kind, usual, other } = parseCell(value);
  const isInDoubt = usual !== undefined && other !== undefined && usual !== other;
  return kind === "number" && !isInDoubt ? Number(usual ?? other) : undefined;
}

/** Halves go away from zero, as in a spreadsheet: 2.675 is 2.68. */
function rounded(value: SQLOutputValue, places: SQLOutputValue): number | null {
  const number = numberIn(value);
  if (number === undefined || places === null) return null;
  const step = new Exact(10).pow(-Math.max(-30, Math.min(30, Math.trunc(Number(places)) || 0)));
  return new Exact(withoutNoise(number)).toNearest(step).toNumber();
}
