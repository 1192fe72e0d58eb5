/** A sheet while it is edited. Its rows stay text, since a tree of 50,000 would take a gigabyte. */
import type { Document } from "@xmldom/xmldom";
import { UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import { type Area, LAST_ROW, parseArea } from "../../formats/sheets/area.ts";
import { type Formula, FormulaReader } from "../../formats/sheets/formula.ts";
import { corrupt } from "../../parsing/problem.ts";
import { findAll } from "../office/elements.ts";
import { parseXml, printXml } from "../office/package.ts";
import { Cell, type Lookups } from "./cell.ts";
import { Row } from "./row.ts";
import type { Value } from "./value.ts";

const CELLS = /<(\w+:)?sheetData\s*(?:\/>|>)/;

/** Where a cell stands. */
export interface Site {
  sheet: Sheet;
  row: number;
  column: number;
}

export class Sheet {
  /** By index, with holes. */
  rows: (Row | undefined)[] = [];
  /** The cells whose value or formula has been set. */
  readonly changed: Set<Cell> = new Set();
  /** The shared strings that cells have stopped using. */
  readonly droppedStrings: Set<number> = new Set();
  #prefix: string;
  #frameText: string;
  #frame?: { xml: Document; printed: string };
  #rowCount = 0;

  constructor(readonly name: string, readonly part: string, xml: string, private lookups: Lookups) {
    const opening = CELLS.exec(xml);
    if (!opening) throw corrupt();
    this.#prefix = opening[1] ?? "";
    const start = opening.index + opening[0].length;
    const closing = opening[0].endsWith("/>") ? "" : `</${this.#prefix}sheetData>`;
    const end = closing ? xml.lastIndexOf(closing) : start;
    if (end < start) throw corrupt();
    this.#frameText = `${xml.slice(0, opening.index)}<${this.#prefix}sheetData/>` +
      xml.slice(end + closing.length);
    this.#readRows(xml.slice(start, end));
  }

  /** All of it but the rows: merges, validations and the like. Changes to it are kept. */
  get frame(): Document {
    if (!this.#frame) {
      const xml = parseXml(this.#frameText);
      this.#frame = { xml, printed: printXml(xml) };
    }
    return this.#frame.xml;
  }

  get merges(): Area[] {
    return findAll(this.frame, "mergeCell").flatMap((one) =>
      parseArea(one.getAttribute("ref")) ?? []
    );
  }

  /** Call it once, before anything is asked of those rows' cells. */
  readFormulas(rows: Iterable<Row | undefined> = this.rows): void {
    const reader = new FormulaReader();
    for (const row of rows) row?.readFormulas(reader, this.#prefix);
  }

  cell(row: number, column: number): Cell | undefined {
    return this.rows[row]?.cell(column);
  }

  /** Undefined for a formula that has no saved value. */
  value(row: number, column: number): Value | undefined {
    const cell = this.cell(row, column);
    return cell ? cell.read(this.lookups) : null;
  }

  /** Those that have a formula or a what-if table, from the top down. */
  listFormulaCells(): Cell[] {
    const found: Cell[] = [];
    for (const row of this.rows) {
      for (const cell of row?.knownCells ?? []) if (cell?.formula || cell?.array) found.push(cell);
    }
    return found;
  }

  /** Whether the cell above or below has a copy of its formula. */
  isRepeated({ formula, row, column }: Cell): boolean {
    const isCopy = (other: number): boolean =>
      this.cell(other, column)?.formula?.shape === formula?.shape;
    return formula !== undefined && (isCopy(row - 1) || isCopy(row + 1));
  }

  /** A cell that is about to change, which is made if there is none. */
  touch(index: number, column: number): Cell {
    const row = this.rows[index] ??= new Row(index);
    const cell = row.cells[column] ??= new Cell(index, column);
    cell.original ??= { value: cell.read(this.lookups), formula: cell.formula?.text };
    row.isChanged = true;
    this.changed.add(cell);
    return cell;
  }

  setValue(row: number, column: number, value: Value | undefined): void {
    const cell = this.touch(row, column);
    this.#dropString(cell);
    cell.setValue(value, this.#prefix);
  }

  setFormula(row: number, column: number, formula: Formula | undefined): void {
    const cell = this.touch(row, column);
    if (cell.sharedId !== undefined) this.unshare(new Set([cell.sharedId]));
    cell.setFormula(formula);
  }

  /** Gives each cell of some shared formulas its own text, so that they can change apart. */
  unshare(ids: Set<string | undefined>): void {
    for (const cell of this.listFormulaCells()) {
      if (cell.sharedId === undefined || !ids.has(cell.sharedId)) continue;
      cell.setFormula(cell.formula);
      this.rows[cell.row]!.isChanged = true;
    }
  }

  /** Takes `count` rows out at an index, and puts others there. No reference is moved. */
  spliceRows(at: number, count: number, added: Row[]): void {
    for (const row of this.rows.slice(at, at + count)) {
      row?.cells.forEach((cell) => this.#dropString(cell!));
    }
    const below = this.rows.slice(at + count);
    this.rows = this.rows.slice(0, at);
    for (const row of added) this.rows[row.index] = row;
    for (const row of below) {
      if (!row) continue;
      const index = row.index + added.length - count;
      const isPushedOff = index > LAST_ROW;
      if (isPushedOff && row.cells.some((cell) => cell!.read(this.lookups) !== null)) {
        throw new UserError("its last rows would be pushed off the sheet");
      }
      if (isPushedOff) continue;
      row.moveTo(index);
      this.rows[index] = row;
    }
  }

  /** Nothing if it has not changed. */
  toXml(): string | undefined {
    const rows = this.rows.filter((row) => row !== undefined);
    const printed = this.#frame && printXml(this.#frame.xml);
    const isFrameChanged = printed !== this.#frame?.printed;
    const areRowsChanged = rows.length !== this.#rowCount || rows.some((row) => row.isChanged);
    if (!isFrameChanged && !areRowsChanged) return undefined;
    const tag = `${this.#prefix}sheetData`;
    const cells = rows.map((row) => row.toXml(this.#prefix)).join("");
    const frame = isFrameChanged ? printed! : this.#frameText;
    return frame.replace(CELLS, () => `<${tag}>${cells}</${tag}>`);
  }

  #dropString({ stringIndex }: Cell): void {
    if (stringIndex !== undefined) this.droppedStrings.add(stringIndex);
  }

  #readRows(xml: string): void {
    if (xml.includes("<!")) {
      throw new UserError(
        `the cells of ${quote(this.name)} are stored in an unusual way. Save it from Excel first`,
      );
    }
    const [opening, closing] = [`<${this.#prefix}row`, `</${this.#prefix}row>`];
    for (let at = xml.indexOf(opening); at >= 0;) {
      const tag = xml.slice(at, xml.indexOf(">", at) + 1);
      const end = tag.endsWith("/>") ? at + tag.length : xml.indexOf(closing, at) + closing.length;
      const number = /\sr\s*=\s*["'](\d+)/.exec(tag)?.[1];
      const index = number ? Number(number) - 1 : this.rows.length;
      if (end <= at || index < 0 || index > LAST_ROW || this.rows[index]) throw corrupt();
      this.rows[index] = new Row(index, xml.slice(at, end));
      this.#rowCount++;
      at = xml.indexOf(opening, end);
    }
  }
}
