/** The ways in which an invoice's other figures give a total. */
import { overlap } from "../../../layout/tables/lines.ts";
import type { Amount } from "./amounts.ts";
import type { Role } from "./roles.ts";

/** All in cents. */
export interface Proof {
  kind: "tax" | "rate" | "adjustments" | "change" | "payment" | "lines" | "slip";
  /** The figure that it builds on, which is therefore not the total. */
  base?: number;
  tax?: number;
  withheld?: number;
  rounding?: number;
  /** Only its rate says that it is the tax, and no label. */
  isInferred?: boolean;
}

/** Those of the countries that the labels cover, in percent. */
const USUAL_RATES = [4, 5, 5.5, 6, 7, 8, 9, 10, 13, 15, 16, 18, 19, 20, 21, 22, 23, 25];
/** With more choices than these, some sum would fit by chance. */
const MOST = { ofRole: 5, bases: 10, lines: 400 };
/** In cents. Of a smaller net, some rate would give any tax. */
const LEAST_NET = 500;

export class Prover {
  #printed: Set<number>;
  #sums = new Map<number, Proof[]>();

  /** `rates` are the percentages that are printed, and none if the paper speaks of no tax. */
  constructor(private amounts: Amount[], private rates?: number[]) {
    this.#printed = new Set(amounts.map(({ cents }) => cents));
    this.#addUpSummaries();
  }

  /** The distinct figures that have a role. */
  list(role: Role): number[] {
    return [...new Set(this.amounts.filter((one) => one.role === role).map(({ cents }) => cents))];
  }

  isPrinted(cents: number): boolean {
    return this.#printed.has(cents);
  }

  /** `places` are where it is printed. */
  prove(total: number, places: Amount[]): Proof[] {
    // Tax that is rounded line by line may leave a cent over, but so does a misread digit.
    const near = places.every(({ isRecognised }) => !isRecognised) ? [total - 1, total + 1] : [];
    return [
      ...this.#sums.get(total) ?? [],
      ...near.flatMap((cents) => this.#sums.get(cents) ?? []).filter(({ tax }) => tax),
      ...this.#byRate(total),
      ...this.#byNet(total, places),
      ...this.#byPayment(total, places),
      ...places.flatMap((place) => this.#byLines(total, place)),
    ];
  }

  /** For a total of nothing, where a discount takes the whole price. */
  proveFree(): Proof[] {
    const totals = this.amounts.filter(({ weight }) => weight >= 2);
    const isFree = totals.length > 0 && totals.every(({ cents }) => cents === 0);
    return isFree ? (this.#sums.get(0) ?? []).filter(({ tax, withheld }) => !tax && !withheld) : [];
  }

  /** Whether a tax is at a known rate of its base, within so many cents. */
  isAtRate(base: number, tax: number, slack = 1): boolean {
    const rates = this.rates ? [...this.rates, ...USUAL_RATES] : [];
    return tax > 0 && rates.some((rate) => Math.abs(base * rate / 100 - tax) <= slack + 0.01);
  }

  /** None of a role's figures, one of them, or all. */
  #choose(role: Role): number[] {
    const own = this.list(role).filter(Boolean);
    return [...new Set([0, ...own.slice(-MOST.ofRole), addAll(own)])];
  }

  #addUpSummaries(): void {
    const nets = this.list("net").filter(Boolean);
    const totals = this.list("total").filter(Boolean);
    const bases = new Set([...nets.slice(-MOST.bases), addAll(nets), ...totals.slice(-MOST.bases)]);
    const roundings = this.list("rounding").filter((cents) => cents > 0 && cents < 100);
    const hasZeroTax = this.list("tax").includes(0);
    const changes = this.#choose("charge").flatMap((charge) =>
      this.#choose("discount").map((discount) => charge - discount)
    );
    // Two taxes at one rate may each be half of the whole.
    const twice = this.amounts.filter(({ role }) => role === "tax").map(({ cents }) => cents);
    const taxes = new Set([...this.#choose("tax"), addAll(twice)]);
    // So may the bases of two rates.
    bases.add(addAll(this.amounts.filter(({ role }) => role === "net").map(({ cents }) => cents)));
    for (const base of [...bases].filter(Boolean)) {
      for (const tax of taxes) {
        for (const withheld of this.#choose("withheld")) {
          for (const change of changes) {
            for (const rounding of [0, ...roundings, ...roundings.map((cents) => -cents)]) {
              const isBare = !tax && !withheld && !change && !rounding;
              if (tax >= base || (isBare && !(hasZeroTax && nets.includes(base)))) continue;
              const total = base + change + tax - withheld + rounding;
              const kind = tax || isBare ? "tax" : "adjustments";
              this.#sums.getOrInsert(total, []).push({ kind, base, tax, withheld, rounding });
            }
          }
        }
      }
    }
  }

  /** A base and its tax, whose labels may be unknown or misread. */
  #byRate(total: number): Proof[] {
    const found = this.amounts.find(({ cents, role, isDescribed }) =>
      !isDescribed && (!role || role === "tax" || role === "total") && cents < total / 3 &&
      this.isPrinted(total - cents) && this.isAtRate(total - cents, cents)
    );
    if (!found) return [];
    const { cents: tax, role } = found;
    return [{ kind: "tax", base: total - tax, tax, isInferred: role !== "tax" }];
  }

  #byPayment(total: number, places: Amount[]): Proof[] {
    const paid = this.amounts.filter((one) => one.role === "paid" && !places.includes(one));
    const change = this.list("change").filter(Boolean);
    if (paid.some(({ cents }) => change.includes(cents - total))) return [{ kind: "change" }];
    const isLabelled = places.some(({ weight }) => weight >= 1.5);
    const isPaid = places.some(({ role }) => role === "paid") && change.length === 0;
    return isLabelled && isPaid ? [{ kind: "payment" }] : [];
  }

