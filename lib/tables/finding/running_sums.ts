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
    return sums[sums.length - 2]! + sums[sums.length - 1]!;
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
      for (let place = 0; rows > 0 && place < numbers.length; place++) {
        const isAmount = numbers[place] === amount || numbers[place] === credit?.index;
        const value = (takesAny || isAmount) && this.table.number(row, numbers[place]!);
        if (!value) continue;
        if (this.#isTotal(value, mark, place, isPlain)) return rows;
        if (isAmount && this.#isTotal(value, mark, numbers.length, isPlain)) return rows;
      }
    }
    return 0;
  }

  /** Where two or more payments start whose net amount this is: at the first, or at the last mark. */
  findRun(net: number | undefined): Mark | undefined {
    if (!net) return undefined;
    const first = this.#marks[0]!;
    const mark = isSame(net, this.net) ? first : this.#marks[this.#marks.length - 1]!;
    const total = this.#since(mark, 2 * this.table.roles.numbers.length);
    return isSame(net, total) && this.#now.rows - mark.rows > 1 ? mark : undefined;
  }

  /** Whether a row has several numbers, and each is the total of its column. */
  totalsEveryColumn(row: ParsedRow, mark: Mark): boolean {
    const values = this.table.roles.numbers.map((index) => this.table.number(row, index));
    return values.filter(Boolean).length > 1 &&
      values.every((value, place) => !value || isSame(value, this.#since(mark, 2 * place)));
  }

  #since({ sums: before }: Mark, at: number): number {
    const { sums } = this.#now;
    return sums[at]! + sums[at + 1]! - before[at]! - before[at + 1]!;
  }

  /** With `bySide`, it may also be what came in or what went out. */
  #isTotal(value: number, mark: Mark, place: number, bySide: boolean): boolean {
    const total = this.#since(mark, 2 * place);
    if (!bySide) {
      return this.rows - mark.rows > 1 ? differBy(value, 0, total) : isSame(value, total);
    }
    const income = this.#now.sums[2 * place]! - mark.sums[2 * place]!;
    return [total, income, total - income].some((sum) => differBy(value, 0, sum));
  }
}

/** Whether two balances differ by some payments, whichever is the earlier, and of a card too. */
export function differBy(first: number, second: number, payments: number): boolean {
  return isSame(Math.abs(first - second), Math.abs(payments));
}
