/** One row of a sheet's XML. Its cells are parsed on demand, and it is written anew only if it changed. */
import type { FormulaReader } from "../../formats/sheets/formula.ts";
import { columnOf } from "../../formats/sheets/sheet_xml.ts";
import { Cell, parseAttributes, printAttributes } from "./cell.ts";

const CELL = /<(?:\w+:)?c(\s[^>]*?)?(?:\/>|>(.*?)<\/(?:\w+:)?c>)/gs;
const HAS_FORMULA = /<(?:\w+:)?f[\s>/]/;

export class Row {
  isChanged = false;
  #cells?: (Cell | undefined)[];
  #attributes?: Record<string, string | undefined>;

  /** `xml` is its whole element. */
  constructor(public index: number, private xml = "<row/>") {}

  get attributes(): Record<string, string | undefined> {
    return this.#attributes ??= parseAttributes(this.xml.slice(0, this.xml.indexOf(">")));
  }

  get isHidden(): boolean {
    return /1|true/.test(this.attributes.hidden ?? "");
  }

  /** By column, with holes. */
  get cells(): (Cell | undefined)[] {
    if (this.#cells) return this.#cells;
    this.#cells = [];
    let column = -1;
    CELL.lastIndex = 0;
    for (let found = CELL.exec(this.xml); found; found = CELL.exec(this.xml)) {
      const attributes = parseAttributes(found[1] ?? "");
      column = attributes.r ? columnOf(attributes.r) : column + 1;
      this.#cells[column] = new Cell(this.index, column, attributes, found[2]);
    }
    return this.#cells;
  }

  /** Its cells, if any of them could have a formula. */
  get parsedCells(): (Cell | undefined)[] {
    return this.#cells ?? [];
  }

  readFormulas(reader: FormulaReader): void {
    if (HAS_FORMULA.test(this.xml)) this.cells.forEach((cell) => cell!.readFormula(reader));
  }

  moveTo(index: number): void {
    this.cells.forEach((cell) => cell!.row = index);
    this.index = index;
    this.isChanged = true;
  }

  /** An empty row that looks like this one, and is not hidden. */
  copyLook(index: number): Row {
    const row = new Row(index);
    row.#attributes = { ...this.attributes, hidden: undefined, collapsed: undefined };
    this.cells.forEach((cell, column) => {
      if (cell!.style > 0) row.cells[column] = new Cell(index, column, { s: String(cell!.style) });
    });
    row.isChanged = true;
    return row;
  }

  toXml(prefix: string): string {
    if (!this.isChanged) return this.xml;
    const attributes = printAttributes({ ...this.attributes, spans: undefined });
    const cells = this.cells.map((cell) => cell!.toXml(prefix)).join("");
    return `<${prefix}row r="${this.index + 1}"${attributes}>${cells}</${prefix}row>`;
  }
}
