/** The text and the elements of the XML parts of Office, OpenDocument and iWork files. */
import { Parser } from "htmlparser2";
import { checkTextSize, runParser } from "../../parsing/limits.ts";
import { encloseStruck, settleStruck } from "../../text/struck.ts";
import { raised } from "../../text/superscript.ts";

export type Attributes = Record<string, string | undefined>;

/** Elements that hold text and are each a line of it. */
const LINES = ["text:p", "text:h", "p:text", "c:v", "cx:pt", "sf:p", "Text"];
const TEXT = new Set(["w:t", "a:t", ...LINES]);
const PARAGRAPHS = new Set(["w:p", "a:p", ...LINES]);
const CELLS = new Set(["w:tc", "a:tc", "table:table-cell"]);
const ROWS = new Set(["w:tr", "a:tr", "table:table-row"]);
const RUNS = new Set(["w:r", "a:r"]);
const GAPS = new Set(
  ["w:tab", "w:br", "a:br", "text:s", "text:tab", "text:line-break", "sf:tab", "sf:lnbr"],
);

const STYLE_NAMES = [
  "text:style-name",
  "draw:text-style-name",
  "presentation:style-name",
  "draw:style-name",
];

/** The attributes of every element with this name, in order. */
export function elements(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  const onopentag = (name: string, attributes: Attributes): void => {
    if (name === wanted) found.push(attributes);
  };
  if (xml.includes(wanted)) runParser(() => new Parser({ onopentag }, { xmlMode: true }).end(xml));
  return found;
}

/** Which parts of the markup to read. */
export interface TextOptions {
  /** Elements that each give one text. Without it the whole part is one. */
  each?: RegExp;
  /** Elements whose text is left out. */
  except?: RegExp;
  /** Elements whose text is all their own, with no paragraphs inside. */
  plain?: RegExp;
  /** OpenDocument's styles, as {@link readStrikes} gives them. Without it, the part's own are used. */
  strikes?: Map<string, boolean>;
}

/** The text of the selected elements: a paragraph or a table's row a line. */
export function extractTexts(
  xml: string,
  { each, except, plain, strikes = readStrikes(xml) }: TextOptions = {},
): string[] {
  const texts: string[] = [];
  const depth = { selected: each ? 0 : 1, excepted: 0, text: 0, cell: 0 };
  let text = "";
  let isRaised = false;
  let isRunStruck = false;
  /** For each open element, whether its style strikes it. */
  const struckByStyle = [false];
  const step = (name: string, by: 1 | -1): void => {
    // A fallback repeats, for older programs, what its neighbour holds.
    if (name === "mc:Fallback" || except?.test(name)) depth.excepted += by;
    if (each?.test(name)) depth.selected += by;
    if (TEXT.has(name) || plain?.test(name)) depth.text += by;
    if (CELLS.has(name)) depth.cell += by;
    if (RUNS.has(name)) isRaised = isRunStruck = false;
  };
  const write = (more: string): void => {
    if (depth.selected === 0 || depth.excepted > 0) return;
    text += more;
    checkTextSize(text.length);
  };
  const parser = new Parser({
    onopentag(name, attributes) {
      step(name, 1);
      if (GAPS.has(name)) write(" ");
      if (name === "a:rPr") isRaised = parseFloat(attributes.baseline ?? "") > 0;
      if (name === "w:vertAlign") isRaised = attributes["w:val"] === "superscript";
      if (name === "a:rPr") isRunStruck = /^(sng|dbl)Strike$/.test(attributes.strike ?? "");
      if (name === "w:strike" || name === "w:dstrike") {
        isRunStruck ||= !/^(0|false|off)$/.test(attributes["w:val"] ?? "");
      }
      if (strikes.size > 0) {
        const own = STYLE_NAMES.map((key) => strikes.get(attributes[key] ?? ""));
        struckByStyle.push(own.find((isStruck) => isStruck !== undefined) ?? struckByStyle.at(-1)!);
      }
      // iWork keeps a cell's short text, and its number, in attributes.
      if (name === "sf:ct" && attributes["sfa:s"]) write(`${attributes["sfa:s"]}\n`);
      if (/^sf:r?n$/.test(name) && attributes["sf:v"]) write(`${Number(attributes["sf:v"])}\n`);
    },
    ontext(data) {
      if (depth.text === 0) return;
      const shown = isRaised ? raised(data) : data;
      write(isRunStruck || struckByStyle.at(-1) ? encloseStruck(shown) : shown);
    },
    onclosetag(name) {
      if (PARAGRAPHS.has(name)) write(depth.cell > 0 ? " " : "\n");
      if (CELLS.has(name)) write("| ");
      if (ROWS.has(name)) write("\n");
      if (name === "w:pPr") isRaised = isRunStruck = false;
      if (strikes.size > 0) struckByStyle.pop();
      step(name, -1);
      if (depth.selected > 0 || !each?.test(name)) return;
      texts.push(text);
      text = "";
    },
  }, { xmlMode: true });
  runParser(() => parser.end(xml));
  return (each ? texts : [text]).map(settleStruck).map(tidy);
}

/** Whether each OpenDocument style strikes its text, for those that say or inherit it. Empty if none does. */
export function readStrikes(xml: string): Map<string, boolean> {
  const strikes = new Map<string, boolean>();
  if (!/text-line-through-(style|type)="(?!none)/.test(xml)) return strikes;
  const parents = new Map<string, string>();
  let style = "";
  const onopentag = (name: string, attributes: Attributes): void => {
    const line = attributes["style:text-line-through-style"] ??
      attributes["style:text-line-through-type"];
    if (line && style) strikes.set(style, line !== "none");
    if (name !== "style:style") return;
    style = attributes["style:name"] ?? "";
    parents.set(style, attributes["style:parent-style-name"] ?? "");
  };
  const onclosetag = (name: string): void => {
    if (name === "style:style") style = "";
  };
  runParser(() => new Parser({ onopentag, onclosetag }, { xmlMode: true }).end(xml));
  for (const name of parents.keys()) {
    const line = new Set([name]);
    for (const one of line) if (parents.has(one)) line.add(parents.get(one)!);
    const nearest = [...line].find((one) => strikes.has(one));
    if (nearest) strikes.set(name, strikes.get(nearest)!);
  }
  return strikes;
}

function tidy(text: string): string {
  return text.split("\n").map((line) => line.replace(/\| $/, "").trim()).filter(Boolean).join("\n");
}
