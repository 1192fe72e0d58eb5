/** Writes an edited workbook's sheets back into its file. */
import type { Document } from "@xmldom/xmldom";
import { parseArea, printArea } from "../../formats/sheets/area.ts";
import { findAll, insertAfter, listChildren, makeElement } from "../office/elements.ts";
import type { Sheet } from "./sheet.ts";
import { WORKBOOK, type Workbook } from "./workbook.ts";

/** The elements that come before `calcPr`, whose order Excel insists on. */
const BEFORE_SETTINGS = ["sheets", "functionGroups", "externalReferences", "definedNames"];
/** The parts that can point to a shared string. */
const WITH_CELLS = /^xl\/(worksheets|macrosheets|dialogsheets)\/[^/]+\.xml$/i;

export function saveWorkbook(book: Workbook, haveRowsMoved: boolean): void {
  const { file, sheets } = book;
  for (const sheet of sheets) {
    if (sheet.changed.size > 0 || haveRowsMoved) fitDimension(sheet);
    const xml = sheet.toXml();
    if (xml) file.set(sheet.part, xml);
  }
  const withCells = new Set([...sheets.map(({ part }) => part), ...file.names(WITH_CELLS)]);
  book.strings.erase(sheets.flatMap(({ droppedStrings }) => [...droppedStrings]), [...withCells]);
  const hadFormulas = (sheet: Sheet): boolean =>
    sheet.changed.values().some(({ formula, original }) => !formula !== !original!.formula);
  // Excel calls a file damaged if this list names a cell with no formula, and rebuilds a missing one.
  const order = file.links(WORKBOOK).find(({ type }) => type === "calcChain");
  if (order && (haveRowsMoved || sheets.some(hadFormulas))) file.remove(order, WORKBOOK);
  if (sheets.some((sheet) => sheet.listFormulaCells().length > 0)) {
    file.edit(WORKBOOK, askToRecalculate);
  }
}

/** Some programs read no further than a sheet says that it goes. */
function fitDimension(sheet: Sheet): void {
  const [element] = findAll(sheet.frame, "dimension");
  const area = parseArea(element?.getAttribute("ref"));
  if (!element || !area) return;
  area.top = Math.min(area.top, Math.max(0, sheet.rows.findIndex(Boolean)));
  area.bottom = Math.max(area.top, sheet.rows.findLastIndex((row) => row?.cells.length));
  for (const { column } of sheet.changed) {
    area.left = Math.min(area.left, column);
    area.right = Math.max(area.right, column);
  }
  element.setAttribute("ref", printArea(area));
}

function askToRecalculate(xml: Document): void {
  const root = xml.documentElement!;
  const last = listChildren(root).findLast(({ localName }) =>
    BEFORE_SETTINGS.includes(localName!)
  )!;
  const settings = findAll(xml, "calcPr")[0] ?? insertAfter(makeElement(root, "calcPr"), last);
  settings.setAttribute("fullCalcOnLoad", "1");
}
