/** What reading shows of a sheet's formulas: each one once, with how far down it repeats. */
import { cellAddress } from "../place.ts";
import { type Formula, FormulaReader } from "./formula.ts";

interface Run {
  formula: Formula;
  column: number;
  top: number;
  bottom: number;
}

export class FormulaNotes {
  readonly reader: FormulaReader = new FormulaReader();
  #runs: Run[] = [];
  #lastInColumn = new Map<number, Run>();

  /** Cells come from the top down. */
  add(formula: Formula | undefined, row: number, column: number): void {
    if (!formula) return;
    const last = this.#lastInColumn.get(column);
    if (last?.bottom === row - 1 && last.formula.shape === formula.shape) {
      last.bottom = row;
      return;
    }
    const run = { formula, column, top: row, bottom: row };
    this.#runs.push(run);
    this.#lastInColumn.set(column, run);
  }

  /** `{C2: "=B2*12, filled down to C9"}` */
  byCell(): Record<string, string> | undefined {
    if (this.#runs.length === 0) return undefined;
    return Object.fromEntries(this.#runs.map(({ formula, column, top, bottom }) => {
      const extent = bottom > top ? `, filled down to ${cellAddress(bottom, column)}` : "";
      return [cellAddress(top, column), showFormula(formula.text) + extent];
    }));
  }
}

/** As Excel shows it, on one line. */
export function showFormula(text: string): string {
  return `=${text.replace(/_xl(fn|ws|pm)\./g, "").replace(/\s*[\r\n]\s*/g, " ")}`;
}
