/** Cutting a paragraph in two, and joining two. */
import type { Element } from "@xmldom/xmldom";
import { UserError } from "../../base/errors.ts";
import {
  findAround,
  findChild,
  insertAfter,
  isElement,
  listChildren,
  makeElement,
  removeNode,
} from "../office/elements.ts";
import { hasContent, moveFrom } from "./runs.ts";
import { copyProperties, type Tracker } from "./tracker.ts";

/** Moves what follows a run into a new paragraph of the same style, and gives that. */
export function cutParagraph(run: Element, tracker?: Tracker): Element {
  const paragraph = findAround(run, "p")!;
  let node = run;
  while (node.parentNode !== paragraph) {
    const wrapper = node.parentNode as Element;
    const rest = wrapper.cloneNode(false) as Element;
    moveFrom(node.nextSibling, rest);
    if (!hasContent(rest)) moveFrom(rest.firstChild, wrapper);
    else if (/^(sdt|sdtContent|fldSimple)$/.test(wrapper.localName!)) {
      throw new UserError("a new paragraph cannot start in the middle of a form's field");
    } else {
      if (tracker && rest.hasAttribute("w:id")) rest.setAttribute("w:id", tracker.makeId());
      insertAfter(rest, wrapper);
    }
    node = wrapper;
  }
  const second = insertAfter(makeParagraph(paragraph), paragraph);
  moveFrom(node.nextSibling, second);
  // Otherwise each half would start a page.
  removeNode(findChild(findChild(second, "pPr"), "pageBreakBefore"));
  return second;
}

/** An empty one, with the formatting of a model. */
export function makeParagraph(model: Element): Element {
  const paragraph = makeElement(model, "p");
  restyle(paragraph, model);
  return paragraph;
}

export function restyle(paragraph: Element, model: Element): void {
  const properties = findChild(model, "pPr");
  removeNode(findChild(paragraph, "pPr"));
  if (properties) paragraph.insertBefore(copyProperties(properties), paragraph.firstChild);
}

/** Gives one paragraph the end of another: its section, and whether it is a tracked change. */
export function passEnd(from: Element, to: Element): void {
  const own = findChild(from, "pPr");
  if (!own) return;
  removeNode(findChild(to, "pPr"));
  from.insertBefore(copyProperties(own), own);
  removeNode(findChild(own, "pageBreakBefore"));
  to.insertBefore(own, to.firstChild);
}

export function endsSection(paragraph: Element): boolean {
  return findChild(findChild(paragraph, "pPr"), "sectPr") !== undefined;
}

/** The paragraph that comes next, unless a table or the end of a cell comes first. */
export function findNext(paragraph: Element): Element | undefined {
  for (let node = paragraph.nextSibling; node; node = node.nextSibling) {
    if (!isElement(node) || /(Start|End|proofErr)$/.test(node.localName!)) continue;
    return node.localName === "p" ? node : undefined;
  }
}

/** Removes the end of a paragraph. The joined one looks as the first did, unless that was empty. */
export function removeEnd(paragraph: Element, tracker?: Tracker): void {
  const next = findNext(paragraph);
  if (endsSection(paragraph)) throw new UserError("it would remove a section break");
  if (!next) {
    // A cell, and a table before another, must be followed by a paragraph, which stays empty.
    if (!hasContent(paragraph) || tracker) return;
    throw new UserError(
      "it would join paragraphs that a table, a cell or a form's field keeps apart",
    );
  }
  const isOwn = findChild(findChild(findChild(paragraph, "pPr"), "rPr"), "ins");
  if (tracker && !isOwn) return tracker.markEnd(paragraph, "del");
  const takesNext = !hasContent(paragraph) || endsSection(next) || isOwn;
  const properties = findChild(next, "pPr");
  if (takesNext) {
    removeNode(findChild(paragraph, "pPr"));
    if (properties) paragraph.insertBefore(properties, paragraph.firstChild);
  } else removeNode(properties);
  for (const child of listChildren(next)) paragraph.appendChild(child);
  removeNode(next);
}
