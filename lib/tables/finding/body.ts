/** Tells a table's own rows from the titles, totals, notes and other tables around them. */
import { folded, namesDate } from "../vocabulary.ts";
import { fits, headingsIn, type Layout, listFilled, type ParsedRow } from "./layout.ts";
import type { Ahead } from "./rows_ahead.ts";
import type { StatementRows } from "./statement_rows.ts";
import { Summaries, type UnsureRow } from "./summaries.ts";
import { startsWithLabel } from "./titles.ts";

export type Reason =
  | "above the table"
  | "repeated header"
  | "total or balance"
  | "note or footer"
  | "another table";

export interface RowHandler {
  keep(row: ParsedRow): void;
  setAside(row: ParsedRow, reason: Reason): void;
}

/** A lone cell like this is a remark, and not a row whose other cells were left empty. */
const SENTENCE = /^[*#(]|: |\S+(\s+\S+){4}/;
/** A longer run of doubtful rows is no footer. */
const MAX_FOOTER_ROWS = 100;
/** How many rows after a possible total or balance are at hand when it is judged. */
const ROWS_AHEAD = 2000;

/** Takes a grid's rows in order, without the empty ones, and hands the table's own on in that order. */
export class RowSorter {
  #summaries: Summaries;
  #valueColumns: number[];
  #headings: string[];
  /** A possible total or balance, and the rows since. */
  #waiting: ParsedRow[] = [];
  /** Rows that are data if more data follows, and may be a footer if none does. */
  #doubtful: { row: ParsedRow; isFooter: boolean }[] = [];
  #lastKept = 0;
  /** While inside another table: its last column, and whether it has dates where this one has. */
  #other?: { width: number; hasDates: boolean };

  /** `sample` has the first rows below the header. */
  constructor(
    private layout: Layout,
    private table: StatementRows,
    sample: ParsedRow[],
    private handler: RowHandler,
  ) {
    const { kinds, header } = layout;
    this.#valueColumns = [...kinds.keys()].filter((column) =>
      kinds[column] === "date" || kinds[column] === "number" || table.roles.numbers.includes(column)
    );
    this.#headings = header?.entries.map(({ text }) => folded(text)) ?? [];
    const wordColumns = kinds.filter((kind, column) =>
      kind && !this.#valueColumns.includes(column)
    );
    this.#summaries = new Summaries(table, sample, wordColumns.length);
  }

  /** The rows that may have been taken for what they are not. It is complete after {@link end}. */
  get unsure(): Iterable<UnsureRow> {
    return this.#summaries.unsure;
  }

  add(row: ParsedRow): void {
    if (row.number < this.layout.firstRow) {
      if (row.number === this.layout.header?.number) return;
      this.#summaries.readTitle(row);
      return this.handler.setAside(row, "above the table");
    }
    const isCalm = this.#waiting.length + this.#doubtful.length === 0 && !this.#other;
    if (isCalm && this.#summaries.countIfPlain(row)) {
      this.#lastKept = row.number;
      return this.handler.keep(row);
    }
    if (this.#waiting.length === 0 && !this.#summaries.mayBeSummary(row)) return this.#sort(row);
    this.#waiting.push(row);
    if (this.#waiting.length >= 2 * ROWS_AHEAD) this.#sortWaiting(ROWS_AHEAD);
  }

  end(): void {
    this.#sortWaiting(0);
    this.#settleDoubtful(({ isFooter }) => isFooter);
  }

  /** Stops at a possible summary that has fewer than `needed` rows after it. */
  #sortWaiting(needed: number): void {
    const rows = this.#waiting;
    let at = 0;
    function* ahead(): Generator<ParsedRow> {
      for (let next = at + 1; next < rows.length; next++) yield rows[next]!;
    }
    for (; at < rows.length; at++) {
      const mayBeSummary = this.#summaries.mayBeSummary(rows[at]!);
      if (mayBeSummary && rows.length - at <= needed) break;
      this.#sort(rows[at]!, mayBeSummary ? ahead : undefined);
    }
    this.#waiting = rows.slice(at);
  }

  /** `ahead` is given for a row that may be a total or a balance. */
  #sort(row: ParsedRow, ahead?: Ahead): void {
    const isDated = this.table.isDated(row);
    const reason = isDated && !this.#other ? undefined : this.#reasonAgainst(row, isDated);
    if (reason) return this.handler.setAside(row, reason);
    const isJudged = ahead !== undefined && this.#valueColumns.length > 0;
    if (isJudged && this.#summaries.judge(row, ahead)) {
      return this.handler.setAside(row, "total or balance");
    }
    if (!isDated && this.#isNote(row)) return this.handler.setAside(row, "note or footer");
    const isFooter = isDated ? undefined : this.#doubtAbout(row);
    if (!isFooter) {
      this.#lastKept = row.number;
      if (!isJudged) this.#summaries.count(row);
    }
    if (isFooter !== undefined && this.#doubtful.length < MAX_FOOTER_ROWS) {
      this.#doubtful.push({ row, isFooter });
      return;
    }
    if (this.#doubtful.length > 0) this.#settleDoubtful(() => false);
    this.handler.keep(row);
  }

  #settleDoubtful(isNoData: (doubt: { row: ParsedRow; isFooter: boolean }) => boolean): void {
    for (const doubt of this.#doubtful.splice(0)) {
      if (isNoData(doubt)) this.handler.setAside(doubt.row, "note or footer");
      else this.handler.keep(doubt.row);
    }
  }

  #reasonAgainst(row: ParsedRow, isDated: boolean): Reason | undefined {
    if (!isDated && this.#repeatsHeader(row)) {
      this.#other = undefined;
      this.#summaries.startSection();
      // What stands between two accounts is the footer of one or the title of the next.
      this.#settleDoubtful(({ row, isFooter }) => isFooter && this.table.hasWordsForDate(row));
      return "repeated header";
    }
    if (this.#other) {
      const isOwn = widthOf(row) > this.#other.width || (isDated && !this.#other.hasDates);
      if (!isOwn || !fits(row, this.layout.kinds)) return "another table";
      this.#other = undefined;
    }
    if (isDated || this.#valueColumns.length === 0) return undefined;
    if (!this.#hasValue(row) && this.#startsAnotherTable(row)) {
      const hasDates = namesDate(this.table.dateCell(row)?.text ?? "");
      this.#other = { width: widthOf(row), hasDates };
      this.#summaries.startSection();
      return "another table";
    }
    if (!this.table.hasWordsForDate(row) || !startsWithLabel(row)) return undefined;
    this.#summaries.startSection();
    return "note or footer";
  }

  /** Nothing for a row that is plainly data. Otherwise, whether it is a footer if it comes last. */
  #doubtAbout(row: ParsedRow): boolean | undefined {
    const { kinds } = this.layout;
    if (kinds.length < 2) return undefined;
    const filled = listFilled(row);
    const isComplete = this.#valueColumns.length === 0 ? filled.length > 1 : this.#hasValue(row);
    if (isComplete && !this.table.hasDates) return undefined;
    const isSetOff = this.#lastKept > 0 && row.number > this.#lastKept + 1;
    if (!isComplete) return isSetOff || (filled.length === 1 && SENTENCE.test(filled[0]!.text));
    if (this.table.hasWordsForDate(row)) return isSetOff && filled.length <= 3;
    const isDescribed = row.entries[kinds.indexOf("text")]?.kind === "text";
    return !isDescribed && filled.length < kinds.filter(Boolean).length / 2;
  }

  #hasValue({ entries }: ParsedRow): boolean {
    return this.#valueColumns.some((column) =>
      (entries[column]?.usual ?? entries[column]?.other) !== undefined
    );
  }

  #repeatsHeader({ entries }: ParsedRow): boolean {
    return this.#headings.length > 0 &&
      this.#headings.every((heading, column) => heading === folded(entries[column]?.text ?? ""));
  }

  #startsAnotherTable(row: ParsedRow): boolean {
    const filled = listFilled(row);
    if (this.#lastKept === 0 || filled.length < 2 || filled.some(({ kind }) => kind !== "text")) {
      return false;
    }
    const isSetOff = row.number > this.#lastKept + 1;
    const headings = headingsIn(row);
    return !fits(row, this.layout.kinds) && headings >= (isSetOff ? 1 : 2);
  }

  /** Of a row with no date. */
  #isNote(row: ParsedRow): boolean {
    if (!this.table.hasDates || this.#hasValue(row)) return false;
    const usual = this.layout.kinds.filter(Boolean).length;
    const { numbers, balance = -1 } = this.table.roles;
    return listFilled(row).length <= Math.max(1, usual / 2) ||
      [...numbers, balance].every((column) => (row.entries[column]?.kind ?? "blank") === "blank");
  }
}

function widthOf({ entries }: ParsedRow): number {
  return entries.findLastIndex(({ kind }) => kind !== "blank") + 1;
}
