/** Tells a table's own rows from the titles, totals, notes and other tables around them. */
import type { Entry } from "./entry.ts";
import { type EntryRow, filledOf, fits, headingsIn, type Layout } from "./layout.ts";
import { folded, summaryIn } from "./vocabulary.ts";

export type Reason =
  | "above the table"
  | "repeated header"
  | "total or balance"
  | "note or footer"
  | "another table";

export interface RowHandler {
  keep(row: EntryRow): void;
  setAside(row: EntryRow, reason: Reason): void;
}

/** A lone cell like this is a remark, and not a row whose other cells were left empty. */
const SENTENCE = /^[*#(]|: |\S+(\s+\S+){4}/;
/** A longer run of doubtful rows is no footer. */
const MAX_FOOTER_ROWS = 100;

/** Takes a grid's rows in order, without the empty ones, and hands each on in the same order. */
export class RowSorter {
  #dateColumn: number;
  #valueColumns: number[];
  #headings: string[];
  /** Rows that are data if more data follows, and may be a footer if none does. */
  #doubtful: { row: EntryRow; isFooter: boolean }[] = [];
  /** Each number column's total in both readings, overall and since the last subtotal. */
  #sums: { column: number; all: [number, number]; before: [number, number] }[];
  #kept = 0;
  #lastKept = 0;
  /** While inside another table, its last column. */
  #otherWidth?: number;

  constructor(private layout: Layout, private handler: RowHandler) {
    const { kinds, header } = layout;
    const columns = [...kinds.keys()];
    // Only a table of dated amounts has rows that stand out by having no date.
    this.#dateColumn = kinds.includes("number") ? kinds.indexOf("date") : -1;
    this.#valueColumns = columns.filter((column) => /date|number/.test(kinds[column] ?? ""));
    this.#headings = header?.entries.map(({ text }) => folded(text)) ?? [];
    this.#sums = columns.filter((column) => kinds[column] === "number")
      .map((column) => ({ column, all: [0, 0], before: [0, 0] }));
  }

  add(row: EntryRow): void {
    if (row.number === this.layout.header?.number) return;
    const reason = this.#reasonAgainst(row);
    if (reason) return this.handler.setAside(row, reason);
    const isFooter = this.#doubtAbout(row);
    if (isFooter !== undefined && this.#doubtful.length < MAX_FOOTER_ROWS) {
      this.#doubtful.push({ row, isFooter });
      if (!isFooter) this.#count(row);
      return;
    }
    if (this.#doubtful.length > 0) {
      for (const earlier of this.#doubtful.splice(0)) this.handler.keep(earlier.row);
    }
    this.#count(row);
    this.handler.keep(row);
  }

  end(): void {
    for (const { row, isFooter } of this.#doubtful.splice(0)) {
      if (isFooter) this.handler.setAside(row, "note or footer");
      else this.handler.keep(row);
    }
  }

  #reasonAgainst(row: EntryRow): Reason | undefined {
    if (row.number < this.layout.firstRow) return "above the table";
    const isDated = row.entries[this.#dateColumn]?.kind === "date";
    if (!isDated && this.#repeatsHeader(row)) {
      this.#otherWidth = undefined;
      return "repeated header";
    }
    if (this.#otherWidth !== undefined) {
      const isBack = widthOf(row) > this.#otherWidth && fits(row, this.layout.kinds);
      if (!isBack) return "another table";
      this.#otherWidth = undefined;
    }
    if (this.#valueColumns.length === 0) return undefined;
    if (isDated) return this.#isDatedSummary(row) ? "total or balance" : undefined;
    const hasValue = this.#hasValue(row);
    if (!hasValue && this.#startsAnotherTable(row)) {
      this.#otherWidth = widthOf(row);
      return "another table";
    }
    if (this.#isSummary(row)) {
      for (const sum of this.#sums) sum.before = [...sum.all];
      return "total or balance";
    }
    return !hasValue && this.#isNote(row) ? "note or footer" : undefined;
  }

  /** Nothing for a row that is plainly data. Otherwise, whether it is a footer if it comes last. */
  #doubtAbout(row: EntryRow): boolean | undefined {
    const { kinds } = this.layout;
    if (row.entries[this.#dateColumn]?.kind === "date" || kinds.length < 2) return undefined;
    const filled = filledOf(row);
    const isComplete = this.#valueColumns.length === 0 ? filled.length > 1 : this.#hasValue(row);
    if (isComplete && this.#dateColumn < 0) return undefined;
    const isSetOff = this.#kept > 0 && row.number > this.#lastKept + 1;
    if (!isComplete) return isSetOff || (filled.length === 1 && SENTENCE.test(filled[0]!.text));
    if (row.entries[this.#dateColumn]?.kind === "text") return isSetOff && filled.length <= 3;
    const isDescribed = row.entries[kinds.indexOf("text")]?.kind === "text";
    return !isDescribed && filled.length < kinds.filter(Boolean).length / 2;
  }

  #count({ number, entries }: EntryRow): void {
    this.#kept++;
    this.#lastKept = number;
    for (const { column, all } of this.#sums) {
      const entry = entries[column];
      if (entry?.kind !== "number") continue;
      all[0] += (entry.usual ?? entry.other) as number;
      all[1] += (entry.other ?? entry.usual) as number;
    }
  }

  #hasValue({ entries }: EntryRow): boolean {
    return this.#valueColumns.some((column) =>
      /code|number|date/.test(entries[column]?.kind ?? "")
    );
  }

  #repeatsHeader({ entries }: EntryRow): boolean {
    return this.#headings.length > 0 &&
      this.#headings.every((heading, column) => heading === folded(entries[column]?.text ?? ""));
  }

  #startsAnotherTable(row: EntryRow): boolean {
    const filled = filledOf(row);
    if (this.#kept === 0 || filled.length < 2 || filled.some(({ kind }) => kind !== "text")) {
      return false;
    }
    const isSetOff = row.number > this.#lastKept + 1;
    const headings = headingsIn(row);
    return !fits(row, this.layout.kinds) && headings >= (isSetOff ? 1 : 2);
  }

  /** A shop may be called Total, and a way of paying Balance, so one word is not enough. */
  #isDatedSummary(row: EntryRow): boolean {
    const label = row.entries.find(isLabel);
    const summary = label && summaryIn(label.text);
    if (summary === "total") return this.#kept > 1 && this.#addsUp(row);
    return summary === "balance" &&
      (label!.text.includes(" ") || row.entries.filter(isLabel).length === 1);
  }

  #isSummary(row: EntryRow): boolean {
    const { kinds } = this.layout;
    const labels = row.entries.filter(({ kind }) => kind === "text");
    const labelColumns = kinds.filter((kind) => kind === "text" || kind === "date").length;
    if (labels.length === 0) {
      const isBare = labelColumns > 0 && row.entries.every(({ kind }) => kind !== "date");
      return isBare && this.#kept > 1 && this.#addsUp(row);
    }
    const summary = summaryIn(labels[0]!.text) ?? (labels.some(isBalance) ? "balance" : undefined);
    if (!summary) return false;
    const isSparse = this.#dateColumn >= 0 || labels.length < labelColumns;
    if (isSparse || this.#addsUp(row)) return true;
    return summary === "total" && labelColumns === 1 && this.#kept > 0;
  }

  /** Whether some amount is the total of those above it. */
  #addsUp({ entries }: EntryRow): boolean {
    return this.#sums.some(({ column, all, before }) => {
      const { usual, other } = entries[column] ?? {};
      return [usual ?? other, other ?? usual].some((amount, reading) => {
        const totals = [all[reading]!, all[reading]! - before[reading]!];
        return amount && totals.some((total) => Math.abs(total - Number(amount)) < 0.005);
      });
    });
  }

  /** Of a row with no amount and no date. */
  #isNote(row: EntryRow): boolean {
    if (this.#dateColumn < 0) return false;
    const usual = this.layout.kinds.filter(Boolean).length;
    return filledOf(row).length <= Math.max(1, usual / 2) ||
      this.#sums.every(({ column }) => (row.entries[column]?.kind ?? "blank") === "blank");
  }
}

/** Longer than a currency's code or a debit mark, and not a time of day. */
function isLabel({ kind, text }: Entry): boolean {
  return kind === "text" && text.length > 3 && text.charCodeAt(0) > 0x39;
}

function isBalance({ kind, text }: Entry): boolean {
  return kind === "text" && summaryIn(text) === "balance";
}

function widthOf({ entries }: EntryRow): number {
  return entries.findLastIndex(({ kind }) => kind !== "blank") + 1;
}
