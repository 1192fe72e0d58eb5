/** Reads the rows of a table for what they are in a statement: a date, a label, an amount, a balance. */
import { NINE, type ParsedCell, ZERO } from "../cells/parsed_cell.ts";
import { type Column, readValue } from "./columns.ts";
import { type Label, mayNameShop, mentionsBalance, readLabel } from "./labels.ts";
import type { ParsedRow } from "./layout.ts";
import { asNumber, type CellReader, netAmount, type Roles } from "./roles.ts";

export class StatementRows {
  /** Only a table of dated amounts has rows that stand out by having no date. */
  readonly hasDates: boolean;
  #columns: (Column | undefined)[] = [];
  #read: CellReader<ParsedRow> = ({ entries }, index) => {
    const column = this.#columns[index];
    return column && readValue(entries[index], column);
  };

  constructor(readonly roles: Roles, columns: Column[]) {
    for (const column of columns) this.#columns[column.index] = column;
    this.hasDates = roles.date !== undefined && roles.numbers.length > 0;
  }

  dateCell({ entries }: ParsedRow): ParsedCell | undefined {
    return this.hasDates ? entries[this.roles.date!] : undefined;
  }

  isDated(row: ParsedRow): boolean {
    const kind = this.dateCell(row)?.kind;
    return kind === "date" ||
      (kind === "number" && this.#columns[this.roles.date!]!.type !== "date");
  }

  hasWordsForDate(row: ParsedRow): boolean {
    return this.dateCell(row)?.kind === "text";
  }

  number(row: ParsedRow, index: number): number | undefined {
    const entry = row.entries[index];
    const column = this.#columns[index];
    return entry && column && asNumber(readValue(entry, column));
  }

  net(row: ParsedRow): number | undefined {
    const { amount, credit, signs } = this.roles;
    const isSigned = amount !== undefined && !credit && !signs;
    return isSigned ? this.number(row, amount) : netAmount(this.roles, row, this.#read);
  }

  /** Its net amount, or else any quantity that it has. */
  amount(row: ParsedRow): number | undefined {
    const { amount, numbers } = this.roles;
    const net = this.net(row);
    // The totals of both sides may cancel out.
    if (net !== undefined) return net || (this.number(row, amount!) ?? 0);
    return numbers.map((index) => this.number(row, index)).find((value) => value !== undefined);
  }

  balance(row: ParsedRow): number | undefined {
    return this.roles.balance === undefined ? undefined : this.number(row, this.roles.balance);
  }

  /** The first cell that has words. */
  title({ entries }: ParsedRow): ParsedCell | undefined {
    for (let index = 0; index < entries.length; index++) {
      if (this.#isWords(entries[index]!, index)) return entries[index];
    }
    return undefined;
  }

  /** What it calls itself. */
  name(row: ParsedRow): string {
    return row.entries[this.roles.description ?? -1]?.text || (this.title(row)?.text ?? "");
  }

  wordsIn({ entries }: ParsedRow): string[] {
    return entries.filter((entry, index) => this.#isWords(entry, index)).map(({ text }) => text);
  }

  label(row: ParsedRow): Label | undefined {
    const title = this.title(row);
    if (!title) return undefined;
    const described = row.entries[this.roles.description ?? 0];
    const label = readLabel(title.text) ??
      (described && described !== title ? readLabel(described.text) : undefined);
    if (label === undefined) return this.isDated(row) ? undefined : this.#laterBalance(row);
    if (label !== "balance") return label;
    // A way of paying may be called Balance, so one word among others is not enough.
    const words = this.wordsIn(row);
    const isOneWord = words.length > 1 && words.some((text) => /^(balance|saldo)$/i.test(text));
    return isOneWord && this.isDated(row) ? "mention" : label;
  }

  /** Whether its label, which is that of a balance, may as well be a name. */
  mayBeShop({ entries }: ParsedRow): boolean {
    return entries.some(({ text }) => mayNameShop(text));
  }

  mentionsBalance({ entries }: ParsedRow): boolean {
    return entries.some(({ kind, text }) => kind === "text" && mentionsBalance(text));
  }

  /** Not a debit's mark, a currency's code or a time of day. */
  #isWords({ kind, text }: ParsedCell, index: number): boolean {
    if (kind !== "text" || index === this.roles.signs?.index) return false;
    const first = text.charCodeAt(0);
    return (first < ZERO || first > NINE) && (text.length > 3 || /^(\w[a-z]{2}|SUM)$/.test(text));
  }

  #laterBalance({ entries }: ParsedRow): Label | undefined {
    const isBalance = ({ kind, text }: ParsedCell): boolean =>
      kind === "text" && text.includes(" ") && readLabel(text) === "balance";
    return entries.some(isBalance) ? "balance" : undefined;
  }
}
