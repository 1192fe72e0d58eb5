/** The cells of an XLSX sheet, read from its XML a stretch at a time. */
import { utils } from "@e965/xlsx";
import { Parser } from "htmlparser2";
import { Buffer } from "node:buffer";
import { corrupt } from "../../parsing/problem.ts";
import { detectEncoding } from "../../text/decode.ts";
import type { Run } from "../../text/struck.ts";
import type { Cell, Merge, Row } from "../table.ts";
import { LAST_COLUMN } from "./area.ts";
import { type FormulaNotes, showFormula } from "./formula_notes.ts";
import { numberCell, type NumberFormat } from "./number_format.ts";
import { isOn, strikeOf } from "./struck.ts";
import { readMerges } from "./workbook.ts";

/** What the sheets of a workbook share. */
export interface Shared {
  strings: string[];
  /** The runs of the strings that have some with a font of their own, by the string's number. */
  runs: Map<number, Run[]>;
  /** By the number of a cell's style. */
  struckStyles: Set<number>;
  /** By the number of a cell's style. */
  formats: NumberFormat[];
  /** Called for each cell that has a value. It throws once there are too many. */
  countCell(): void;
  /** Set when the first one is read. */
  hasFormulas?: boolean;
}

type Handlers = ConstructorParameters<typeof Parser>[0];

const STRETCH_BYTES = 64 * 1024;

/** `comments` are by cell, such as `B7`. The formulas that have a value are added to `formulas`. */
export function* rowsIn(
  xml: Uint8Array,
  shared: Shared,
  comments: Map<string, string>,
  formulas: FormulaNotes,
): Generator<Row> {
  const commented = Map.groupBy(comments, ([address]) => utils.decode_cell(address).r);
  const waiting = [...commented.keys()].sort((a, b) => b - a);
  const withComments = (row: Row): Row => {
    for (const [address, comment] of commented.get(row.index) ?? []) {
      const column = columnOf(address);
      row.cells[column] = { type: "text", value: "", ...row.cells[column], comment };
    }
    return row;
  };
  for (const row of plainRows(xml, shared, formulas)) {
    while (waiting.at(-1)! <= row.index) {
      const index = waiting.pop()!;
      if (index < row.index) yield withComments({ index, cells: [] });
    }
    yield withComments(row);
  }
  for (const index of waiting.reverse()) yield withComments({ index, cells: [] });
}

function* plainRows(xml: Uint8Array, shared: Shared, formulas: FormulaNotes): Generator<Row> {
  const finished: Row[] = [];
  let row: Row = { index: -1, cells: [] };
  let column = -1;
  let attributes: Record<string, string | undefined> = {};
  let value: string | undefined;
  let formula: string | undefined;
  let sharedId: string | undefined;
  let inside = "";
  let isPhonetic = false;
  const inline = new RunReader();
  const handlers: Handlers = {
    onopentag(tag, given) {
      inside = localName(tag);
      if (attributes.t === "inlineStr") inline.open(inside, given);
      if (inside === "c") {
        attributes = given;
        column = given.r ? columnOf(given.r) : column + 1;
        value = formula = undefined;
      } else if (inside === "row") {
        const index = given.r ? Number(given.r) - 1 : row.index + 1;
        if (!(index >= 0)) throw corrupt();
        row = { index, cells: [], isHidden: given.hidden === "1" || given.hidden === "true" };
        column = -1;
      } else if (inside === "f") {
        sharedId = given.si;
      } else if (inside === "rPh") {
        isPhonetic = true;
      }
    },
    ontext(text) {
      if (inside === "t" && !isPhonetic) inline.write(text);
      if (inside === "v" || (inside === "t" && !isPhonetic)) value = (value ?? "") + text;
      else if (inside === "f") formula = (formula ?? "") + text;
    },
    onclosetag(tag) {
      const name = localName(tag);
      if (name === "f") formula ??= "";
      inside = "";
      if (name === "rPh") isPhonetic = false;
      if (name === "row" && row.cells.length > 0) finished.push(row);
      if (name !== "c") return;
      if (formula !== undefined) {
        const parsed = formulas.reader.read(formula, row.index, column, sharedId);
        if (value === undefined) formula = parsed?.text ?? "";
        else formulas.add(parsed, row.index, column);
      }
      const cell = cellOf(attributes, value, formula, shared);
      if (!cell) return;
      shared.countCell();
      if (formula !== undefined) shared.hasFormulas = true;
      const runs = attributes.t === "s" ? shared.runs.get(Number(value)) : inline.take();
      const isStruck = shared.struckStyles.size > 0 &&
        shared.struckStyles.has(Number(attributes.s ?? 0));
      const strike = (runs || isStruck) && strikeOf(runs ?? [{ text: cell.value }], isStruck);
      row.cells[column] = strike ? { ...cell, ...strike } : cell;
    },
  };
  for (const _ of parseInStretches(xml, handlers)) yield* finished.splice(0);
}

