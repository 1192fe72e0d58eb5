/** One row of a sheet's XML. Its cells are parsed on demand, and it is written anew only if it changed. */
import type { FormulaReader } from "../../formats/sheets/formula.ts";
import { columnOf } from "../../formats/sheets/sheet_xml.ts";
import { Cell, parseAttributes, printAttributes } from "./cell.ts";

const CELL = /<(?:\w+:)?c(\s[^>]*?)?(?:\/>|>(.*?)<\/(?:\w+:)?c>)/gs;
const ADDRESS = /\sr\s*=\s*["']([A-Za-z]+)/;

export class Row {
  isChanged = false;
  #cells: (Cell | undefined)[] = [];
  #isParsed = false;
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
    if (this.#isParsed) return this.#cells;
    this.#isParsed = true;
    let column = -1;
    CELL.lastIndex = 0;
    for (let found = CELL.exec(this.xml); found; found = CELL.exec(this.xml)) {
      column = findColumn(found[1]) ?? column + 1;
      this.#cells[column] ??= new Cell(this.index, column, found[1], found[2]);
    }
    return this.#cells;
  }

  /** Those that have been looked at, which all with a formula have. */
  get knownCells(): (Cell | undefined)[] {
    return this.#cells;
  }

  cell(column: number): Cell | undefined {
    return this.#cells[column] ?? this.cells[column];
  }

  /** Its other cells are left unparsed, where each has its address. */
  readFormulas(reader: FormulaReader, prefix: string): void {
    const { xml } = this;
    for (let at = xml.indexOf(`<${prefix}f`); at >= 0; at = xml.indexOf(`<${prefix}f`, at)) {
      const start = CELL.lastIndex = xml.lastIndexOf(`<${prefix}c`, at);
      const found = CELL.exec(xml);
      const column = found?.index === start ? findColumn(found[1]) : undefined;
      if (!found || column === undefined) {
        return this.cells.forEach((cell) => cell!.readFormula(reader));
      }
      at = Math.max(at + 1, CELL.lastIndex);
      (this.#cells[column] ??= new Cell(this.index, column, found[1], found[2])).readFormula(
        reader,
      );
    }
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
      if (cell!.style > 0) row.cells[column] = new Cell(index, column, ` s="${cell!.style}"`);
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

function findColumn(attributes = ""): number | undefined {
  const letters = ADDRESS.exec(attributes)?.[1];
  return letters ? columnOf(letters) : undefined;
}
