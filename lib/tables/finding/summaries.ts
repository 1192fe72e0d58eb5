/**
 * Tells totals and balances from payments. A shop may be called Total, and -10, -10, -20 may be
 * three payments. So it takes the arithmetic and a second sign: a label, no date, or a running
 * balance that does not move.
 */
import { type Label, namesFigure, namesPayment } from "./labels.ts";
import type { ParsedRow } from "./layout.ts";
import { isSame } from "./roles.ts";
import { type Ahead, RowsAhead } from "./rows_ahead.ts";
import { differBy, RunningSums } from "./running_sums.ts";
import type { StatementRows } from "./statement_rows.ts";

/** A row that may be a payment or a summary, and was taken for one of them. */
export interface UnsureRow {
  row: ParsedRow;
  amount: number;
  isCounted: boolean;
}

type Verdict = "payment" | "likely payment" | "likely summary" | "summary";

/** A row that may be a summary, with what is known of it. */
interface Case {
  row: ParsedRow;
  label?: Label;
  amount: number;
  isDated: boolean;
  /** The running balance is where it was. */
  isStill: boolean;
  ahead: RowsAhead;
}

/** A balance that was stated, and the payments up to it. */
interface Anchor {
  balance: number;
  net: number;
  rows: number;
  doubt?: UnsureRow;
}

/** A last row called Total that is this near to the sum may be the total of slightly other rows. */
const NEAR = 0.1;
/** So few payments may add up to the next by chance. */
const FEW_ROWS = 3;
/** Amounts of both signs come back to any sum by chance, given more rows than this. */
const MANY_ROWS = 100;

export class Summaries {
  readonly unsure = new Set<UnsureRow>();
  #sums: RunningSums;
  #anchors: Anchor[] = [];
  /** The doubtful payments that a later total may yet vouch for, and how many came before each. */
  #counted: { doubt: UnsureRow; place: number }[] = [];
  /** The labels of the totals that were proved. */
  #proved = new Set<Label | undefined>();
  /** How many payments each label has had, as that of a shop called Total. */
  #shops = new Map<string, number>();
  /** The row in which each name of the first rows is first met, unless it looked like a total there. */
  #payees: Map<string, number>;
  /** How many payments came before the last row that was set aside after some. */
  #closedAt = -1;
  #hasBlocks = false;
  #hasFoot = false;
  #hasLeadingTotals = false;
  #lastRow = 0;
  #sectionStart = 0;
  #balance?: number;
  #balanceBefore?: number;
  #net?: number;
  /** The first words of the payments that have no date: such a table dates each day only once. */
  #undatedNames: Set<string>;
  #hasUndatedPayment = false;
  #repeatsDates: boolean;

