/** Moves what a sheet has beside its cells: merges, rules, links, filters and page breaks. */
import type { Document, Element } from "@xmldom/xmldom";
import { type Area, isOneCell, parseArea, printArea } from "../../formats/sheets/area.ts";
import { Formula } from "../../formats/sheets/formula.ts";
import { findAll, findChild, listChildren, makeElement, removeNode } from "../office/elements.ts";
import type { RowMove } from "./row_move.ts";
import type { Sheet } from "./sheet.ts";

/** They apply to a list of ranges, and their formulas are written for the first cell of those. */
const RULES = ["conditionalFormatting", "dataValidation", "ignoredError", "protectedRange"];
const FORMULAS = ["formula", "formula1", "formula2", "f"];
/** Excel calls a file damaged if one of these lists is empty. */
const LISTS =
  /^(mergeCells|dataValidations|hyperlinks|ignoredErrors|protectedRanges|rowBreaks|conditionalFormattings|sparklines|sparklineGroups|ext|extLst)$/;

/** Every sheet may refer to the one whose rows move. */
export function moveFrame(sheet: Sheet, move: RowMove): void {
  const { frame } = sheet;
  const isOwn = sheet === move.sheet;
  for (const rule of RULES.flatMap((name) => findAll(frame, name))) moveRule(rule, sheet, move);
  for (const line of findAll(frame, "sparkline")) {
    for (const data of findAll(line, "f")) moveText(data, (one) => move.moveFormula(one, sheet));
    const place = findChild(line, "sqref");
    const area = isOwn && parseArea(place?.textContent);
    const moved = area && move.moveArea(area);
    if (moved) place!.textContent = printArea(moved);
    else if (area) removeItem(line);
  }
  moveAttributes(
    frame,
    { hyperlink: ["location"], controlPr: ["linkedCell", "listFillRange"] },
    sheet,
    move,
  );
  if (!isOwn) return;
  copyMerges(frame, move);
  moveRanges(frame, ["hyperlink"], (area) => move.moveArea(area));
  moveFilters(frame, (area) => move.moveData(area));
  moveBreaks(frame, move);
}

/** Changes the `ref` of some elements, and removes those that are left with no cells. */
export function moveRanges(
  xml: Document,
  names: string[],
  change: (area: Area) => Area | undefined,
): void {
  for (const element of names.flatMap((name) => findAll(xml, name))) {
    const area = parseArea(element.getAttribute("ref"));
    const moved = area && change(area);
    if (moved && printArea(moved) !== printArea(area)) {
      element.setAttribute("ref", printArea(moved));
    }
    if (area && !moved) removeItem(element);
  }
}

export function moveFilters(xml: Document, change: (area: Area) => Area | undefined): void {
  moveRanges(xml, ["autoFilter", "sortState", "sortCondition"], change);
}

/** Changes the formula that is an element's text. */
export function moveText(element: Element, change: (formula: Formula) => string): void {
  if (listChildren(element).length > 0 || !element.textContent) return;
  const formula = Formula.parse(element.textContent);
  const text = change(formula);
  if (text !== formula.text) element.textContent = text;
}

/** Moves the references in some attributes, which are given by their element's name. */
export function moveAttributes(
  xml: Document,
  attributes: Record<string, string[]>,
  own: Sheet,
  move: RowMove,
): void {
  for (const [name, keys] of Object.entries(attributes)) {
    for (const element of findAll(xml, name)) {
      // A link with an id leads into another file.
      if (name === "hyperlink" && element.hasAttribute("r:id")) continue;
      for (const key of keys.filter((one) => element.getAttribute(one))) {
        element.setAttribute(key, move.moveFormula(Formula.parse(element.getAttribute(key)!), own));
      }
    }
  }
}