function cellOf(
  { t: type, s: style }: Record<string, string | undefined>,
  value: string | undefined,
  formula: string | undefined,
  { strings, formats }: Shared,
): Cell | undefined {
  if (value === undefined) {
    const isUnsaved = formula !== undefined && type !== "str";
    return isUnsaved
      ? { type: "error", value: `${showFormula(formula)} [no saved value]` }
      : undefined;
  }
  switch (type) {
    case "s": {
      const text = strings[Number(value)];
      if (text === undefined) throw corrupt();
      return { type: "text", value: text };
    }
    case "str":
    case "inlineStr":
      return { type: "text", value: unescaped(value) };
    case "b":
      return { type: "boolean", value: /1|true/.test(value) ? "TRUE" : "FALSE" };
    case "e":
      return { type: "error", value };
    case "d":
      return { type: "date", value: value.replace(/(T00:00:00)?(\.0+)?Z?$/, "") };
  }
  const number = Number(value);
  if (Number.isNaN(number)) return { type: "text", value };
  return numberCell(number, formats[Number(style ?? 0)]);
}

/** The text of each element with this name, such as a shared string or a comment, with its `ref`. */
export function richTexts(
  xml: Uint8Array,
  element: string,
  each: (text: string, ref?: string, runs?: Run[]) => void,
): void {
  let text = "";
  let ref: string | undefined;
  let isText = false;
  const runs = new RunReader();
  let isPhonetic = false;
  const handlers: Handlers = {
    onopentag(tag, attributes) {
      const name = localName(tag);
      if (name === element) [text, ref] = ["", attributes.ref];
      runs.open(name, attributes);
      isPhonetic ||= name === "rPh";
      isText = !isPhonetic && name === (element === "threadedComment" ? "text" : "t");
    },
    ontext(more) {
      if (!isText) return;
      text += more;
      runs.write(more);
    },
    onclosetag(tag) {
      const name = localName(tag);
      isText = false;
      if (name === "rPh") isPhonetic = false;
      if (name === element) each(unescaped(text), ref, runs.take());
    },
  };
  Array.from(parseInStretches(xml, handlers));
}

/** Gathers the runs of a rich text. One with a font of its own does not take its cell's. */
class RunReader {
  #runs: Run[] = [];

  open(name: string, attributes: Record<string, string>): void {
    if (name === "r") this.#runs.push({ text: "" });
    const run = this.#runs.at(-1);
    if (run && name === "rPr") run.isStruck = false;
    if (run && name === "strike") run.isStruck = isOn(attributes);
  }

  write(text: string): void {
    const run = this.#runs.at(-1);
    if (run) run.text += text;
  }

  /** Nothing if the text had no runs. */
  take(): Run[] | undefined {
    if (this.#runs.length === 0) return undefined;
    return this.#runs.splice(0).map((run) => ({ ...run, text: unescaped(run.text) }));
  }
}

/** What follows a sheet's cells: its merges, its header and its footer. */
export function afterCells(xml: Uint8Array): string {
  const bytes = Buffer.from(xml.buffer, xml.byteOffset, xml.length);
  return bytes.toString("utf8", Math.max(0, bytes.lastIndexOf("sheetData>")));
}

/** `ending` is what follows the cells. */
export function mergesIn(ending: string): Merge[] {
  const ranges = ending.matchAll(/<(?:\w+:)?mergeCell\s+ref=["']([A-Z\d:]+)/g);
  return readMerges(Array.from(ranges, ([, range]) => utils.decode_range(range!)));
}

/** Pauses after each stretch, so that the XML is never held whole as text. */
function* parseInStretches(xml: Uint8Array, handlers: Handlers): Generator<void> {
  const marked = detectEncoding(xml.subarray(0, 2));
  const decoder = new TextDecoder(marked.startsWith("utf-16") ? marked : "utf-8");
  const parser = new Parser(handlers, { xmlMode: true });
  for (let at = 0; at < xml.length; at += STRETCH_BYTES) {
    parser.write(decoder.decode(xml.subarray(at, at + STRETCH_BYTES), { stream: true }));
    yield;
  }
  parser.end();
  yield;
}

function localName(tag: string): string {
  return tag.length < 3 ? tag : tag.slice(tag.indexOf(":") + 1);
}

export function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) {
    column = column * 26 + (address.charCodeAt(at) & 31);
  }
  if (column < 1 || column > LAST_COLUMN + 1) throw corrupt();
  return column - 1;
}

/** The format writes a character that XML forbids as `_x000D_`. */
export function unescaped(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
}