  /** `sample` has the table's first rows, and `wordColumns` is how many of its columns hold words. */
  constructor(private table: StatementRows, sample: ParsedRow[], private wordColumns: number) {
    this.#sums = new RunningSums(table);
    const payments = sample.filter((row) => !table.label(row));
    this.#payees = new Map(payments.toReversed().map((row) => [table.name(row), row.number]));
    const dates = payments.map((row) => table.isDated(row) && table.dateCell(row)!.text);
    this.#repeatsDates = dates.some((date, at) => date && date === dates[at - 1]);
    const undated = payments.filter((row) => this.#lacksOnlyDate(row));
    this.#undatedNames = new Set(undated.map((row) => this.#nameOf(row)));
  }

  /** Takes note of a payment. */
  count(row: ParsedRow): void {
    this.#hasUndatedPayment ||= this.#lacksOnlyDate(row);
    this.#record(row, this.table.net(row), this.table.balance(row));
  }

  /** The short way for most rows: counts one that has no label and is no sum. */
  countIfPlain(row: ParsedRow): boolean {
    if (this.table.isDated(row) ? this.table.label(row) : !this.#isPlainUndated(row)) return false;
    const balance = this.table.balance(row);
    const net = this.table.net(row);
    if (this.#isIdle(balance) || this.#isAfterSummary || this.#sums.findRun(net)) return false;
    this.#record(row, net, balance);
    return true;
  }

  #isPlainUndated(row: ParsedRow): boolean {
    const isDescribed = row.entries[this.table.roles.description ?? -1]?.kind === "text";
    return isDescribed && this.#hasUndatedPayment && this.#lacksOnlyDate(row) &&
      !this.mayBeSummary(row);
  }

  #record(row: ParsedRow, net: number | undefined, balance: number | undefined): void {
    this.#net = net;
    this.#sums.add(row, net);
    this.#lastRow = row.number;
    this.#balanceBefore = this.#balance;
    this.#balance = balance;
  }

  /** Another account, or another page of one, starts. */
  startSection(): void {
    this.#sums.mark();
    this.#sectionStart = this.#sums.rows;
  }

  /** Takes note of the balances that a title states. */
  readTitle(row: ParsedRow): void {
    if (this.table.label(row) !== "balance") return;
    for (const { kind, usual, other } of row.entries) {
      if (kind === "number") this.#anchor(Number(usual ?? other));
    }
  }

  /** A quick test, which most rows fail. */
  mayBeSummary(row: ParsedRow): boolean {
    if (this.table.label(row) !== undefined) return true;
    if (this.#sums.findRun(this.table.net(row))) return true;
    if (this.table.isDated(row)) {
      if (this.#isAfterSummary && namesFigure(this.table.name(row))) return true;
      return this.#isIdle(this.table.balance(row)) && this.#addsUp(row);
    }
    if (!this.table.hasDates) return this.wordColumns > 0 && this.#isBare(row) && this.#addsUp(row);
    const amount = this.table.amount(row);
    if (amount === undefined) return false;
    return this.#isFirst || this.#mayStartFoot || this.#addsUp(row) ||
      this.#anchorOf(amount) !== undefined;
  }

  /** Whether a row is to be set aside. One that is not has been counted. */
  judge(row: ParsedRow, rows: Ahead): boolean {
    const label = this.table.label(row);
    const amount = this.table.amount(row);
    const found = amount
      ? this.#weigh(row, label, amount, new RowsAhead(this.table, rows))
      : this.#weighEmpty(row, label, amount);
    // Among many payments to one shop, one will fit the arithmetic by chance.
    const isChance = found === "summary" && Boolean(amount) &&
      this.table.roles.balance === undefined &&
      this.table.isDated(row) && this.#paymentsTo(row) > FEW_ROWS;
    const verdict = isChance ? "likely payment" : found;
    const isCounted = verdict.endsWith("payment");
    const doubt = verdict.startsWith("likely") ? { row, amount: amount!, isCounted } : undefined;
    if (doubt) this.unsure.add(doubt);
    // Such a row would spoil the test of every later total.
    const isSuspect = doubt !== undefined && (label === "subtotal" || label === "balance");
    if (isCounted && !isSuspect) {
      if (doubt) this.#counted.push({ doubt, place: this.#sums.rows });
      if (label !== undefined) this.#shops.set(this.table.name(row), this.#paymentsTo(row) + 1);
      this.count(row);
      // If it is a total after all, the next one starts here.
      if (doubt && label === undefined) this.#sums.mark();
      return false;
    }
    this.#sums.mark();
    if (!this.#isFirst) this.#closedAt = this.#sums.rows;
    const isBalance = label === "balance" || (this.#isFirst && this.#mayBeBalance(row, label));
    if (isBalance && amount !== undefined) this.#anchor(amount, isCounted ? undefined : doubt);
    if (verdict === "summary" && amount) this.#proved.add(label);
    return !isCounted;
  }

  /** Nothing is at stake in a row with no amount, or with one of zero. */
  #weighEmpty(row: ParsedRow, label: Label | undefined, amount?: number): Verdict {
    if (label === "balance" || label === "subtotal") return "summary";
    if (label === undefined) return "payment";
    if (this.table.isDated(row)) {
      const hasOnlyBalance = amount === undefined && this.table.balance(row) !== undefined &&
        row.entries[this.table.roles.amount!]?.kind !== "text";
      return hasOnlyBalance ? "summary" : "payment";
    }
    const standsOut = this.table.hasDates || this.#isSparse(row) || label === "total";
    return standsOut ? "summary" : "payment";
  }

  #weigh(row: ParsedRow, label: Label | undefined, amount: number, ahead: RowsAhead): Verdict {
    const own = this.table.balance(row);
    const statesBalance = own !== undefined && isSame(Math.abs(own), Math.abs(amount));
    if (label === "balance" && statesBalance) return "summary";
    const motion = this.#motionOf(own, amount, ahead);
    if (motion === "moves" && label !== "subtotal") return "payment";
    const isDated = this.table.isDated(row);
    const known: Case = { row, label, amount, isDated, isStill: motion === "still", ahead };
    // What pays off a card equals the purchases before it, but for its sign.
    const paysOff = isDated && label === "mention" && !known.isStill &&
      namesPayment(this.table.name(row)) && !this.#sums.findRun(amount);
    if (paysOff) return "payment";
    if (this.#isProvedBalance(known)) return "summary";
    const rows = this.#sums.rowsSummedBy(row, label);
    if (label === "balance") return rows > 1 ? "summary" : this.#weighBalance(known);
    const verdict = label === undefined
      ? this.#weighUnlabelled(known, rows)
      : this.#weighTotal(known, label, rows) ?? this.#weighUnprovedTotal(known);
    return verdict === "payment" ? this.#weighRun(known) ?? this.#weighFoot(known) : verdict;
  }

  /** What the running balance does at a row, whether the oldest row is first or the newest. */
  #motionOf(
    own: number | undefined,
    amount: number,
    ahead: RowsAhead,
  ): "moves" | "still" | undefined {
    if (this.table.roles.balance === undefined) return undefined;
    const last = this.#balance;
    const next = ahead.step;
    if (own === undefined) {
      const goesOn = last !== undefined && next !== undefined &&
        (differBy(last, next.balance, next.net) || differBy(last, next.balance, this.#net ?? 0));
      return goesOn ? "still" : undefined;
    }
    if (last !== undefined && isSame(own, last)) return "still";
    if (last !== undefined && differBy(own, last, amount)) return "moves";
    if (next === undefined) return undefined;
    if (isSame(own, next.balance)) return "still";
    return differBy(own, next.balance, amount) ? "moves" : undefined;
  }

  /** Whether it differs from another balance by the payments between the two. */
  #isProvedBalance({ row, label, amount, ahead }: Case): boolean {
    if (!this.#mayBeBalance(row, label)) return false;
    const isSure = label === "balance" && !this.table.mayBeShop(row);
    const anchor = label !== undefined || ahead.isEnd ? this.#anchorOf(amount, isSure) : undefined;
    if (anchor) {
      if (anchor.doubt) this.unsure.delete(anchor.doubt);
      this.#vouchFor(this.#sums.rows - anchor.rows);
      return true;
    }
    if (label === "balance" && this.#meetsRunningBalance(amount, ahead)) return true;
    const mayOpen = label === "balance" || this.#isFirst;
    return mayOpen && ahead.hasBalanceAfter(amount, !this.table.isDated(row));
  }

  #mayBeBalance(row: ParsedRow, label: Label | undefined): boolean {
    if (label === undefined) return this.table.hasDates && !this.table.isDated(row);
    return label === "balance" || (label === "mention" && this.table.mentionsBalance(row));
  }

  /** The last payments add up to a total or a balance, so each of them is one. */
  #vouchFor(rows: number): void {
    const start = this.#sums.rows - rows;
    while ((this.#counted.at(-1)?.place ?? -1) >= start) {
      this.unsure.delete(this.#counted.pop()!.doubt);
    }
  }

  #meetsRunningBalance(amount: number, ahead: RowsAhead): boolean {
    const [last, next] = [this.#balance, ahead.step];
    const isBeside = (balance: number, net: number): boolean =>
      isSame(balance, amount) || differBy(balance, amount, net);
    return (last !== undefined && isBeside(last, this.#net ?? 0)) ||
      (next !== undefined && isBeside(next.balance, next.net));
  }

  #weighBalance(known: Case): Verdict {
    const { row, isDated, isStill, ahead } = known;
    const mayBeShop = this.table.mayBeShop(row);
    // An amount beside another balance is what changed that balance.
    if (this.table.balance(row) !== undefined && mayBeShop) {
      return isStill ? "likely payment" : "payment";
    }
    if (isStill) return "summary";
    if (mayBeShop && isDated && this.table.wordsIn(row).length > 1) return "payment";
    if (this.#isFirst || ahead.isEnd) return "likely summary";
    if (!isDated && (this.#standsOut(row) || (this.table.hasDates && !mayBeShop))) return "summary";
    return mayBeShop ? "payment" : "likely payment";
  }

  /** `rows` is how many before it add up to it. */
  #weighUnlabelled({ row, isDated, isStill }: Case, rows: number): Verdict {
    if (rows < 2 || this.wordColumns === 0 && !this.table.hasDates) return "payment";
    if (isDated) return isStill && this.#isIdle(this.table.balance(row)) ? "summary" : "payment";
    if (isStill || this.#isBare(row)) return "summary";
    return !this.table.hasDates || this.#datesOnceADay(row) ? "payment" : "likely summary";
  }

  /** Of a row that looks like a payment. Nothing unless it equals those before it. */
  #weighRun({ row, ahead }: Case): Verdict | undefined {
    const net = this.table.net(row);
    const run = this.#sums.findRun(net);
    const name = this.table.name(row);
    if (!run || (this.#payees.get(name) ?? Infinity) < row.number || !name) return undefined;
    const rows = this.#sums.rows - run.rows;
    const isFigure = namesFigure(name);
    // Two coffees and a lunch, or a purchase that was refunded and made again.
    const last = this.#net ?? 0;
    const isChance = isSame(net!, last) ||
      (rows === 2 && (isSame(net! / 2, last) || this.table.roles.signs?.hasRefunds));
    if (!isFigure && (isChance || (rows > MANY_ROWS && !ahead.isEnd))) return undefined;
    const isHabit = this.#hasBlocks || ahead.hasBlock;
    const isWide = this.#sums.totalsEveryColumn(row, run);
    // Any list may start with 1, 2 and 3.
    const standsOut = isHabit || isFigure || (rows > 2 && (isWide || ahead.isEnd));
    if (!this.table.hasDates && !standsOut) return undefined;
    this.#hasBlocks = true;
    this.#payees.delete(name);
    if (isFigure) return rows > 2 || isHabit ? "summary" : "likely summary";
    if (isWide && isHabit) return "summary";
    return this.#isAfterSummary ? "likely summary" : "likely payment";
  }

  /** Below the last payment stand taxes, averages and what is due, which no arithmetic here proves. */
  #weighFoot({ row, isDated, ahead }: Case): Verdict {
    const { table } = this;
    if (!table.hasDates || !this.#mayStartFoot || this.#isBare(row)) return "payment";
    const isFigure = namesFigure(table.name(row));
    if (isDated && !(isFigure && this.#isAfterSummary)) return "payment";
    // Such a row has a faulty date, or else is set off as a footer.
    const isOther = table.hasWordsForDate(row) &&
      (table.name(row) !== table.dateCell(row)!.text || row.number > this.#lastRow + 1);
    if (isOther || !ahead.isFoot) return "payment";
    this.#hasFoot = true;
    return isFigure || this.#isAfterSummary ? "likely summary" : "likely payment";
  }

  /** Nothing if no arithmetic speaks for the label. `rows` is how many before it add up to it. */
  #weighTotal(known: Case, label: Label, rows: number): Verdict | undefined {
    const { row, amount, isDated, isStill, ahead } = known;
    const needed = { subtotal: 1, total: 2, balance: 2, mention: 3 }[label];
    // Fuel for 50, 50 and 100.
    if (isDated && rows > 0 && rows <= FEW_ROWS && label === "total") {
      if (this.#paymentsTo(row) > 0) return "likely payment";
      if (!isStill && ahead.hasShop(this.table.name(row), amount)) return "likely payment";
    }
    if (rows >= needed) {
      this.#vouchFor(rows);
      return "summary";
    }
    if (rows > 0) {
      const hasNoDate = !isDated && !this.#datesOnceADay(row);
      if (hasNoDate || isStill || this.#proved.has(label) || ahead.nextAddsUp(label)) {
        return "summary";
      }
    }
    const mayLead = label === "subtotal" || this.#isFirst ||
      (label === "total" && this.#hasLeadingTotals);
    const rowsAfter = mayLead ? ahead.rowsSummedBy(amount) : 0;
    const isHabit = (): boolean =>
      label !== "mention" && (this.#hasLeadingTotals || ahead.nextAddsUp(label));
    if (rowsAfter >= needed || (rowsAfter > 0 && isHabit())) {
      this.#hasLeadingTotals = true;
      return "summary";
    }
    if (Math.max(rows, rowsAfter) < Math.max(1, needed - 1)) return undefined;
    return label === "mention" ? "likely summary" : "likely payment";
  }

  #weighUnprovedTotal({ row, label, amount, isDated, isStill, ahead }: Case): Verdict {
    if (label === "subtotal") return isDated && !isStill ? "likely payment" : "summary";
    const isBare = label === "total";
    if (isDated || this.#datesOnceADay(row)) {
      const isNear = Math.abs(amount - this.#sums.net) < Math.abs(amount) * NEAR;
      return isBare && isNear && this.#proved.size === 0 && this.#sums.rows > 2 && ahead.isEnd
        ? "likely payment"
        : "payment";
    }
    if (this.table.hasWordsForDate(row) || isStill) return "summary";
    if (this.#standsOut(row)) return isBare ? "summary" : "likely summary";
    if (!this.table.hasDates) {
      return isBare && this.wordColumns === 1 && !this.#isFirst ? "likely summary" : "payment";
    }
    const isLikely = this.#repeatsDates ||
      (isBare && (this.#proved.has(label) || ahead.isLastTotal));
    return isLikely ? "likely summary" : "likely payment";
  }

  get #isFirst(): boolean {
    return this.#sums.rows === this.#sectionStart;
  }

  get #isAfterSummary(): boolean {
    return this.#sums.rows === this.#closedAt;
  }

  get #mayStartFoot(): boolean {
    return this.#isAfterSummary || this.#hasFoot ||
      (!this.#hasUndatedPayment && this.#sums.rows > 1);
  }

  #addsUp(row: ParsedRow): boolean {
    return this.#sums.rowsSummedBy(row, undefined) > 1;
  }

  /** Whether a row's balance is missing or as before, right after a row that did move it. */
  #isIdle(balance: number | undefined): boolean {
    const last = this.#balance;
    if (last === undefined || (balance !== undefined && balance !== last)) return false;
    return this.#balanceBefore !== undefined && this.#balanceBefore !== last;
  }

  #anchor(balance: number, doubt?: UnsureRow): void {
    this.#anchors.push({ balance, net: this.#sums.net, rows: this.#sums.rows, doubt });
    if (this.#anchors.length > 4) this.#anchors.shift();
  }

  /** The earlier balance that leads to this one. With `mayRepeat`, also by no payment at all. */
  #anchorOf(amount: number, mayRepeat = false): Anchor | undefined {
    return this.#anchors.findLast(({ balance, net, rows }) =>
      (mayRepeat || rows < this.#sums.rows) && differBy(amount, balance, this.#sums.net - net)
    );
  }

  /** Of a row with no date: whether it is unlike the payments in more than that. */
  #standsOut(row: ParsedRow): boolean {
    if (this.table.hasWordsForDate(row)) return true;
    if (this.#datesOnceADay(row)) return false;
    const isSetOff = this.#lastRow > 0 && row.number > this.#lastRow + 1;
    return this.table.hasDates ? isSetOff : this.#isSparse(row);
  }

  #isSparse({ entries }: ParsedRow): boolean {
    return entries.filter(({ kind }) => kind === "text").length < this.wordColumns;
  }

  #isBare({ entries }: ParsedRow): boolean {
    return !entries.some(({ kind, usual }) =>
      kind === "date" || (kind === "text" && usual === undefined)
    );
  }

  /** Whether other payments show that this row may simply be of the day above it. */
  #datesOnceADay(row: ParsedRow): boolean {
    const others = this.#undatedNames.size - Number(this.#undatedNames.has(this.#nameOf(row)));
    return (others > 0 || this.#hasUndatedPayment) && this.#lacksOnlyDate(row);
  }

  #lacksOnlyDate(row: ParsedRow): boolean {
    return this.table.hasDates && (this.table.dateCell(row)?.kind ?? "blank") === "blank" &&
      this.table.net(row) !== undefined && !this.#isBare(row);
  }

  #paymentsTo(row: ParsedRow): number {
    return this.#shops.get(this.table.name(row)) ?? 0;
  }

  #nameOf(row: ParsedRow): string {
    const words = this.table.title(row) ?? row.entries.find(({ kind }) => kind === "text");
    return words?.text.split(" ")[0] ?? "";
  }
}
