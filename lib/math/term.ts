/** What a part of an expression comes to: a number, a date or a length of time. */
import { Fraction } from "fraction.js";
import { UserError } from "../base/errors.ts";
import { add, divide, multiply } from "./arithmetic.ts";
import { addDays, addMonths, daysBetween } from "./calendar.ts";
import { describe, isExact, signOf, type Value } from "./value.ts";

export type Term = Quantity | { kind: "date"; date: string } | Period;

export interface Quantity {
  kind: "number";
  value: Value;
  /** `%`: adding it to an amount adds that share of it. `days`: it is the time between two dates. */
  unit?: "%" | "days";
}

/** Months are kept apart from days, since they differ in length. */
interface Period {
  kind: "period";
  months: Value;
  days: Value;
}

const ZERO = new Fraction(0);

/** In English, Spanish and Portuguese: the pattern, and the months and days of one. */
const UNITS: [pattern: string, months: number, days: number][] = [
  ["days?|d[ií]as?", 0, 1],
  ["weeks?|semanas?", 0, 7],
  ["months?|meses|m[eê]s", 1, 0],
  ["years?|a[ñn]os?", 12, 0],
];
export const TIME_UNIT = new RegExp(
  `(?:${UNITS.map(([pattern]) => pattern).join("|")})(?!\\p{L})`,
  "iuy",
);

export function quantity(value: Value, unit?: Quantity["unit"]): Quantity {
  return { kind: "number", value, unit };
}

export function periodOf(amount: Value, unit: string): Term {
  const [, months, days] = UNITS.find(([pattern]) =>
    new RegExp(`^(${pattern})$`, "iu").test(unit)
  )!;
  return scaled({ kind: "period", months: new Fraction(months), days: new Fraction(days) }, amount);
}

export function numberOf(term: Term): Value {
  if (term.kind === "number") return term.value;
  if (term.kind === "period" && signOf(term.months) === 0) return term.days;
  throw new UserError(
    term.kind === "date"
      ? `${term.date} is a date: it can only have time added or taken away, or another date ` +
        "subtracted. To calculate with its numbers, put spaces around the signs."
      : "Months and years have no fixed number of days. Add them to a date.",
  );
}

export function negated(term: Term): Term {
  if (term.kind === "period") return scaled(term, new Fraction(-1));
  return quantity(numberOf(term).neg(), (term as Quantity).unit);
}

export function plus(left: Term, right: Term): Term {
  if (left.kind === "date") return { kind: "date", date: shifted(left.date, right) };
  if (right.kind === "date") return plus(right, left);
  if (left.kind === "period" || right.kind === "period") {
    const [a, b] = [asPeriod(left), asPeriod(right)];
    return { kind: "period", months: add(a.months, b.months), days: add(a.days, b.days) };
  }
  const isShare = right.unit === "%" && left.unit !== "%";
  const value = add(left.value, isShare ? multiply(left.value, right.value) : right.value);
  return quantity(value, left.unit === right.unit || left.unit === "days" ? left.unit : undefined);
}

export function minus(left: Term, right: Term): Term {
  if (left.kind !== "date" || right.kind !== "date") return plus(left, negated(right));
  return quantity(new Fraction(daysBetween(right.date, left.date)), "days");
}

export function times(left: Term, right: Term): Term {
  if (left.kind === "period") return scaled(left, numberOf(right));
  if (right.kind === "period") return scaled(right, numberOf(left));
  return quantity(multiply(numberOf(left), numberOf(right)));
}

export function over(left: Term, right: Term): Term {
  const isScaling = left.kind === "period" && right.kind === "number" && right.unit !== "days";
  if (isScaling) return scaled(left, divide(new Fraction(1), right.value));
  return quantity(divide(numberOf(left), numberOf(right)));
}

export function describeTerm(term: Term): string {
  if (term.kind === "date") return term.date;
  if (term.kind === "number") {
    return term.unit === "days" ? counted(term.value, "day") : describe(term.value);
  }
  if (signOf(term.months) === 0) return counted(term.days, "day");
  const months = counted(term.months, "month");
  return signOf(term.days) === 0 ? months : `${months} and ${counted(term.days, "day")}`;
}

function counted(value: Value, unit: string): string {
  return describe(value).replace(
    /^\S+/,
    (number) => `${number} ${unit}${/^-?1$/.test(number) ? "" : "s"}`,
  );
}

function scaled({ months, days }: Period, factor: Value): Period {
  return { kind: "period", months: multiply(months, factor), days: multiply(days, factor) };
}

/** A bare number counts days. */
function asPeriod(term: Term): Period {
  if (term.kind === "period") return term;
  if (term.kind === "number" && term.unit === "%") {
    throw new UserError("A percentage is not a length of time.");
  }
  return { kind: "period", months: ZERO, days: numberOf(term) };
}

function shifted(date: string, by: Term): string {
  const { months, days } = asPeriod(by);
  const whole = (value: Value): number => {
    if (isExact(value) && value.d === 1n) return Number(value.s * value.n);
    throw new UserError("A date moves only by whole days or whole months.");
  };
  return addDays(addMonths(date, whole(months)), whole(days));
}
