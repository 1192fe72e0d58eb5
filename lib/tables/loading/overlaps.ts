/**
 * Finds the transactions that several exports share. It knows no file format and no database: a
 * statement of any kind can be put to it.
 */
import { mayBeSameAccount } from "../finding/titles.ts";

export interface Transaction {
  /** ISO, with or without a time. */
  date: string;
  amount: number;
  currency?: string;
  account?: string;
  /** The running balance. */
  balance?: number;
  /** What the bank calls it. */
  id?: string;
  /** Folded. */
  description: string;
  /** Equal for exports that would describe a transaction in the same words. */
  layout: string;
}

/** A transaction that an earlier export has too, or may have. */
export interface Overlap<T> {
  repeat: T;
  original: T;
  isProved: boolean;
}

type Key = string | number;

/** How many of the transactions with one date and amount are compared with a new one. */
const MAX_COMPARED = 100;

/** Takes one export after another. Within one, no two transactions are the same. */
export class OverlapFinder<T extends Transaction> {
  /** By day. Each transaction is under its amount, and under that with its balance and its id. */
  #known = new Map<string, Map<Key, T[]>>();

  /** With `isLast`, nothing is kept for a later export. */
  add(transactions: T[], isLast = false): Overlap<T>[] {
    const overlaps: Overlap<T>[] = [];
    const taken = new Set<T>();
    /** For each list, how many at its start are taken. */
    const passed = new Map<T[], number>();
    const take = (repeat: T, key: Key, fits: (original: T) => boolean): T | undefined => {
      const list = this.#onDay(repeat).get(key);
      if (!list) return undefined;
      let start = passed.get(list) ?? 0;
      while (taken.has(list[start]!)) start++;
      if (start > 0) passed.set(list, start);
      const original = list.slice(start, start + MAX_COMPARED)
        .find((original) => !taken.has(original) && mayBeSame(repeat, original) && fits(original));
      if (original) taken.add(original);
      return original;
    };

    const unproved = transactions.filter((repeat) => {
      let original: T | undefined;
      for (const key of proofKeys(repeat)) original ??= take(repeat, key, () => true);
      if (original) overlaps.push({ repeat, original, isProved: true });
      return !original;
    });
    // Two exports of one account may put a day's rows in another order, and so differ in balances.
    const sharesRows = overlaps.length > 0 || this.#meetsBalance(unproved);
    for (const repeat of unproved) {
      const original = take(
        repeat,
        amountKey(repeat),
        (other) => isAlike(repeat, other, sharesRows),
      );
      if (original) overlaps.push({ repeat, original, isProved: false });
    }
    for (const transaction of isLast ? [] : unproved) {
      const known = this.#onDay(transaction);
      for (const key of [amountKey(transaction), ...proofKeys(transaction)]) {
        const list = known.get(key);
        if (list) list.push(transaction);
        else known.set(key, [transaction]);
      }
    }
    return overlaps;
  }

  /** Whether one of them starts or ends at a balance that the earlier lookalike of any has. */
  #meetsBalance(transactions: T[]): boolean {
    const lists = new Set(transactions.map((each) => this.#onDay(each).get(amountKey(each))));
    const balances = new Set([...lists].flatMap((list) => list ?? []).flatMap(balancesAround));
    return balances.size > 0 &&
      transactions.some((each) => balancesAround(each).some((cents) => balances.has(cents)));
  }

  #onDay({ date }: T): Map<Key, T[]> {
    const day = date.slice(0, 10);
    if (!this.#known.has(day)) this.#known.set(day, new Map());
    return this.#known.get(day)!;
  }
}

function amountKey({ amount }: Transaction): number {
  return Math.round(amount * 1e4);
}

function proofKeys(transaction: Transaction): string[] {
  const { balance, id } = transaction;
  const amount = amountKey(transaction);
  const keys = id ? [`${amount} id ${id}`] : [];
  if (balance !== undefined) keys.push(`${amount} balance ${Math.round(balance * 1e4)}`);
  return keys;
}

/** In cents, before a transaction and after it. */
function balancesAround({ balance, amount }: Transaction): number[] {
  return balance === undefined ? [] : [balance - amount, balance].map((at) => Math.round(at * 100));
}

function mayBeSame(a: Transaction, b: Transaction): boolean {
  const areBothTimed = a.date.length > 10 && b.date.length > 10;
  const isOtherTime = areBothTimed && a.date.slice(0, 16) !== b.date.slice(0, 16);
  return !isOtherTime && !differ(a.currency, b.currency) && mayBeSameAccount(a.account, b.account);
}

/** Whether nothing tells apart two transactions that nothing proves to be one. */
function isAlike(a: Transaction, b: Transaction, sharesRows: boolean): boolean {
  if (differ(a.balance, b.balance) && !sharesRows) return false;
  return a.layout !== b.layout || (shareWord(a.description, b.description) && !differ(a.id, b.id));
}

/** A bank rewords a payment once it is settled: `STARBUCKS` becomes `STARBUCKS #1234 SEATTLE`. */
function shareWord(a: string, b: string): boolean {
  if (a.startsWith(b) || b.startsWith(a)) return true;
  return a.match(/\p{L}{4,}/gu)?.some((word) => b.includes(word)) ?? false;
}

function differ<Value>(a: Value | undefined, b: Value | undefined): boolean {
  return a !== undefined && b !== undefined && a !== b;
}
