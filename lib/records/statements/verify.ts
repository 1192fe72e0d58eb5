/** Checks that a statement's rows lead from each of its balances to the next. */
import { count } from "../../base/words.ts";
import { isSame } from "../../tables/finding/roles.ts";
import { quoteExample } from "../../tables/remarks.ts";
import { addUp, rounded } from "../money.ts";
import type { Claim, Movement, Statement, Step } from "./statement.ts";

/** The steps from one stated balance to the next. */
export interface Leg<One extends Step = Step> {
  from: number;
  to: number;
  steps: One[];
  /** It ends at the closing balance. */
  isLast?: boolean;
}

type Balances<One> = Pick<Claim, "opening" | "closing"> & { steps: One[] };

export function listLegs<One extends Step>({ opening, closing, steps }: Balances<One>): Leg<One>[] {
  const legs: Leg<One>[] = [];
  let from = opening;
  let start = 0;
  for (const [index, { balance }] of steps.entries()) {
    if (balance === undefined) continue;
    if (from !== undefined) legs.push({ from, to: balance, steps: steps.slice(start, index + 1) });
    from = balance;
    start = index + 1;
  }
  if (from !== undefined && closing !== undefined) {
    legs.push({ from, to: closing, steps: steps.slice(start), isLast: true });
  }
  return legs;
}

/** By how much the balance at its end is above what its rows give. */
export function findDifference({ from, to, steps }: Leg): number {
  return rounded(to - from - addAmounts(steps));
}

export function holds(leg: Leg): boolean {
  return isSame(findDifference(leg), 0);
}

export function isMovement<One extends Step>(step: One): step is One & Movement {
  return step.amount !== undefined;
}

export function verify(claim: Claim): Statement {
  const { steps, remarks = [], account, currency, period, layout, doubts } = claim;
  const rows = steps.filter(isMovement).map(keepMovement);
  const first = steps.findIndex(({ balance }) => balance !== undefined);
  const last = steps.findLastIndex(({ balance }) => balance !== undefined);
  const lead = steps.slice(0, first + 1);
  const tail = steps.slice(last + 1).filter(isMovement);
  const opening = claim.opening ??
    (first < 0 ? undefined : rounded(steps[first]!.balance! - addAmounts(lead)));
  const closing = claim.closing ?? (tail.length === 0 ? steps[last]?.balance : undefined);
  const conclude = (status: Statement["status"], ...details: string[]): Statement => {
    const detail = [...details, ...remarks].filter(Boolean).join(". ") || undefined;
    return { account, currency, period, layout, doubts, rows, opening, closing, status, detail };
  };

  const legs = listLegs(claim);
  const failures = legs.filter((leg) => !holds(leg));
  if (failures.length > 0) return conclude("unbalanced", describeFailures(failures, legs, rows));
  const checked = legs.flatMap((leg) => leg.steps).filter(isMovement);
  if (legs.length === 0 || (checked.length === 0 && rows.length > 0)) {
    const hasOne = opening !== undefined || closing !== undefined;
    return conclude("unchecked", hasOne ? "It has only one balance" : "It has no balances");
  }
  if (closing === undefined) {
    return conclude("unchecked", `No balance follows its last ${count(tail.length, "row")}`);
  }
  const isDerived = claim.opening === undefined && lead.some(isMovement);
  return conclude(
    "balanced",
    isDerived ? "The opening balance is not printed, and follows from the first row" : "",
  );
}

function keepMovement(step: Movement): Movement {
  const { date, otherDate, description, amount, currency, balance, category, id, place } = step;
  return { date, otherDate, description, amount, currency, balance, category, id, place };
}

function addAmounts(steps: Step[]): number {
  return addUp(steps.map(({ amount = 0 }) => amount));
}

function describeFailures(failures: Leg[], legs: Leg[], rows: Movement[]): string {
  const leg = failures[0]!;
  const difference = findDifference(leg);
  const comparison = `is ${leg.to}, but the rows give ${rounded(leg.to - difference)}: ` +
    `a difference of ${difference}`;
  if (leg.isLast) return `The closing balance ${comparison}`;
  const { date, description, place } = leg.steps.at(-1)!;
  const row = [place, date, quoteExample(description)].filter(Boolean).join(", ");
  const isMadeGood = rows.length > 0 && isSame(addUp(legs.map(findDifference)), 0);
  const rest = isMadeGood
    ? ". Later balances agree with the rows, so that one may be misprinted or misread"
    : failures.length > 1
    ? `. ${count(failures.length - 1, "later balance fails", "later balances fail")} too`
    : "";
  return `The balance at ${row} ${comparison}${rest}`;
}
