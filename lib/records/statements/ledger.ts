/** Puts statements together into one list of movements, each of which counts once. */
import { daysBetween } from "../../math/calendar.ts";
import { isSame } from "../../tables/finding/roles.ts";
import { type Overlap, OverlapFinder, type Transaction } from "../../tables/loading/overlaps.ts";
import { folded } from "../../tables/vocabulary.ts";
import { byCodeUnit } from "../../text/fold.ts";
import { rounded } from "../money.ts";
import { unifyAccounts } from "./accounts.ts";
import type { Movement, Statement } from "./statement.ts";

/** A statement, and where it was found. */
export interface Filed extends Statement {
  file: string;
  /** Of the file's content. */
  hash: string;
  isRecognised?: boolean;
}

export interface Booking extends Transaction {
  movement: Movement;
  statement: Filed;
}

export interface Ledger {
  statements: Filed[];
  /** By date. */
  bookings: Booking[];
  overlaps: Overlap<Booking>[];
}

/** A bank books a payment within this many days of its being made. */
const BOOKING_DAYS = 7;

export function joinStatements(found: Filed[]): Ledger {
  const statements = unifyAccounts(found);
  const finder = new OverlapFinder<Booking>();
  const byAmount = new Map<number, Booking[]>();
  const byHash = new Map<string, Booking[]>();
  const overlaps: Overlap<Booking>[] = [];
  const bookings: Booking[] = [];
  // The surest reading of a movement is the one that is kept.
  const files = Map.groupBy(statements.toSorted((a, b) => rank(a) - rank(b)), ({ file }) => file);
  for (const inFile of files.values()) {
    const own = inFile.flatMap((statement) => listBookings(statement, byAmount));
    const twin = byHash.get(inFile[0]!.hash);
    const shared = twin?.length === own.length
      ? own.map((repeat, at) => ({ repeat, original: twin[at]!, isProved: true }))
      : finder.add(own.filter(({ date }) => date !== ""));
    const repeats = new Set(shared.filter(({ isProved }) => isProved).map(({ repeat }) => repeat));
    byHash.set(inFile[0]!.hash, twin ?? own);
    for (const overlap of shared) overlaps.push(overlap);
    for (const booking of own.filter((booking) => !repeats.has(booking))) {
      bookings.push(booking);
      if (!byAmount.has(booking.amount)) byAmount.set(booking.amount, []);
      byAmount.get(booking.amount)!.push(booking);
    }
  }
  bookings.sort((a, b) => byCodeUnit(a.movement.date ?? "", b.movement.date ?? ""));
  return { statements, bookings, overlaps };
}

function rank({ status, isRecognised }: Filed): number {
  return ["balanced", "unbalanced", "unchecked"].indexOf(status) * 2 +
    Number(isRecognised ?? false);
}

/** The balance after each row, where it is not printed but follows from the closing one. */
function listBalances({ rows, closing }: Statement): (number | undefined)[] {
  let balance = closing;
  return rows.toReversed().map((row) => {
    const after = row.balance ?? balance;
    balance = after === undefined ? undefined : rounded(after - row.amount);
    return after;
  }).reverse();
}

/** Two formats may date a payment differently, so each takes the day of its earlier likeness. */
function listBookings(statement: Filed, earlier: Map<number, Booking[]>): Booking[] {
  const { account, layout, status } = statement;
  const balances = listBalances(statement);
  return statement.rows.map((movement, at) => {
    const { date = "", otherDate, amount, id } = movement;
    const balance = balances[at];
    const near = (earlier.get(amount) ?? []).slice(-1000).filter((other) =>
      (!account || !other.account || other.account === account) &&
      Math.abs(daysBetween(other.date, date)) <= BOOKING_DAYS
    );
    const proof = near.find((other) =>
      isSame(other.balance ?? NaN, balance ?? NaN) &&
      (other.date === date || other.layout !== layout)
    );
    const likeness = proof ?? near.find((other) => other.date === date) ??
      near.find((other) =>
        other.layout !== layout && (other.date === otherDate || other.movement.otherDate === date)
      );
    const currency = movement.currency ?? statement.currency;
    return {
      movement,
      statement,
      date: likeness?.date ?? date,
      amount,
      currency: currency === "$" ? undefined : currency,
      account,
      // A closing balance that nothing confirms may be of a later day.
      balance: status === "balanced" || proof ? balance : movement.balance,
      id,
      description: folded(movement.description),
      layout,
    };
  });
}
