/** Finds the formulas that a change reaches, however many others lie between. */
import { type Area, cellArea, holds } from "../../formats/sheets/area.ts";
import type { Cell } from "./cell.ts";
import { findPrecedents } from "./precedents.ts";
import type { Sheet } from "./sheet.ts";
import type { Workbook } from "./workbook.ts";

/** Cells, each with its sheet. */
export type Cells = Map<Cell, Sheet>;

/** A formula that reads an area. */
interface Watch {
  area: Area;
  cell: Cell;
  sheet: Sheet;
}

const BAND_ROWS = 32;

/** `changed`, the volatile formulas, and all that depend on either. */
export function findDependents(book: Workbook, changed: Cells): Cells {
  const reached = new Map(changed);
  const indexes = new Map(book.sheets.map((sheet) => [sheet, new WatchIndex()]));
  for (const sheet of book.sheets) {
    for (const cell of sheet.listFormulaCells()) {
      if (reached.has(cell)) continue;
      const site = { sheet, row: cell.row, column: cell.column };
      const precedents = cell.formula && findPrecedents(book, cell.formula, site);
      if (!precedents || precedents.isVolatile) reached.set(cell, sheet);
      for (const { sheet: read, area } of precedents?.ranges ?? []) {
        indexes.get(read)!.add({ area, cell, sheet });
      }
    }
  }
  for (const [cell, sheet] of reached) {
    const { top, left, bottom, right } = cell.array ?? cellArea(cell.row, cell.column);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        for (const watch of indexes.get(sheet)!.take(row, column)) {
          reached.set(watch.cell, watch.sheet);
        }
      }
    }
  }
  return reached;
}

/** Short areas are filed by their band of rows, and tall ones by column. */
class WatchIndex {
  #byBand = new Map<number, Set<Watch>>();
  #tall: Watch[] = [];
  #byColumn = new Map<number, Set<Watch>>();

  add(watch: Watch): void {
    const { top, bottom } = watch.area;
    if (bottom - top > BAND_ROWS) return void this.#tall.push(watch);
    for (let band = Math.floor(top / BAND_ROWS); band * BAND_ROWS <= bottom; band++) {
      this.#byBand.set(band, (this.#byBand.get(band) ?? new Set<Watch>()).add(watch));
    }
  }

  /** Those that read a cell. They are taken out, so that the search shortens as it goes. */
  take(row: number, column: number): Watch[] {
    if (!this.#byColumn.has(column)) {
      const crossing = this.#tall.filter(({ area }) => holds(area, area.top, column));
      this.#byColumn.set(column, new Set(crossing));
    }
    const taken: Watch[] = [];
    for (const set of [this.#byBand.get(Math.floor(row / BAND_ROWS)), this.#byColumn.get(column)]) {
      for (const watch of set ?? []) {
        if (!holds(watch.area, row, column)) continue;
        set!.delete(watch);
        taken.push(watch);
      }
    }
    return taken;
  }
}
