/** Chooses an invoice's total among its figures, by their labels and their arithmetic. */
import type { Amounts, Invoice } from "../invoice.ts";
import type { Amount } from "./amounts.ts";
import { type Proof, Prover } from "./proofs.ts";

export interface Totals extends Amounts {
  status: Invoice["status"];
  doubt?: string;
  /** Where the total is printed. */
  places: Amount[];
  proofs: Proof[];
}

interface Candidate {
  cents: number;
  places: Amount[];
  /** That of its surest label. */
  weight: number;
  proofs: Proof[];
}

const WORTH: Record<Proof["kind"], number> = {
  slip: 3,
  change: 3,
  tax: 2,
  adjustments: 1.5,
  rate: 1,
  lines: 1.2,
  payment: 1,
};
/** What a candidate gains or loses. */
const POINTS = { repeat: 0.4, largest: 1, built: -4, settled: -4, misread: -0.5, beforeTax: -1 };
/** Tills round by no more than this, in cents. */
const ROUNDING = 5;
/** A label of this weight says that it is a total. */
const LABELLED = 1.5;

/** `slip` is the amount in a payment slip's digits, in cents. */
export function chooseTotals(amounts: Amount[], rates?: number[], slip?: number): Totals {
  const prover = new Prover(amounts, rates);
  const candidates = listCandidates([...amounts, ...restoreTotal(amounts, prover)], prover, slip);
  const scores = new Map(candidates.map((one) => [one, score(one, candidates, prover)]));
  const [best, ...others] = candidates.sort((a, b) => scores.get(b)! - scores.get(a)!);
  if (!best) return { status: "unchecked", places: [], proofs: [] };
  const rivals = others.filter((other) => isRival(other, best, prover)).map(({ cents }) => cents);
  const { net, tax, withheld, misfit } = breakDown(best, prover);
  const doubt = rivals.length > 0
    ? `The total may be ${[best.cents, ...rivals.slice(0, 3)].map(spell).join(" or ")}`
    : misfit &&
      `The total is printed as ${spell(best.cents)}, but net plus tax is ${spell(misfit)}`;
  return {
    net: toUnits(net),
    tax: toUnits(tax),
    withheld: toUnits(withheld),
    total: toUnits(best.cents),
    status: doubt ? "doubtful" : best.proofs.length > 0 ? "checked" : "unchecked",
    doubt: doubt || undefined,
    places: best.places,
    proofs: best.proofs,
  };
}

function toUnits(cents?: number): number | undefined {
  return cents === undefined ? undefined : cents / 100;
}

function spell(cents: number): string {
  return (cents / 100).toFixed(2);
}

/** Some print no total, but a payment and then what is left. The lines must give their sum. */
function restoreTotal(amounts: Amount[], prover: Prover): Amount[] {
  return amounts.flatMap((due, index) => {
    const paid = amounts[index - 1];
    if (due.role !== "due" || paid?.role !== "paid" || due.isRecognised) return [];
    const total: Amount = { ...due, role: "total", cents: due.cents + paid.cents };
    const isPrinted = amounts.some(({ cents, weight }) => cents === total.cents && weight > 0);
    const isProved = prover.prove(total.cents, [total]).some(({ kind }) => kind === "lines");
    return isProved && !isPrinted ? [total] : [];
  });
}

/** Only what is printed, or what recognition may have seen there, can be the total. */
function listCandidates(amounts: Amount[], prover: Prover, slip?: number): Candidate[] {
  const byValue = Map.groupBy(amounts.filter(({ role }) => role !== "other"), ({ cents }) => cents);
  for (const amount of amounts.filter(({ weight }) => weight > 0)) {
    for (const cents of amount.rivals) byValue.getOrInsert(cents, []).push(amount);
  }
  const all = Array.from(byValue, ([cents, places]): Candidate => {
    const found = cents > 0 ? prover.prove(cents, places) : prover.proveFree();
    // One figure cannot be read both as the total and as what leads to it.
    const proofs = found.filter(({ base }) =>
      base === cents || !places.some((place) => place.cents === base)
    );
    if (cents === slip) proofs.push({ kind: "slip" });
    return { cents, places, weight: Math.max(...places.map(({ weight }) => weight)), proofs };
  });
  const likely = all.filter(({ cents, places, weight, proofs }) => {
    const isRead = places.some((place) => place.cents === cents && place.weight > 0);
    const isStrong = proofs.some(({ kind, tax }) =>
      kind === "slip" || kind === "change" || (kind !== "lines" && tax)
    );
    return isRead || (weight > 0 ? proofs.length > 0 : isStrong);
  });
  if (likely.some(({ cents, weight, proofs }) => cents > 0 && (weight >= 1 || proofs.length > 0))) {
    return likely;
  }
  // With no change, what was handed over is the total.
  const paid = prover.list("change").some(Boolean) ? [] : prover.list("paid");
  const handed = all.filter(({ cents }) => cents > 0 && paid.includes(cents));
  return [...likely, ...handed.length > 0 ? handed : findUnnamed(all)];
}

