/** Tells a sheet's data from its headings and its totals. */
import { type Area, LAST_COLUMN } from "../../formats/sheets/area.ts";
import type { Cell } from "./cell.ts";
import type { Sheet } from "./sheet.ts";
import type { Table, Workbook } from "./workbook.ts";

/** Some neighbouring columns. */
export type Span = Pick<Area, "left" | "right">;

export const ALL_COLUMNS: Span = { left: 0, right: LAST_COLUMN };
/** The most empty rows between a block and its total. */
export const MAX_GAP = 3;
/** How many rows at each end of a range show how wide its block is. */
const SAMPLE_ROWS = 3;

export class Blocks {
  #tables: Table[];

  /** `namesTotal` knows the words for a total, in the users' languages. */
  constructor(
    private book: Workbook,
    readonly sheet: Sheet,
    private namesTotal: (text: string) => boolean,
  ) {
    this.#tables = book.tables.filter((table) => table.sheet === sheet);
  }

  /** The cells of a row that have a value or a formula. */
  listFilled(row: number, { left, right }: Span): Cell[] {
    const cells = this.sheet.rows[row]?.cells.slice(left, right + 1) ?? [];
    return cells.filter((cell): cell is Cell =>
      cell !== undefined && (cell.formula !== undefined || (cell.read(this.book) ?? "") !== "")
    );
  }

  /** Those that someone typed, as opposed to formulas. */
  listTyped(row: number, span: Span): Cell[] {
    return this.listFilled(row, span).filter(({ formula }) => !formula);
  }

  isBlank(row: number, span: Span): boolean {
    return this.listFilled(row, span).length === 0;
  }

  isData(row: number, span: Span): boolean {
    return !this.isBlank(row, span) && !this.isTotal(row, span) && !this.isHeading(row, span);
  }

  /** It sums up the cells above it, or is called a total and has none of the data's formulas. */
  isTotal(row: number, span: Span): boolean {
    const table = this.#findTable(row, span);
    if (table) return row > table.data.bottom;
    const cells = this.listFilled(row, span);
    const label = cells[0]?.read(this.book);
    const isNamed = typeof label === "string" && this.namesTotal(label);
    return cells.some((cell) => sumsUp(this.sheet, cell)) ||
      (isNamed && !cells.some((cell) => this.sheet.isRepeated(cell)));
  }

  /** It has words over numbers, names a section, or opens its block with a look of its own. */
  isHeading(row: number, span: Span): boolean {
    const table = this.#findTable(row, span);
    if (table) return row < table.data.top;
    const [cells, next] = [this.listFilled(row, span), this.listFilled(row + 1, span)];
    if (cells.length === 0 || cells.some((cell) => this.sheet.isRepeated(cell))) return false;
    const isText = (cell: Cell): boolean =>
      !cell.formula && typeof cell.read(this.book) === "string";
    const above = this.listFilled(row - 1, span);
    const opensBlock = above.length === 0 ||
      (above.length === 1 && cells.length > 1 && isText(above[0]!));
    const differs = (test: (cell: Cell, under: Cell) => boolean): boolean =>
      cells.some((cell) => next.some((under) => under.column === cell.column && test(cell, under)));
    if (differs((cell, under) => isText(cell) && !isText(under))) {
      return opensBlock || cells.every(isText);
    }
    if (this.isTotal(row + 1, span)) return false;
    const isLabel = cells.length === 1 && isText(cells[0]!) && next.length > 1;
    if (isLabel && (this.isTotal(row - 1, span) || this.isHeading(row - 1, span))) return true;
    if (!opensBlock) {
      return cells.length === 1 && next.length > 1 && above.length > 1 && differs(hasOtherLook);
    }
    return cells.every(isText) || differs(hasOtherLook);
  }

  /** The columns of the block that an area is in: it ends at an empty column. */
  findSpan({ top, bottom, left, right }: Area): Span {
    const near = Array.from({ length: SAMPLE_ROWS }, (_, step) => [top - 1 + step, bottom - step]);
    const isUsed = (column: number): boolean =>
      near.flat().some((row) =>
        row <= bottom && !this.isBlank(row, { left: column, right: column })
      );
    while (left > 0 && isUsed(left - 1)) left--;
    while (right < LAST_COLUMN && isUsed(right + 1)) right++;
    return { left, right };
  }

  /** Whether a range goes from its block's first row of data, or higher, to the last or just past it. */
  coversBlock(area: Area): boolean {
    const span = this.findSpan(area);
    const { top, bottom } = area;
    const starts = !this.isData(top - 1, span) || !this.isData(top, span) ||
      this.followsOpening(area);
    const isTableEnd = this.#findTable(bottom, span)?.data.bottom === bottom;
    return starts &&
      (isTableEnd || (!this.isData(bottom + 1, span) && !this.isTotal(bottom, span)));
  }

  /** The row above it is its block's first, and has nothing in its columns: an opening balance. */
  followsOpening(area: Area): boolean {
    const span = this.findSpan(area);
    const above = area.top - 1;
    return this.isBlank(above, area) && this.isData(above, span) && this.isHeading(above - 1, span);
  }

  #findTable(row: number, { left, right }: Span): Table | undefined {
    return this.#tables.find(({ area }) =>
      area.top <= row && row <= area.bottom && area.left <= right && left <= area.right
    );
  }
}

function hasOtherLook(cell: Cell, under: Cell): boolean {
  return cell.style !== under.style;
}

/** Its formula sums up the rows above it, and is not one that each row has. */
export function sumsUp(sheet: Sheet, cell: Cell): boolean {
  const { formula, row, column } = cell;
  const references =
    formula?.references.filter(({ sheet: name }) => name === "" || name === sheet.name) ?? [];
  const ranges = references.filter(({ form, bottom }) => form === "range" && bottom < row);
  if (ranges.some(({ top, bottom, fixed }) => fixed.bottom && top < bottom && bottom === row - 1)) {
    return true;
  }
  if (sheet.isRepeated(cell) || references.some(({ top, bottom }) => top <= row && row <= bottom)) {
    return false;
  }
  const cells = references.filter(({ form, fixed, top, left }) =>
    form === "cell" && !fixed.top && top < row && left === column
  );
  const isOverColumn = ({ left, right }: Span): boolean => left <= column && column <= right;
  return cells.length > 1 ||
    ranges.some((range) => isOverColumn(range) || range.bottom >= row - 1 - MAX_GAP);
}
