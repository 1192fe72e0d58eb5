/** The text and the elements of the XML parts of Office and OpenDocument files. */
import { Parser } from "htmlparser2";
import { checkTextSize, runParser } from "../limits.ts";

export type Attributes = Record<string, string | undefined>;

/** What marks the text in Word, PowerPoint and OpenDocument markup, and what lays it out. */
const TEXT = new Set(["w:t", "a:t", "text:p", "text:h", "p:text"]);
const PARAGRAPHS = new Set(["w:p", "a:p", "text:p", "text:h", "p:text"]);
const CELLS = new Set(["w:tc", "a:tc", "table:table-cell"]);
const ROWS = new Set(["w:tr", "a:tr", "table:table-row"]);
const GAPS = new Set(["w:tab", "w:br", "a:br", "text:s", "text:tab", "text:line-break"]);

/** The attributes of every element with this name, in order. */
export function elements(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  const onopentag = (name: string, attributes: Attributes): void => {
    if (name === wanted) found.push(attributes);
  };
  runParser(() => new Parser({ onopentag }, { xmlMode: true }).end(xml));
  return found;
}

/** Which parts of the markup to read. */
export interface Selection {
  /** Elements that each give one text. Without it the whole part is one. */
  each?: RegExp;
  /** Elements whose text is left out. */
  except?: RegExp;
}

/** The text of the selected elements: a paragraph or a table's row a line. */
export function textsOf(xml: string, { each, except }: Selection = {}): string[] {
  const texts: string[] = [];
  const depth = { selected: each ? 0 : 1, excepted: 0, text: 0, cell: 0 };
  let text = "";
  const step = (name: string, by: 1 | -1): void => {
    // A fallback repeats, for older programs, what its neighbour holds.
    if (name === "mc:Fallback" || except?.test(name)) depth.excepted += by;
    if (each?.test(name)) depth.selected += by;
    if (TEXT.has(name)) depth.text += by;
    if (CELLS.has(name)) depth.cell += by;
  };
  const write = (more: string): void => {
    if (depth.selected > 0 && depth.excepted === 0) checkTextSize((text += more).length);
  };
  const parser = new Parser({
    onopentagname(name) {
      step(name, 1);
      if (GAPS.has(name)) write(" ");
    },
    ontext: (data) => void (depth.text > 0 && write(data)),
    onclosetag(name) {
      if (PARAGRAPHS.has(name)) write(depth.cell > 0 ? " " : "\n");
      else if (CELLS.has(name)) write("| ");
      else if (ROWS.has(name)) write("\n");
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
