/** What inserting or deleting rows does to a row's number, to a range and to a formula. */
import { type Area, LAST_ROW, rowsArea } from "../../formats/sheets/area.ts";
import type { Formula, Reference } from "../../formats/sheets/formula.ts";
import { ALL_COLUMNS, type Blocks, MAX_GAP } from "./blocks.ts";
import type { Cell } from "./cell.ts";
import type { Sheet } from "./sheet.ts";
import { isSameName } from "./workbook.ts";

export class RowMove {
  readonly sheet: Sheet;
  /** The new rows, or the deleted ones. */
  readonly rows: Area;
  /** The row whose look new rows take, by its old number. */
  readonly model?: number;
  #covers = new Map<string, boolean>();

  /** A negative `by` deletes rows. Ask everything of it before the sheet's rows have moved. */
  constructor(readonly blocks: Blocks, readonly at: number, readonly by: number) {
    this.sheet = blocks.sheet;
    this.rows = rowsArea(at, Math.abs(by));
    if (by > 0) this.model = chooseModel(blocks, at);
  }

  /** Nothing for a deleted row. */
  moveRow(row: number): number | undefined {
    if (row < this.at) return row;
    return row < this.at - this.by ? undefined : Math.min(row + this.by, LAST_ROW);
  }

  /** As Excel moves it. Nothing if all of it is deleted. */
  moveArea<T extends Area>(area: T): T | undefined {
    const top = this.moveRow(area.top) ?? this.at;
    const bottom = area.bottom === LAST_ROW ? LAST_ROW : this.moveRow(area.bottom) ?? this.at - 1;
    if (area.top === 0 && area.bottom === LAST_ROW) return area;
    return top <= bottom || area.top > area.bottom ? { ...area, top, bottom } : undefined;
  }

  /** For a range of data: one over a whole block takes in the rows that are added at its ends. */
  moveData<T extends Area>(area: T): T | undefined {
    const moved = this.moveArea(area);
    if (!moved || this.by < 0 || !this.#isAtEnd(area)) return moved;
    const key = [area.top, area.left, area.bottom, area.right].join();
    if (!this.#covers.has(key)) this.#covers.set(key, this.#grows(area));
    return this.#covers.get(key) ? this.#withNewRows(moved) : moved;
  }

  /** For a range of formats or rules: it takes in the new rows if it has their model. */
  moveLook(area: Area): Area | undefined {
    const moved = this.moveArea(area);
    const hasModel = this.model !== undefined && area.top <= this.model &&
      this.model <= area.bottom;
    return moved && hasModel ? this.#withNewRows(moved) : moved;
  }

  /** Whether a reference, in a formula of `own`, is to the sheet whose rows move. */
  reaches({ sheet, isExternal }: Reference, own?: Sheet): boolean {
    return !isExternal && (sheet === "" ? own === this.sheet : isSameName(sheet, this.sheet.name));
  }

  moveReference(reference: Reference, own?: Sheet): Reference | undefined {
    if (!this.reaches(reference, own)) return reference;
    return reference.form === "cell" ? this.moveArea(reference) : this.moveData(reference);
  }

  /** The text of a formula that is not in a cell. */
  moveFormula(formula: Formula, own?: Sheet): string {
    return formula.rewrite((reference) => this.moveReference(reference, own));
  }

  #isAtEnd({ top, bottom }: Area): boolean {
    return top === this.at || (bottom < this.at && bottom >= this.at - 1 - MAX_GAP);
  }

  #grows(area: Area): boolean {
    const { blocks, at } = this;
    if (!blocks.coversBlock(area)) return false;
    const span = blocks.findSpan(area);
    if (area.top === at) {
      return !blocks.isTotal(at, span) &&
        (blocks.isHeading(at - 1, span) || blocks.followsOpening(area));
    }
    const isHeadingAlone = area.top === area.bottom && !blocks.isData(area.top, span);
    if (isHeadingAlone && !blocks.isBlank(area.top, span)) return false;
    for (let row = area.bottom + 1; row < at; row++) if (!blocks.isBlank(row, span)) return false;
    return area.bottom === at - 1 || blocks.isTotal(at, span);
  }

  #withNewRows<T extends Area>(area: T): T {
    const { top, bottom } = this.rows;
    return { ...area, top: Math.min(area.top, top), bottom: Math.max(area.bottom, bottom) };
  }
}

/** A range that goes along with its formula down a column, as a running total's does. */
export function isRunning(
  sheet: Sheet,
  cell: Cell,
  { form, top, bottom, fixed }: Reference,
): boolean {
  if (form !== "range" || fixed.bottom) return false;
  return sheet.isRepeated(cell) || (bottom === cell.row && (fixed.top || top === bottom));
}

/** The row above, as in Excel, unless the data is on the other side or over a gap. */
function chooseModel(blocks: Blocks, at: number): number | undefined {
  const isOverTotal = blocks.isBlank(at - 1, ALL_COLUMNS) && blocks.isTotal(at, ALL_COLUMNS);
  const choices = [at - 1, at, ...isOverTotal ? [at - 2] : []];
  const isData = (row: number): boolean => {
    const [first] = blocks.listFilled(row, ALL_COLUMNS);
    if (!first) return false;
    const area = { top: row, bottom: row, left: first.column, right: first.column };
    return blocks.isData(row, blocks.findSpan(area));
  };
  const isPlain = (row: number): boolean =>
    row >= 0 && !blocks.isHeading(row, ALL_COLUMNS) && !blocks.isTotal(row, ALL_COLUMNS);
  return choices.find(isData) ?? choices.find(isPlain);
}
