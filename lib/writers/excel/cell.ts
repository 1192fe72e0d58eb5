/** One cell of a sheet's XML. What an edit does not touch is kept as it was written. */
import { decodeXML } from "entities";
import { cellAddress } from "../../formats/place.ts";
import { type Area, parseArea, printArea } from "../../formats/sheets/area.ts";
import type { Formula, FormulaReader } from "../../formats/sheets/formula.ts";
import { unescaped } from "../../formats/sheets/sheet_xml.ts";
import { escapeXml } from "../office/markup.ts";
import { escaped } from "../sheets/stored.ts";
import { CellError, toDigits, type Value } from "./value.ts";

/** What reading a cell's value takes from its workbook. */
export interface Lookups {
  sharedString(index: number): string;
  dayNumber(iso: string): number | undefined;
}

/** A cell as the file had it. A formula with no saved value has an undefined one. */
export interface Original {
  value: Value | undefined;
  formula?: string;
}

const FORMULA = /<(?:\w+:)?f(\s[^>]*?)?(?:\/>|>([^<]*)<\/[\w:]+>)/;
const VALUE = /<(?:\w+:)?v(?:\s[^>]*)?>([^<]+)/;
const TYPE = /\st\s*=\s*["'](\w+)/;
const ATTRIBUTE = /([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
/** A number that is this short in 15 digits had only the noise of binary arithmetic after them. */
const SHORT_NUMBER = 13;

export class Cell {
  formula?: Formula;
  /** The cells that its array formula, or its what-if table, fills. */
  array?: Area;
  isWhatIf = false;
  sharedId?: string;
  /** Set by the first change. */
  original?: Original;
  /** Its formula's element. Absent once that has to be written anew. */
  #formulaXml?: string;
  #value?: Value;
  #parsed?: Record<string, string | undefined>;

  /** `written` is the XML of its attributes, and `content` that of what is inside it. */
  constructor(
    public row: number,
    readonly column: number,
    private written = "",
    private content = "",
  ) {}

  get #attributes(): Record<string, string | undefined> {
    return this.#parsed ??= parseAttributes(this.written);
  }

  get #type(): string | undefined {
    return this.#parsed ? this.#parsed.t : TYPE.exec(this.written)?.[1];
  }

  get address(): string {
    return cellAddress(this.row, this.column);
  }

  get style(): number {
    return Number(this.#attributes.s ?? 0);
  }

  set style(style: number) {
    this.#attributes.s = style === 0 ? undefined : String(style);
  }

  /** Its place among the workbook's shared strings, if its text is there. */
  get stringIndex(): number | undefined {
    return this.#type === "s" ? Number(VALUE.exec(this.content)?.[1]) : undefined;
  }

  /** Takes its formula out of its content. */
  readFormula(reader: FormulaReader): void {
    const [xml, written = "", text = ""] = FORMULA.exec(this.content) ?? [];
    if (!xml) return;
    const type = TYPE.exec(written)?.[1];
    const { si, ref }: Record<string, string | undefined> = type && type !== "normal"
      ? parseAttributes(written)
      : {};
    this.#formulaXml = xml;
    this.content = this.content.replace(xml, "");
    this.sharedId = type === "shared" ? si : undefined;
    this.isWhatIf = type === "dataTable";
    if (type === "array" || this.isWhatIf) this.array = parseArea(ref ?? this.address);
    this.formula = reader.read(
      text.includes("&") ? decodeXML(text) : text,
      this.row,
      this.column,
      this.sharedId,
    );
  }

  /** Undefined for a formula that has no saved value. */
  read(lookups: Lookups): Value | undefined {
    if (this.#value === undefined) this.#value = this.#parseValue(lookups);
    return this.#value;
  }

  /** Without one, it keeps its value. */
  setFormula(formula: Formula | undefined): void {
    this.formula = formula;
    this.#formulaXml = this.sharedId = undefined;
    if (!formula) this.array = this.#attributes.cm = undefined;
  }

  /** Undefined leaves a formula, or a cell that one fills, with no saved value. */
  setValue(value: Value | undefined, prefix: string): void {
    const element = (name: string, xml: string, more = ""): string =>
      `<${prefix}${name}${more}>${xml}</${prefix}${name}>`;
    const store = (type: string | undefined, content: string): void => {
      Object.assign(this.#attributes, { t: type, vm: undefined });
      this.content = content;
    };
    this.#value = value;
    if (value === undefined && !this.formula) this.#formulaXml ??= `<${prefix}f ca="1"/>`;
    if (value === undefined || value === null) store(undefined, "");
    else if (value instanceof CellError) store("e", element("v", value.code));
    else if (typeof value === "boolean") store("b", element("v", value ? "1" : "0"));
    else if (typeof value === "number") store(undefined, element("v", printNumber(value)));
    else if (this.formula || this.#formulaXml) store("str", element("v", escaped(value)));
    else store("inlineStr", element("is", element("t", escaped(value), ' xml:space="preserve"')));
  }

  toXml(prefix: string): string {
    const content = (this.#formulaXml ?? this.#printFormula(prefix)) + this.content;
    const start = `<${prefix}c r="${this.address}"${printAttributes(this.#attributes)}`;
    return content ? `${start}>${content}</${prefix}c>` : `${start}/>`;
  }

  #printFormula(prefix: string): string {
    if (!this.formula) return "";
    const kind = this.array ? ` t="array" ref="${printArea(this.array)}"` : "";
    return `<${prefix}f${kind}>${escapeXml(this.formula.text)}</${prefix}f>`;
  }

  #parseValue(lookups: Lookups): Value | undefined {
    const type = this.#type;
    if (type === "inlineStr" && this.content) return readRichText(this.content);
    const text = VALUE.exec(this.content)?.[1];
    if (text === undefined && type === "str") return "";
    if (text === undefined) return this.formula || this.#formulaXml ? undefined : null;
    if (type === "s") return lookups.sharedString(Number(text));
    if (type === "str") return unescaped(decodeXML(text));
    if (type === "b") return /1|true/.test(text);
    if (type === "e") return new CellError(text);
    if (type === "d") return lookups.dayNumber(text.replace(/Z$/, ""));
    return Number.isNaN(Number(text)) ? text : Number(text);
  }
}

/** The text of a shared or an inline string, without its guide to pronunciation. */
export function readRichText(xml: string): string {
  const spoken = xml.includes("rPh") ? xml.replace(/<((?:\w+:)?rPh)\b.*?<\/\1>/gs, "") : xml;
  const runs = spoken.matchAll(/<(?:\w+:)?t(?:\s[^>]*)?(?<!\/)>(<!\[CDATA\[(.*?)\]\]>|[^<]*)/gs);
  return unescaped(Array.from(runs, ([, text, raw]) => raw ?? decodeXML(text!)).join(""));
}

/** The values stay escaped. */
export function parseAttributes(xml: string): Record<string, string | undefined> {
  const attributes: Record<string, string> = {};
  ATTRIBUTE.lastIndex = 0;
  for (let found = ATTRIBUTE.exec(xml); found; found = ATTRIBUTE.exec(xml)) {
    attributes[found[1]!] = found[2] ?? found[3]!.replaceAll('"', "&quot;");
  }
  return attributes;
}

/** Leaves out the address, which is the caller's to write. */
export function printAttributes(attributes: Record<string, string | undefined>): string {
  let xml = "";
  for (const name in attributes) {
    if (name !== "r" && attributes[name] !== undefined) xml += ` ${name}="${attributes[name]}"`;
  }
  return xml;
}

function printNumber(number: number): string {
  const rounded = String(toDigits(number));
  return rounded.length <= SHORT_NUMBER ? rounded : String(number);
}
