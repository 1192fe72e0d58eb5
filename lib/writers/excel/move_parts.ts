/** Moves the references that a workbook has outside its sheets: names, tables, charts and comments. */
import type { Document, Element } from "@xmldom/xmldom";
import { decodeXML } from "entities";
import { type Area, printArea } from "../../formats/sheets/area.ts";
import { Formula } from "../../formats/sheets/formula.ts";
import { showFormula } from "../../formats/sheets/formula_notes.ts";
import { findAll, findChild } from "../office/elements.ts";
import { escapeXml } from "../office/markup.ts";
import { CHARTS } from "./charts.ts";
import { moveAttributes, moveFilters, moveFrame, moveRanges, moveText } from "./move_frames.ts";
import { PIVOT_SOURCES } from "./pivots.ts";
import type { Report } from "./report.ts";
import type { RowMove } from "./row_move.ts";
import type { Sheet } from "./sheet.ts";
import { isSameName, WORKBOOK, type Workbook } from "./workbook.ts";

const CONTROL_LINKS = ["fmlaLink", "fmlaRange", "fmlaGroup", "fmlaTxbx"];

export function moveParts(book: Workbook, move: RowMove, report: Report): void {
  const { file } = book;
  const moveListed = (what: string, element: Element, change: (one: Formula) => string): void => {
    const before = element.textContent ?? "";
    moveText(element, change);
    report.noteRange(what, showFormula(before), showFormula(element.textContent ?? ""));
  };
  file.edit(WORKBOOK, (xml) => {
    for (const element of findAll(xml, "definedName")) {
      const name = element.getAttribute("name")!.replace(/^_xlnm\._?/, "");
      moveListed(`Name ${name}`, element, (formula) =>
        // Without a `$`, a name's rows are counted from the cell that uses it.
        formula.rewrite((one) =>
          one.fixed.top || one.fixed.bottom ? move.moveReference(one) : one
        ));
    }
  });
  for (const part of file.names(CHARTS)) {
    file.edit(part, (xml) => {
      for (const data of findAll(xml, "f")) {
        moveListed("Chart", data, (one) => move.moveFormula(one));
      }
    });
  }
  for (const part of file.names(PIVOT_SOURCES)) {
    file.edit(part, (xml) =>
      moveRanges(xml, ["worksheetSource"], (area) => {
        const source = findAll(xml, "worksheetSource")[0]!;
        const isHere = isSameName(source.getAttribute("sheet") ?? "", move.sheet.name);
        return (isHere && !source.hasAttribute("r:id") && move.moveData(area)) || area;
      }));
  }
  for (const sheet of book.sheets) {
    moveFrame(sheet, move);
    moveLinkedParts(book, sheet, move, report);
  }
  moveAnchors(move.sheet.frame, move);
}

function moveLinkedParts(book: Workbook, sheet: Sheet, move: RowMove, report: Report): void {
  const isOwn = sheet === move.sheet;
  const edit = (type: string, change: (xml: Document) => void): void => {
    for (const part of book.listParts(sheet, type)) book.file.edit(part, change);
  };
  edit("table", (xml) => {
    if (isOwn) moveTable(book, xml, move, report);
    for (const name of ["calculatedColumnFormula", "totalsRowFormula"]) {
      for (const one of findAll(xml, name)) {
        moveText(one, (formula) => move.moveFormula(formula, sheet));
      }
    }
  });
  edit("ctrlProp", (xml) => moveAttributes(xml, { formControlPr: CONTROL_LINKS }, sheet, move));
  edit("drawing", (xml) => {
    moveAttributes(xml, { sp: ["textlink"] }, sheet, move);
    if (isOwn) moveAnchors(xml, move);
  });
  for (const part of book.listParts(sheet, "vmlDrawing")) {
    const text = book.file.text(part);
    const moved = moveOldShapes(text, sheet, move);
    if (moved !== text) book.file.set(part, moved);
  }
  if (!isOwn) return;
  edit("pivotTable", (xml) => moveRanges(xml, ["location"], (area) => move.moveArea(area)));
  const moveComment = (area: Area): Area | undefined => {
    const moved = move.moveArea(area);
    if (!moved) report.warn(`The comment on ${printArea(area)} is deleted with its row.`);
    return moved;
  };
  edit("comments", (xml) => moveRanges(xml, ["comment"], moveComment));
  edit("threadedComment", (xml) => moveRanges(xml, ["threadedComment"], moveComment));
}

/** A table takes in rows that are put anywhere from under its header to under its last row of data. */
function moveTable(book: Workbook, xml: Document, move: RowMove, report: Report): void {
  const name = xml.documentElement!.getAttribute("displayName");
  const { data, area: whole } = book.tables.find((table) => table.name === name)!;
  const isInside = move.by > 0 && data.top <= move.at && move.at <= data.bottom + 1;
  const change = (area: Area): Area | undefined =>
    isInside ? { ...area, bottom: area.bottom + move.by } : move.moveArea(area);
  moveRanges(xml, ["table"], change);
  moveFilters(xml, change);
  report.noteRange(`Table ${name}`, printArea(whole), printArea(change(whole)!));
}

/** Pictures, charts and controls follow the rows that their corners are on. */
function moveAnchors(xml: Document, move: RowMove): void {
  for (const corner of findAll(xml, "from")) {
    const anchor = corner.parentNode as Element;
    const [from, to] = [corner, findChild(anchor, "to")].map((one) => findChild(one, "row"));
    const kind = anchor.getAttribute("editAs");
    if (!from || kind === "absolute") continue;
    const [top, bottom] = moveShape(
      Number(from.textContent),
      Number(to?.textContent),
      kind === "oneCell",
      move,
    );
    from.textContent = String(top);
    if (to) to.textContent = String(bottom);
  }
}

/** A shape that would be left with no height keeps its own. */
function moveShape(
  top: number,
  bottom: number,
  keepsSize: boolean,
  move: RowMove,
): [number, number] {
  const [newTop, newBottom] = [top, bottom].map((row) => move.moveRow(row) ?? move.at) as [
    number,
    number,
  ];
  return [newTop, keepsSize || newBottom === newTop ? bottom + newTop - top : newBottom];
}

/** The boxes of comments, and old controls. Excel writes them as HTML that no XML parser takes. */
function moveOldShapes(text: string, sheet: Sheet, move: RowMove): string {
  const linked = text.replace(/(?<=<\w+:Fmla(?:Link|Range|Group)>)[^<]+/g, (formula) => {
    return escapeXml(move.moveFormula(Formula.parse(decodeXML(formula)), sheet));
  });
  if (sheet !== move.sheet) return linked;
  return linked.replace(/<(\w+):shape\s.*?<\/\1:shape>/gs, (shape) => {
    const row = /(?<=<\w+:Row>)\s*\d+/.exec(shape)?.[0];
    const moved = row === undefined ? undefined : move.moveRow(Number(row));
    if (row !== undefined && moved === undefined) return "";
    return shape.replace(/(?<=<\w+:Row>)\s*\d+/, String(moved)).replace(
      /(?<=<\w+:Anchor>)[^<]+/,
      (anchor) => {
        const numbers = anchor.split(",").map(Number);
        const [top = 0, bottom = 0] = [numbers[2], numbers[6]];
        const shift = (moved ?? move.moveRow(top) ?? move.at) - Number(row ?? top);
        if (shift === 0 || numbers.length !== 8) return anchor;
        return numbers.with(2, Math.max(0, top + shift)).with(6, Math.max(1, bottom + shift)).join(
          ", ",
        );
      },
    );
  });
}