/** With no figure called the total, it is a paper's only amount, or its net if it has no more. */
function findUnnamed(all: Candidate[]): Candidate[] {
  const amounts = all.filter(({ cents }) => cents > 0);
  const places = amounts.flatMap(({ places }) => places);
  if (places.some(({ isRecognised }) => isRecognised)) return [];
  const named = places.filter(({ role }) => role);
  if (named.length === 0) return amounts.length === 1 ? amounts : [];
  const largest = Math.max(...amounts.map(({ cents }) => cents));
  const isOnlyNet = named.every(({ role, cents }) => role === "net" && cents === largest);
  return isOnlyNet ? amounts.filter(({ cents }) => cents === largest) : [];
}

function score(one: Candidate, all: Candidate[], prover: Prover): number {
  const { cents, places, weight, proofs } = one;
  const kinds = new Set(proofs.map(({ kind }) => kind));
  const labelled = all.filter((other) => other.weight >= LABELLED && !isMisreading(other, all));
  const points: [boolean, number][] = [
    [places.filter(({ weight }) => weight > 0).length > 1, POINTS.repeat],
    [labelled.includes(one) && labelled.every((other) => other.cents <= cents), POINTS.largest],
    [all.some((other) => isBuiltOn(other, one)), POINTS.built],
    [
      cents === 0 ? proofs.length === 0 : all.some((other) => isLeftToPay(one, other, prover)),
      POINTS.settled,
    ],
    [!places.some((place) => place.cents === cents), POINTS.misread],
    [
      places.some(({ role, weight }) => role === "net" && weight === 0) && !kinds.has("tax"),
      POINTS.beforeTax,
    ],
  ];
  const proved = [...kinds].reduce((sum, kind) => sum + WORTH[kind], 0);
  return points.reduce(
    (sum, [holds, gain]) => holds ? sum + gain : sum,
    weight + Math.min(proved, 4),
  );
}

/** Whether `later` is `base` with its tax, its discount or its rounding. */
function isBuiltOn(later: Candidate, base: Candidate): boolean {
  if (later === base) return false;
  const isCredible = later.weight >= 1 || later.places.some(({ role }) => role === "paid") ||
    later.proofs.some(({ kind }) => kind === "change") || base.weight < LABELLED;
  const isProved = isCredible && later.proofs.some((proof) => proof.base === base.cents);
  const isRounded = Math.abs(later.cents - base.cents) <= ROUNDING &&
    later.cents % ROUNDING === 0 &&
    later.weight >= LABELLED && findFirst(later) > findFirst(base) && base.cents % ROUNDING !== 0;
  // A discount and a charge of the same size would each build on the other.
  const isMutual = base.proofs.some((proof) => proof.base === later.cents) &&
    findFirst(later) < findFirst(base);
  return (isProved && !isMutual) || isRounded;
}

function findFirst({ places }: Candidate): number {
  return (places.find(({ weight }) => weight > 0) ?? places[0]!).at;
}

