/** A chart keeps a copy of its cells, which previews and other programs draw from. */
import type { Element } from "@xmldom/xmldom";
import { holds, overlaps } from "../../formats/sheets/area.ts";
import { Formula } from "../../formats/sheets/formula.ts";
import { findAll, findChild, listChildren, makeElement, removeNode } from "../office/elements.ts";
import { findPrecedents, type Range } from "./precedents.ts";
import type { Value } from "./value.ts";
import type { Workbook } from "./workbook.ts";

export const CHARTS = /^xl\/charts\/chart[^/]*\.xml$/i;

const COPIES = ["numCache", "strCache", "multiLvlStrCache"];

/** Whether an edit has changed any cell of a range, or added or deleted rows in or next to it. */
export function isTouched({ sheet, area }: Range, spliced: Range[]): boolean {
  const withNext = { ...area, bottom: area.bottom + 1 };
  return spliced.some((rows) => rows.sheet === sheet && overlaps(rows.area, withNext)) ||
    sheet.changed.values().some(({ row, column }) => holds(area, row, column));
}

/** Brings the copies up to date, or takes out those that cannot be. */
export function refreshCharts(book: Workbook, spliced: Range[]): void {
  const site = { sheet: book.sheets[0]!, row: 0, column: 0 };
  for (const part of book.file.names(CHARTS)) {
    book.file.edit(part, (xml) => {
      for (const copy of COPIES.flatMap((name) => findAll(xml, name))) {
        const formula = Formula.parse(findChild(copy.parentNode!, "f")?.textContent ?? "");
        const { ranges, isVolatile } = findPrecedents(book, formula, site);
        const isBroken = formula.text.includes("#REF!");
        if (!isBroken && !isVolatile && !ranges.some((one) => isTouched(one, spliced))) continue;
        const isPlain = formula.references.length === 1 && copy.localName !== "multiLvlStrCache";
        const values = isPlain && ranges[0] &&
          readLine(book, ranges[0], copy.localName === "strCache");
        if (values) fillCopy(copy, values);
        else removeNode(copy);
      }
    });
  }
}

/** Nothing unless it is one row or column whose every value is known. */
function readLine(book: Workbook, { sheet, area }: Range, isText: boolean): Value[] | undefined {
  if (area.top < area.bottom && area.left < area.right) return undefined;
  const values: Value[] = [];
  for (let row = area.top; row <= Math.min(area.bottom, sheet.rows.length); row++) {
    for (let column = area.left; column <= area.right; column++) {
      const value = sheet.value(row, column);
      const isDate = book.formats[sheet.cell(row, column)?.style ?? 0]?.isDate;
      if (value === undefined || (isText && isDate)) return undefined;
      values.push(value);
    }
  }
  return values;
}

function fillCopy(copy: Element, values: Value[]): void {
  for (const old of ["pt", "ptCount"].flatMap((name) => listChildren(copy, name))) removeNode(old);
  const end = findChild(copy, "extLst") ?? null;
  copy.insertBefore(makeElement(copy, "ptCount", { val: String(values.length) }), end);
  for (const [index, value] of values.entries()) {
    const isDrawn = typeof value === "number" ||
      (typeof value === "string" && copy.localName === "strCache");
    if (!isDrawn) continue;
    const point = copy.insertBefore(makeElement(copy, "pt", { idx: String(index) }), end);
    point.appendChild(makeElement(copy, "v")).textContent = String(value);
  }
}
