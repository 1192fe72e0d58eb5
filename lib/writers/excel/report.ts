/** What an edit of a workbook does, for its preview. */
import type { Difference } from "../../base/difference.ts";
import { count, printable } from "../../base/words.ts";
import { cellAddress } from "../../formats/place.ts";
import { showFormula } from "../../formats/sheets/formula_notes.ts";
import { numberCell } from "../../formats/sheets/number_format.ts";
import type { Cell, Original } from "./cell.ts";
import type { Sheet } from "./sheet.ts";
import { CellError, isSameValue, toDigits } from "./value.ts";
import type { Workbook } from "./workbook.ts";

const CELLS_NAMED = 5;
/** More deleted rows than this would push the totals out of a preview. */
const FIRST_DELETED = 30;
const MAX_DIFFERENCES = 2000;

export class Report {
  /** What is done to rows, as sentences. */
  readonly notes: string[] = [];
  #warnings = new Set<string>();
  /** The cells of which each thing is to be said. */
  #cellWarnings = new Map<string, string[]>();
  #deleted: Difference[] = [];
  #ranges: Difference[] = [];

  constructor(private book: Workbook) {}

  get warnings(): string[] {
    const ofCells = Array.from(this.#cellWarnings, ([words, [first, ...others]]) => {
      const more = others.length > CELLS_NAMED ? ` and ${others.length - CELLS_NAMED} more` : "";
      const same = others.length > 0
        ? ` The same goes for ${others.slice(0, CELLS_NAMED).join(", ")}${more}.`
        : "";
      return printable(`${first} ${words}.${same}`);
    });
    return [...this.#warnings, ...ofCells];
  }

  warn(warning: string): void {
    this.#warnings.add(warning);
  }

  /** `words` follow the cell's name. */
  warnOfCell(name: string, words: string): void {
    if (!this.#cellWarnings.has(words)) this.#cellWarnings.set(words, []);
    this.#cellWarnings.get(words)!.push(name);
  }

  noteRange(place: string, before: string, after: string): void {
    const earlier = this.#ranges.find((one) => one.place === place && one.after === before);
    if (earlier) earlier.after = after;
    else if (before !== after) this.#ranges.push({ place, before, after });
  }

  /** Call it before they go. */
  noteDeleted(sheet: Sheet, top: number, bottom: number): void {
    for (const row of sheet.rows.slice(top, bottom + 1)) {
      const texts = row?.cells.flatMap((cell) => this.#show(cell!, this.#stateOf(cell!)) ?? []) ??
        [];
      if (texts.length > 0) {
        this.#deleted.push({
          place: `${sheet.name}!row ${row!.index + 1}`,
          before: texts.join(" | "),
        });
      }
    }
  }

  /** What was asked for comes first, and last the formulas that only follow their cells. */
  listDifferences(typed: Set<Cell>): { differences: Difference[]; omitted: number } {
    const changed = this.book.sheets.flatMap((sheet) =>
      [...sheet.changed].sort((a, b) => a.row - b.row || a.column - b.column).flatMap((cell) => {
        const [before, after] = [cell.original!, this.#stateOf(cell)];
        const hasNewValue = !isSameValue(before.value, after.value);
        if (!hasNewValue && before.formula === after.formula) return [];
        const isNews = hasNewValue &&
          (before.value !== undefined || before.formula !== after.formula);
        return { sheet, cell, after, rank: typed.has(cell) ? 0 : isNews ? 1 : 2 };
      })
    ).sort((a, b) => a.rank - b.rank);
    const ofRank = (isMinor: boolean): Difference[] =>
      changed.slice(0, MAX_DIFFERENCES).filter(({ rank }) => (rank === 2) === isMinor).map((
        { sheet, cell, after },
      ) => ({
        place: nameCell(sheet, cell.row, cell.column),
        before: this.#show(cell, cell.original!),
        after: this.#show(cell, after),
      }));
    const all = [
      ...this.#deleted.slice(0, FIRST_DELETED),
      ...ofRank(false),
      ...this.#ranges,
      ...this.#deleted.slice(FIRST_DELETED),
      ...ofRank(true),
    ];
    const total = this.#deleted.length + changed.length + this.#ranges.length;
    return {
      differences: all.slice(0, MAX_DIFFERENCES),
      omitted: Math.max(0, total - MAX_DIFFERENCES),
    };
  }

  #stateOf(cell: Cell): Original {
    return { value: cell.read(this.book), formula: cell.formula?.text };
  }

  /** Text is in quotes, so that it cannot be taken for a number or a formula. */
  #show({ style }: Cell, { value, formula }: Original): string | undefined {
    const suffix = formula === undefined ? "" : ` [${showFormula(formula)}]`;
    if (value === null) return undefined;
    if (value === undefined) return `no value${suffix}`;
    if (value instanceof CellError) return value.code + suffix;
    if (typeof value === "boolean") return String(value).toUpperCase() + suffix;
    if (typeof value === "string") return `"${value}"${suffix}`;
    const { value: exact, shown } = numberCell(toDigits(value), this.book.formats[style]);
    return exact + (shown ? ` (${shown})` : "") + suffix;
  }
}

export function nameCell(sheet: Sheet, row: number, column: number): string {
  return `${sheet.name}!${cellAddress(row, column)}`;
}

/** A line each. */
export function printDifferences(differences: Difference[], omitted: number): string {
  const lines = differences.map(({ place, before = "(empty)", after = "(empty)" }) =>
    printable(`${place}: ${before} → ${/!row \d+$/.test(place) ? "(deleted)" : after}`)
  );
  return [...lines, ...omitted > 0 ? [`… and ${count(omitted, "more change")}.`] : []].join("\n");
}
