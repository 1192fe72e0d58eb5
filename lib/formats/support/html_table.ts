/** The tables of a web page, which is what many banks call an ".xls", as one. */
import { Parser } from "htmlparser2";
import { settleStruck } from "../../text/struck.ts";
import { raised } from "../../text/superscript.ts";
import { type Merge, type Row, type Table, textCell } from "../table.ts";
import { encloseStruckHtml } from "./struck_html.ts";

const MAX_SPAN = 1000;

export function readHtmlTables(html: string): Table {
  const rows: Row[] = [];
  const merges: Merge[] = [];
  /** For each column, the number of the last row that a cell from above reaches. */
  let coveredTo: number[] = [];
  let number = 0;
  let cells: string[] = [];
  let column = 0;
  let open: number | undefined;
  let isCode = false;
  let isRaised = false;
  const startRow = (): void => {
    if (cells.length > 0) {
      rows.push({
        index: number - 1,
        cells: Array.from(cells, (text = "") => textCell(settleStruck(text))),
      });
    }
    if (cells.length > 0 || number === 0) number++;
    cells = [];
    column = 0;
    open = undefined;
  };
  const startCell = (width: number, height: number): void => {
    while ((coveredTo[column] ?? 0) >= number) column++;
    open = column;
    cells[open] = "";
    if (height > 1) merges.push({ row: number - 1, lastRow: number + height - 2, column });
    for (; column < open + width; column++) coveredTo[column] = number + height - 1;
  };
  new Parser({
    onopentag(name, { colspan, rowspan }) {
      isCode = name === "style" || name === "script";
      isRaised ||= name === "sup";
      if (name === "table" || name === "tr") startRow();
      if (name === "table") coveredTo = [];
      if (name === "td" || name === "th") startCell(spanOf(colspan), spanOf(rowspan));
      if (open !== undefined && /^(br|p|div)$/.test(name)) cells[open] += " ";
    },
    ontext(text) {
      if (open !== undefined && !isCode) cells[open] += isRaised ? raised(text) : text;
    },
    onclosetag(name) {
      isCode = false;
      isRaised &&= name !== "sup";
      if (name === "td" || name === "th") open = undefined;
      if (name !== "table") return;
      startRow();
      // As an empty row would, this sets one table off from the next.
      number++;
    },
  }).end(encloseStruckHtml(html));
  return { kind: "table", name: "", isHidden: false, rows, merges };
}

function spanOf(attribute = ""): number {
  return Math.min(MAX_SPAN, Math.max(1, parseInt(attribute) || 1));
}
