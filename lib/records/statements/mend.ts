/**
 * Chooses among the readings of a row by the balances around it: the sign that was not printed, or
 * another spelling that recognition saw. It never takes a figure that is not on the page.
 */
import { isSame } from "../../tables/finding/roles.ts";
import type { SignedRow } from "./signs.ts";
import { findDifference, holds, type Leg, listLegs } from "./verify.ts";

export interface Reading {
  steps: SignedRow[];
  opening?: number;
  closing?: number;
}

/** One row read in another way. */
interface Change {
  step: SignedRow;
  amount: number;
  /** Its digits differ, and not only its sign. */
  isRespelt?: boolean;
}

/** With more rows between two balances, some choice of signs would fit by chance. */
const MAX_OPEN_SIGNS = 10;

/** Changes the steps in place, and gives how many figures it read anew. */
export function mend(reading: Reading): number {
  let respelt = 0;
  const legs = listLegs(reading);
  for (const [index, leg] of legs.entries()) {
    const next = legs[index + 1];
    if (index === 0 && !holds(leg) && reading.opening === undefined) {
      const first = reading.steps.find(({ balance }) => balance !== undefined)!;
      respelt += Number(mendBalance(first, undefined, leg));
    }
    if (!holds(leg) && next) respelt += Number(mendBalance(leg.steps.at(-1)!, leg, next));
    const changes = holds(leg) ? [] : findChanges(leg);
    if (!changes) continue;
    for (const { step, amount } of changes) step.amount = amount;
    for (const step of leg.steps) step.isGuess = false;
    respelt += changes.filter(({ isRespelt }) => isRespelt).length;
  }
  return respelt;
}

/** A balance that was misread spoils the leg that ends in it and the one that starts there. */
function mendBalance(
  step: SignedRow,
  before: Leg<SignedRow> | undefined,
  after: Leg<SignedRow>,
): boolean {
  const { value, rivals } = step.printed.balance ?? {};
  if (!rivals || !value) return false;
  const factor = step.balance! / value;
  const canHold = (leg: Leg<SignedRow>): boolean => holds(leg) || findChanges(leg) !== undefined;
  const balance = [-value, ...rivals].map((rival) => rival * factor).find((rival) =>
    (!before || canHold({ ...before, to: rival })) &&
    (before ? canHold : holds)({ ...after, from: rival })
  );
  if (balance === undefined) return false;
  step.balance = after.from = balance;
  if (before) before.to = balance;
  return true;
}

/** The one way to make a leg hold, or among several the one that changes the fewest rows. */
function findChanges(leg: Leg<SignedRow>): Change[] | undefined {
  const difference = findDifference(leg);
  const open = leg.steps.filter(({ isGuess, amount }) => isGuess && amount).map(turn);
  const turnings = open.length > MAX_OPEN_SIGNS ? [[]] : listSubsets(open);
  const misreadings = leg.steps.flatMap(listMisreadings).map((change) => [change]);
  const fits = (changes: Change[]): boolean =>
    isSame(difference, changes.reduce((sum, { step, amount }) => sum + amount - step.amount!, 0));
  const turned = turnings.sort((a, b) => a.length - b.length).find(fits);
  if (turned) return turned;
  const fitting = misreadings.filter(fits);
  return new Set(fitting.map(([change]) => change!.step)).size === 1 ? fitting[0] : undefined;
}

function turn(step: SignedRow): Change {
  return { step, amount: 0 - step.amount! };
}

/** A minus is easily lost in a picture, or seen in a speck. */
function listMisreadings(step: SignedRow): Change[] {
  const { value, rivals } = step.printed.amount ?? {};
  if (!rivals) return [];
  const factor = value ? step.amount! / value : 1;
  const respelt = rivals.flatMap((rival) => step.isGuess ? [rival, -rival] : [rival * factor])
    .map((amount) => ({ step, amount, isRespelt: true }));
  return step.printed.column ? respelt : [turn(step), ...respelt];
}

function listSubsets<T>(items: T[]): T[][] {
  return items.reduce<T[][]>((sets, item) => [...sets, ...sets.map((set) => [...set, item])], [[]]);
}
