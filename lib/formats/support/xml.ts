/** The text and the elements of the XML parts of Office, OpenDocument and iWork files. */
import { Parser } from "htmlparser2";
import { raised } from "../../text/superscript.ts";
import { checkTextSize, runParser } from "../limits.ts";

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
export interface Selection {
  /** Elements that each give one text. Without it the whole part is one. */
  each?: RegExp;
  /** Elements whose text is left out. */
  except?: RegExp;
  /** Elements whose text is all their own, with no paragraphs inside. */
  plain?: RegExp;
}

/** The text of the selected elements: a paragraph or a table's row a line. */
export function textsOf(xml: string, { each, except, plain }: Selection = {}): string[] {
  const texts: string[] = [];
  const depth = { selected: each ? 0 : 1, excepted: 0, text: 0, cell: 0 };
  let text = "";
  let isRaised = false;
  const step = (name: string, by: 1 | -1): void => {
    // A fallback repeats, for older programs, what its neighbour holds.
    if (name === "mc:Fallback" || except?.test(name)) depth.excepted += by;
    if (each?.test(name)) depth.selected += by;
    if (TEXT.has(name) || plain?.test(name)) depth.text += by;
    if (CELLS.has(name)) depth.cell += by;
    if (RUNS.has(name)) isRaised = false;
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
      // iWork keeps a cell's short text, and its number, in attributes.
      if (name === "sf:ct" && attributes["sfa:s"]) write(`${attributes["sfa:s"]}\n`);
      if (/^sf:r?n$/.test(name) && attributes["sf:v"]) write(`${Number(attributes["sf:v"])}\n`);
    },
    ontext(data) {
      if (depth.text > 0) write(isRaised ? raised(data) : data);
    },
    onclosetag(name) {
      if (PARAGRAPHS.has(name)) write(depth.cell > 0 ? " " : "\n");
      if (CELLS.has(name)) write("| ");
      if (ROWS.has(name)) write("\n");
      if (name === "w:pPr") isRaised = false;
      step(name, -1);
      if (depth.selected > 0 || !each?.test(name)) return;
      texts.push(text);
      text = "";
    },
  }, { xmlMode: true });
  runParser(() => parser.end(xml));
  return (each ? texts : [text]).map(tidy);
}

function tidy(text: string): string {
  return text.split("\n").map((line) => line.replace(/\| $/, "").trim()).filter(Boolean).join("\n");
}
