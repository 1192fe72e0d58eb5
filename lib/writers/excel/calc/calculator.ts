/** Gives new values to the formulas that a change has reached, each after those that it reads. */
import { UserError } from "../../../base/errors.ts";
import { cellAddress } from "../../../formats/place.ts";
import { cellArea, isOneCell } from "../../../formats/sheets/area.ts";
import type { Interruptible } from "../../../fs/source.ts";
import type { Cell } from "../cell.ts";
import type { Cells } from "../dependents.ts";
import type { Range } from "../precedents.ts";
import type { Sheet, Site } from "../sheet.ts";
import { isSameValue, type Value } from "../value.ts";
import type { Workbook } from "../workbook.ts";
import { Evaluation, type Source } from "./evaluation.ts";
import { Grid, toGrid, Unknown } from "./operands.ts";

/** Counted in cells read, and not in seconds, so that a plan comes out the same every time. */
const MAX_STEPS = 100_000_000;
/** A longer chain of formulas is taken up again from its far end, to spare the stack. */
const MAX_DEPTH = 64;
const MIN_KEPT_CELLS = 64;
const MAX_KEPT_CELLS = 5_000_000;
/** A range that goes this far past the last row is read only up to that row. */
const MAX_EMPTY_ROWS = 10_000;
const CHECKPOINT_CELLS = 500;

class TooDeep {
  constructor(readonly cell: Cell) {}
}

class NeedsArray {}

export class Calculator implements Source {
  /** The formulas that are left with no value, and why. */
  readonly unknown: Map<Cell, string> = new Map();
  #waiting: Cells;
  #started = new Set<Cell>();
  /** For each cell that a waiting array formula fills, that formula's cell. */
  #fillers = new Map<Cell, Cell>();
  #kept = new Map<string, Value[]>();
  #keptCells = 0;
  #steps = 0;
  #depth = 0;
  #lastRow: number;

  /** `typed` are the new formulas, which become array formulas if they work on whole ranges. */
  constructor(readonly book: Workbook, stale: Cells, private typed: Set<Cell>) {
    this.#waiting = new Map([...stale].filter(([cell]) => cell.formula || cell.array));
    for (const [cell, sheet] of this.#waiting) {
      if (!cell.array || isOneCell(cell.array)) continue;
      for (const [row, column] of listPlaces(cell)) {
        this.#fillers.set(sheet.touch(row, column), cell);
      }
    }
    this.#lastRow = Math.max(...book.sheets.map(({ rows }) => rows.length));
  }

  async run(work: Interruptible): Promise<void> {
    const cells = [...this.#waiting.keys()].sort((a, b) => a.row - b.row);
    for (const [index, cell] of cells.entries()) {
      if (index % CHECKPOINT_CELLS === 0) await work.checkpoint();
      const chain = [cell];
      while (chain.length > 0) {
        try {
          this.#started.delete(chain.at(-1)!);
          this.#settle(chain.at(-1)!);
          chain.pop();
        } catch (error) {
          if (!(error instanceof TooDeep)) throw error;
          this.#started.add(chain.at(-1)!);
          chain.push(error.cell);
        }
      }
    }
  }

  open(range: Range): Grid {
    const { top, left, bottom, right } = range.area;
    return new Grid(bottom - top + 1, right - left + 1, () => this.#load(range), range);
  }

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) throw new Unknown("the workbook takes too long to work out");
  }

  onNarrowing({ sheet, row, column }: Site): void {
    const cell = sheet.cell(row, column)!;
    if (this.typed.has(cell) && !cell.array) throw new NeedsArray();
  }

  #load({ sheet, area: { top, left, bottom, right } }: Range): Value[] {
    const last = bottom > this.#lastRow + MAX_EMPTY_ROWS ? this.#lastRow : bottom;
    const size = Math.max(0, last - top + 1) * (right - left + 1);
    if (size > MAX_KEPT_CELLS) throw new Unknown("it reads too large a range");
    const key = size >= MIN_KEPT_CELLS && [sheet.part, top, left, last, right].join();
    const kept = key && this.#kept.get(key);
    // Fetching a cell takes several times as long as going over a value that is kept.
    this.spend(kept ? size : size * 4);
    if (kept) return kept;
    const values: Value[] = [];
    for (let row = top; row <= last; row++) {
      for (let column = left; column <= right; column++) {
        values.push(this.#read(sheet, row, column));
      }
    }
    if (key && (this.#keptCells += size) <= MAX_KEPT_CELLS) this.#kept.set(key, values);
    return values;
  }

  #read(sheet: Sheet, row: number, column: number): Value {
    const cell = sheet.cell(row, column);
    if (!cell) return null;
    this.#settle(this.#fillers.get(cell) ?? cell);
    const value = cell.read(this.book);
    if (value === undefined) throw new Unknown("it reads a cell that has no value");
    return value;
  }

  #settle(cell: Cell): void {
    const sheet = this.#waiting.get(cell);
    if (!sheet) return;
    if (this.#started.has(cell)) throw new Unknown("it depends on itself");
    if (this.#depth >= MAX_DEPTH) throw new TooDeep(cell);
    this.#started.add(cell);
    this.#depth++;
    let values: Value[] | undefined;
    try {
      values = this.#workOut(cell, sheet);
    } catch (error) {
      if (!(error instanceof Unknown)) throw error;
      this.unknown.set(cell, error.message);
    } finally {
      this.#started.delete(cell);
      this.#depth--;
    }
    this.#waiting.delete(cell);
    for (const [index, [row, column]] of listPlaces(cell).entries()) {
      const value = values && (values[index] ?? 0);
      if (!isSameValue(sheet.value(row, column), value)) sheet.setValue(row, column, value);
    }
  }

  /** A value for each of the cells that it fills. */
  #workOut(cell: Cell, sheet: Sheet): Value[] {
    const { formula, row, column, array } = cell;
    if (!formula) throw new Unknown("it is a what-if table");
    const evaluation = new Evaluation(this, formula, { sheet, row, column });
    try {
      if (!array) return [evaluation.narrow(evaluation.run("plain"))];
    } catch (error) {
      if (!(error instanceof NeedsArray)) throw error;
      cell.array = cellArea(row, column);
      return this.#workOut(cell, sheet);
    }
    const result = evaluation.run("array");
    const grid = typeof result === "object" && result && !("code" in result)
      ? toGrid(result)
      : new Grid(1, 1, () => [result]);
    const fits = grid.height === array.bottom - array.top + 1 &&
      grid.width === array.right - array.left + 1;
    if (fits) return grid.allValues;
    if (this.typed.has(cell)) throw spilling(cellAddress(row, column));
    throw new Unknown("its result has another size than its cells");
  }
}

export function spilling(address: string): UserError {
  return new UserError(
    `the formula for ${address} gives several values, and a cell holds one. Give each cell its own formula`,
  );
}

/** The cells that a formula fills, row by row. */
function listPlaces({ array, row, column }: Cell): [row: number, column: number][] {
  if (!array) return [[row, column]];
  const width = array.right - array.left + 1;
  const length = (array.bottom - array.top + 1) * width;
  return Array.from(
    { length },
    (_, at) => [array.top + Math.floor(at / width), array.left + at % width],
  );
}
