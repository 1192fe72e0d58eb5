/** The arithmetic that tells a total or a balance from a payment. */
import type { Label } from "./labels.ts";
import type { ParsedRow } from "./layout.ts";
import { isSame } from "./roles.ts";
import type { StatementRows } from "./statement_rows.ts";

/** The payments up to some row. For each column and then for the net amount: what came in, and went out. */
interface Mark {
  rows: number;
  sums: Float64Array;
}

/** A month of daily totals, and some to spare. */
const MARKS_KEPT = 40;

/** Adds up a table's payments, and tests other rows against them. */
export class RunningSums {
  #now: Mark;
  /** Where a total may start: at the first row, or after another total. */
  #marks: Mark[];

  constructor(private table: StatementRows) {
    this.#now = { rows: 0, sums: new Float64Array(2 * table.roles.numbers.length + 2) };
    this.#marks = [{ rows: 0, sums: this.#now.sums.slice() }];
  }

  get rows(): number {
    return this.#now.rows;
  }

  get net(): number {
    const { sums } = this.#now;
    return sums.at(-2)! + sums.at(-1)!;
  }

  add(row: ParsedRow, net: number | undefined): void {
    const { numbers } = this.table.roles;
    const { sums } = this.#now;
    this.#now.rows++;
    for (let place = 0; place <= numbers.length; place++) {
      const value = place < numbers.length ? this.table.number(row, numbers[place]!) : net;
      if (value) sums[2 * place + (value < 0 ? 1 : 0)]! += value;
    }
  }

  mark(): void {
    if (this.#marks.at(-1)!.rows === this.#now.rows) return;
    this.#marks.push({ rows: this.#now.rows, sums: this.#now.sums.slice() });
    if (this.#marks.length > MARKS_KEPT) this.#marks.splice(1, 1);
  }

  /**
   * How many of the payments before it a row is the total of, or 0. The plainer its label, the more
   * ways are tried, since each is a chance for a payment to fit by accident.
   */
  rowsSummedBy(row: ParsedRow, label: Label | undefined): number {
    const { numbers, amount, credit } = this.table.roles;
    const isDated = this.table.isDated(row);
    const isPlain = label === "subtotal" || (label === "total" && !isDated);
    const marks = isPlain || label === "total"
      ? this.#marks
      : [this.#marks[0]!, this.#marks.at(-1)!];
    const takesAny = (!isDated && label !== undefined) || !this.table.hasDates ||
      !this.table.net(row);
    for (const mark of marks) {
      const rows = this.#now.rows - mark.rows;
      const isTotal = rows > 0 && numbers.some((index, place) => {
        const value = this.table.number(row, index);
        if (!value || !(takesAny || index === amount || index === credit?.index)) return false;
        const places = index === amount || index === credit?.index
          ? [place, numbers.length]
          : [place];
        return places.flatMap((at) => this.#totalsSince(mark, at, isPlain))
          .some((total) =>
            isSame(total, value) || ((rows > 1 || isPlain) && isSame(-total, value))
          );
      });
      if (isTotal) return rows;
    }
    return 0;
  }

  /** With `bySide`, also what came in and what went out. */
  #totalsSince({ sums: before }: Mark, place: number, bySide: boolean): number[] {
    const [income, outgo] = [2 * place, 2 * place + 1].map((at) =>
      this.#now.sums[at]! - before[at]!
    );
    return bySide ? [income! + outgo!, income!, outgo!] : [income! + outgo!];
  }
}

/** Whether two balances differ by some payments, whichever is the earlier, and of a card too. */
export function differBy(first: number, second: number, payments: number): boolean {
  return isSame(Math.abs(first - second), Math.abs(payments));
}
