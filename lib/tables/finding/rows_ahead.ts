/** What the rows after a possible total or balance show about it. */
import { type Label, namesFigure } from "./labels.ts";
import type { ParsedRow } from "./layout.ts";
import { isSame } from "./roles.ts";
import { differBy } from "./running_sums.ts";
import type { StatementRows } from "./statement_rows.ts";

/** The rows that come next, as far as they have been read. */
export type Ahead = () => Iterable<ParsedRow>;

/** A row that may be a total or a balance, or the end, with the payments on the way to it. */
interface Stop {
  amount?: number;
  rows: number;
  /** With the rows that may be shops, and without them. */
  sums: number[];
}

const BALANCES_TRIED = 5;
const TOTALS_TRIED = 100;
const MAX_FOOT_ROWS = 20;

export class RowsAhead {
  constructor(private table: StatementRows, private rows: Ahead) {}

  /** Whether no payment follows, before the table ends or another account starts. */
  get isEnd(): boolean {
    for (const row of this.rows()) {
      const label = this.table.label(row);
      if (label === "balance" || label === "subtotal") continue;
      if (this.table.hasWordsForDate(row)) return true;
      const isLoose = !this.table.isDated(row) && (label !== undefined || !this.table.title(row));
      if (this.table.amount(row) !== undefined && !isLoose) return false;
    }
    return true;
  }

  /** Whether neither a payment nor another total follows. */
  get isLastTotal(): boolean {
    const [next] = this.rows();
    const label = next && this.table.label(next);
    return this.isEnd && label !== "total" && label !== "subtotal";
  }

  /** Whether only a few rows follow, and none is plainly a payment. */
  get isFoot(): boolean {
    const { table } = this;
    let rows = 0;
    for (const row of this.rows()) {
      if (table.hasWordsForDate(row) && table.amount(row) === undefined) break;
      const isPayment = table.isDated(row) && !table.label(row) && !namesFigure(table.name(row));
      if (isPayment || ++rows > MAX_FOOT_ROWS) return false;
    }
    return true;
  }

  /** Whether the next payments also end in a row that equals them. */
  get hasBlock(): boolean {
    return this.#stops(() => true).take(TOTALS_TRIED)
      .some(({ amount, rows, sums }) => amount && rows > 1 && isSame(amount, sums[0]!));
  }

  /** Whether the next dated row of this name totals nothing, even with `carried` added. */
  hasShop(name: string, carried: number): boolean {
    const isNamesake = (row: ParsedRow): boolean =>
      this.table.isDated(row) && this.table.name(row) === name;
    const [next] = this.#stops(isNamesake);
    const { amount, rows, sums } = next!;
    return amount !== undefined && rows > 0 &&
      !sums.some((sum) => differBy(amount, 0, sum) || differBy(amount, carried, sum));
  }

  /** The next row that has both an amount and a balance. */
  get step(): { balance: number; net: number } | undefined {
    for (const row of Iterator.from(this.rows()).take(BALANCES_TRIED)) {
      const [balance, net] = [this.table.balance(row), this.table.net(row)];
      if (balance !== undefined && net) return { balance, net };
    }
    return undefined;
  }

  /** Whether a later balance differs from this one by the payments between them. */
  hasBalanceAfter(balance: number, takesUndated: boolean): boolean {
    const isStop = (row: ParsedRow, label?: Label): boolean =>
      label === "balance" || (takesUndated && label === undefined && !this.table.isDated(row));
    return this.#stops(isStop).take(BALANCES_TRIED).some(({ amount, rows, sums }) =>
      amount !== undefined && rows > 0 && sums.some((sum) => differBy(balance, amount, sum))
    );
  }

  /** How many of the next payments an amount is the total of, as where the newest row is first. */
  rowsSummedBy(total: number): number {
    const stops = this.#stops((_, label) => label !== undefined && label !== "mention");
    return stops.take(TOTALS_TRIED)
      .find(({ rows, sums }) => rows > 0 && sums.some((sum) => isSame(sum, total)))?.rows ?? 0;
  }

  /** Whether the next row with such a label is the total of the payments before it, or after it. */
  nextAddsUp(own: Label): boolean {
    const stops = this.#stops((_, label) => label === own).take(TOTALS_TRIED).toArray();
    const at = stops.findIndex(({ amount }) => amount !== undefined);
    const { amount, rows, sums } = stops[at] ?? {};
    if (amount === undefined || !sums) return false;
    const passed = sums[0]! + amount;
    return (rows! > 1 && isSame(sums[0]!, amount)) ||
      stops.slice(at + 1).some((stop) =>
        stop.rows > rows! + 2 && isSame(stop.sums[0]! - passed, amount)
      );
  }

  *#stops(isStop: (row: ParsedRow, label?: Label) => boolean): Generator<Stop> {
    let rows = 0;
    let sure = 0;
    let unsure = 0;
    for (const row of this.rows()) {
      const net = this.table.net(row);
      // The next account's title or header.
      if (net === undefined && this.table.hasWordsForDate(row)) {
        yield { rows, sums: [sure + unsure, sure] };
      }
      if (net === undefined) continue;
      const label = this.table.label(row);
      const isStopping = isStop(row, label);
      if (isStopping) yield { amount: net, rows, sums: [sure + unsure, sure] };
      if (label === "subtotal" || (label === "balance" && !this.table.mayBeShop(row))) continue;
      rows++;
      if (isStopping || label === "total" || label === "balance") unsure += net;
      else sure += net;
    }
    yield { rows, sums: [sure + unsure, sure] };
  }
}