/** Whether `due` is `total` less what was paid before, or plus an earlier debt. */
function isLeftToPay(due: Candidate, total: Candidate, prover: Prover): boolean {
  const difference = total.cents - due.cents;
  if (total.weight < LABELLED || difference === 0) return false;
  if (total.weight === 3 && prover.list("earlier").includes(-difference)) return true;
  if (!due.places.some(({ role }) => role === "due")) return false;
  const paid = prover.list("paid");
  const allPaid = paid.reduce((sum, cents) => sum + cents, 0);
  if (paid.includes(difference) || allPaid === difference) return true;
  const isCarriedOver = prover.list("earlier").some((debt) =>
    debt === Math.abs(difference) || [...paid, allPaid].includes(debt + difference)
  );
  if (isCarriedOver) return true;
  if (!total.proofs.some(({ tax }) => tax)) return false;
  if (difference > 0) return prover.isPrinted(difference) && !isBuiltOn(due, total);
  // More may be collected with what calls itself the invoice's total, such as a phone's instalment.
  const isAdjusted = due.proofs.some(({ kind }) => kind !== "lines" && kind !== "payment");
  const isNamed = total.places.some(({ role, weight }) => role === "total" && weight === 3);
  return isNamed && prover.isPrinted(-difference) && !isAdjusted;
}

/** Whether nothing proves a recognised figure, and a proved one differs from it by a digit. */
function isMisreading(one: Candidate, all: Candidate[]): boolean {
  if (one.proofs.length > 0 || one.places.some(({ isRecognised }) => !isRecognised)) return false;
  const digits = String(one.cents);
  return all.some(({ cents, proofs, places }) => {
    const proved = String(cents);
    const differing = [...proved].filter((digit, at) => digit !== digits[at]).length;
    const isAlike = proved.length === digits.length ? differing === 1 : digits.slice(1) === proved;
    return proofs.length > 0 && (isAlike || places.some((place) => one.places.includes(place)));
  });
}

/** A smaller total is that of a part, unless it is the one to pay, or has as sure a label. */
function isRival(other: Candidate, best: Candidate, prover: Prover): boolean {
  if (other.weight < 2 || other.cents === 0 || isMisreading(other, [best])) return false;
  if (isBuiltOn(best, other) || isLeftToPay(other, best, prover)) return false;
  if (isSettled(best)) return false;
  if (other.cents > best.cents) return !prover.list("paid").includes(other.cents);
  if (prover.isAtRate(best.cents - other.cents, other.cents)) return false;
  const isDue = other.places.some(({ role }) => role === "due");
  const isLater = other.weight > best.weight && findFirst(other) > findFirst(best);
  return isDue || isLater || (other.weight === 3 && best.proofs.length === 0);
}

function isSettled({ proofs, weight }: Candidate): boolean {
  return weight >= LABELLED && proofs.some(({ kind }) => kind === "change" || kind === "slip");
}

/** In cents. `misfit` is what the printed net and tax give, if that is another total. */
function breakDown(
  { cents: total, proofs, places }: Candidate,
  prover: Prover,
): Omit<Amounts, "total"> & { misfit?: number } {
  const withheld = proofs.find((proof) => proof.withheld)?.withheld;
  const gross = total + (withheld ?? 0);
  const allTaxed = proofs.filter(({ tax }) => tax).sort((a, b) => b.tax! - a.tax!);
  const taxed = allTaxed.find(({ isInferred }) => !isInferred) ?? allTaxed[0];
  if (taxed) return { net: gross - taxed.tax! - (taxed.rounding ?? 0), tax: taxed.tax, withheld };

  const taxes = prover.list("tax");
  const charged = taxes.filter((tax) => tax > 0 && tax < gross / 2);
  if (charged.length === 0) return { withheld, ...taxes.includes(0) && { net: gross, tax: 0 } };
  const included = charged.find((tax) => prover.isAtRate(gross - tax, tax));
  if (included) return { net: gross - included, tax: included, withheld };
  const onTop = charged.find((tax) => prover.isAtRate(gross, tax));
  const isLast = proofs.every(({ kind }) => kind === "lines") &&
    places.every(({ weight }) => weight < 3);
  if (onTop && isLast) return { tax: onTop, misfit: gross + onTop };
  if (charged.length > 1 || places.some(({ isRecognised }) => isRecognised) && proofs.length > 0) {
    return { withheld };
  }
  const [tax] = charged as [number];
  const net = prover.list("net").findLast((cents) => cents < gross);
  if (net === undefined || proofs.length > 0) return { net: gross - tax, tax, withheld };
  return { net, tax, misfit: net + tax };
}