  /** A net that is labelled as such, where the tax itself is lost or not printed. */
  #byNet(total: number, places: Amount[]): Proof[] {
    if (!places.some(({ role, weight }) => weight >= 1.5 || role === "paid")) return [];
    const net = this.amounts.find(({ role, weight, cents }) =>
      role === "net" && weight === 0 && cents > LEAST_NET &&
      this.isAtRate(cents, total - cents, 0.5)
    );
    return net ? [{ kind: "rate", base: net.cents, tax: total - net.cents }] : [];
  }

  /** The figures above it, back to the start of any block, with the subtotals among them passed over. */
  #byLines(total: number, place: Amount): Proof[] {
    if (place.weight === 0) return [];
    // With a column of tax at their right, the amounts that add up are those over the total.
    const isAdded = ({ endsLine, token }: Amount): boolean =>
      place.endsLine || place.isRecognised ? endsLine : overlap(token, place.token) > 0;
    const above = this.amounts.filter((one) => one.at < place.at && isAdded(one))
      .slice(-MOST.lines).reverse();
    const sums = { all: 0, items: 0, tax: 0, withheld: 0 };
    let count = 0;
    for (const [index, { cents, role, isNegative, at }] of above.entries()) {
      const isBase = (role === "net" || role === "total") && sums.all !== 0;
      if (isBase && sums.all + cents === total) {
        return [{ kind: "lines", base: cents, tax: sums.tax, withheld: sums.withheld }];
      }
      if (role && !ADDS[role]) continue;
      const isTaken = role === "discount" || role === "withheld" || isNegative !== place.isNegative;
      const signed = isTaken ? -cents : cents;
      sums.all += signed;
      sums[role === "tax" || role === "withheld" ? role : "items"] += role === "withheld"
        ? cents
        : signed;
      const next = above[index + 1];
      const startsBlock = !next || next.role !== undefined || at - next.at > 2;
      // A figure that is misread may equal one item by chance.
      const isEnough = ++count > 2 || (startsBlock && place.cents === total);
      if (isEnough && sums.items === total) return [{ kind: "lines" }];
      if (isEnough && sums.all === total && sums.items > sums.tax * 2) {
        return [{ kind: "lines", tax: sums.tax, withheld: sums.withheld }];
      }
    }
    return [];
  }
}

const ADDS: Partial<Record<Role, boolean>> = {
  tax: true,
  withheld: true,
  discount: true,
  charge: true,
  rounding: true,
  other: true,
};

function addAll(amounts: number[]): number {
  return amounts.reduce((sum, cents) => sum + cents, 0);
}