function moveRule(rule: Element, sheet: Sheet, move: RowMove): void {
  const holder = findChild(rule, "sqref");
  const written = (holder?.textContent ?? rule.getAttribute("sqref") ?? "").trim();
  const areas = written.split(/\s+/).flatMap((one) => parseArea(one) ?? []);
  if (areas.length === 0) return;
  const isOwn = sheet === move.sheet;
  const moved = isOwn ? areas.flatMap((area) => move.moveLook(area) ?? []) : areas;
  if (moved.length === 0) return removeItem(rule);
  const list = moved.map(printArea).join(" ");
  if (holder && isOwn) holder.textContent = list;
  else if (isOwn) rule.setAttribute("sqref", list);

  // The first cell may be deleted, or be no longer the first, so a row that stays is moved instead.
  const topOf = (all: Area[]): number => Math.min(...all.map(({ top }) => top));
  const kept = areas.filter((area) => move.moveArea(area));
  const staying = isOwn && move.moveRow(topOf(kept)) === undefined
    ? move.rows.bottom + 1
    : topOf(isOwn ? kept : areas);
  const back = isOwn ? topOf(moved) - move.moveRow(staying)! : 0;
  const across = Math.min(...moved.map(({ left }) => left)) -
    Math.min(...areas.map(({ left }) => left));
  const change = (formula: Formula): string => {
    const text = move.moveFormula(formula.copiedBy(staying - topOf(areas), across), sheet);
    return Formula.parse(text).copiedBy(back).text;
  };
  for (const element of FORMULAS.flatMap((name) => findAll(rule, name))) moveText(element, change);
  for (const limit of findAll(rule, "cfvo").filter((one) => one.getAttribute("val"))) {
    limit.setAttribute("val", change(Formula.parse(limit.getAttribute("val")!)));
  }
}

/** New rows are merged as their model is. */
function copyMerges(frame: Document, move: RowMove): void {
  const inModel = move.sheet.merges.filter(({ top, bottom }) =>
    top === move.model && bottom === top
  );
  moveRanges(frame, ["mergeCell"], (area) => {
    const moved = move.moveArea(area);
    return moved && !isOneCell(moved) ? moved : undefined;
  });
  const [list] = findAll(frame, "mergeCells");
  if (!list) return;
  for (const area of inModel) {
    for (let row = move.rows.top; row <= move.rows.bottom; row++) {
      list.appendChild(
        makeElement(list, "mergeCell", { ref: printArea({ ...area, top: row, bottom: row }) }),
      );
    }
  }
  recount(list);
}

/** Page breaks and frozen panes are given as the number of rows above them. */
function moveBreaks(frame: Document, move: RowMove): void {
  const moveLine = (above: number): number => (move.moveRow(above - 1) ?? move.at - 1) + 1;
  const taken = new Set([0]);
  for (const mark of findAll(frame, "rowBreaks").flatMap((list) => listChildren(list))) {
    const line = moveLine(Number(mark.getAttribute("id")));
    mark.setAttribute("id", String(line));
    if (taken.has(line)) removeItem(mark);
    taken.add(line);
  }
  for (const pane of findAll(frame, "pane")) {
    const frozen = pane.getAttribute("state")?.startsWith("frozen") &&
      Number(pane.getAttribute("ySplit"));
    if (!frozen || moveLine(frozen) === frozen || moveLine(frozen) === 0) continue;
    pane.setAttribute("ySplit", String(moveLine(frozen)));
    const corner = parseArea(pane.getAttribute("topLeftCell"));
    const top = moveLine(frozen);
    if (corner) pane.setAttribute("topLeftCell", printArea({ ...corner, top, bottom: top }));
  }
}

function removeItem(item: Element): void {
  const list = item.parentNode as Element;
  removeNode(item);
  if (!LISTS.test(list.localName ?? "")) return;
  recount(list);
  if (listChildren(list).length > 0) return;
  removeItem(list.localName === "sparklines" ? list.parentNode as Element : list);
}

function recount(list: Element): void {
  const size = listChildren(list).length;
  for (const key of ["count", "manualBreakCount"].filter((one) => list.hasAttribute(one))) {
    const most = key === "count" ? size : Math.min(size, Number(list.getAttribute(key)));
    list.setAttribute(key, String(most));
  }
}
