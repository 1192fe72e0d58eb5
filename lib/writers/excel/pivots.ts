/** Only Excel can work a pivot table out again, so it is asked to when it opens the file. */
import type { Element } from "@xmldom/xmldom";
import { parseArea } from "../../formats/sheets/area.ts";
import { Formula } from "../../formats/sheets/formula.ts";
import { findAll } from "../office/elements.ts";
import { isTouched } from "./charts.ts";
import { findPrecedents, type Range } from "./precedents.ts";
import type { Report } from "./report.ts";
import type { Workbook } from "./workbook.ts";

export const PIVOT_SOURCES = /^xl\/pivotCache\/pivotCacheDefinition[^/]*\.xml$/i;

export function markPivots(book: Workbook, spliced: Range[], report: Report): void {
  for (const part of book.file.names(PIVOT_SOURCES)) {
    book.file.edit(part, (xml) => {
      const ranges = findAll(xml, "worksheetSource").flatMap((source) =>
        locateSource(book, source)
      );
      if (!ranges.some((range) => isTouched(range, spliced))) return;
      xml.documentElement!.setAttribute("refreshOnLoad", "1");
      report.warn(
        "A pivot table is made from cells that change. It keeps its old figures, as does any " +
          "formula that reads it, until Excel opens the file and refreshes it.",
      );
    });
  }
}

function locateSource(book: Workbook, source: Element): Range[] {
  const area = parseArea(source.getAttribute("ref"));
  const sheets = book.findSheets(source.getAttribute("sheet") ?? "");
  if (area) return sheets.map((sheet) => ({ sheet, area }));
  const site = { sheet: sheets[0] ?? book.sheets[0]!, row: 0, column: 0 };
  return findPrecedents(book, Formula.parse(source.getAttribute("name") ?? ""), site).ranges;
}
