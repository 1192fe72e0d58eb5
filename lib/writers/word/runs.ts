/** Cutting and making the runs of a paragraph. */
import type { Element, Node } from "@xmldom/xmldom";
import { raisedCharacter } from "../../text/superscript.ts";
import {
  findAll,
  findChild,
  insertAfter,
  listChildren,
  makeElement,
  removeNode,
} from "../office/elements.ts";
import { NOT_IN_XML } from "../office/markup.ts";
import { isRaised } from "./story.ts";
import { copyProperties, makeText } from "./tracker.ts";

const LOWERED = new Map(Array.from("0123456789-+()", (sign) => [raisedCharacter(sign), sign]));

/**
 * Cuts a run in two at an offset into one of its nodes, and gives the second half. What comes
 * before the cut stays in its node, so that cuts can be made from the end of a story to its start.
 */
export function cutRun(node: Element, offset: number): Element {
  const run = node.parentNode as Element;
  const second = insertAfter(makeRun(run, findChild(run, "rPr")), run);
  const isText = node.localName === "t";
  if (isText) {
    const text = node.textContent!;
    second.appendChild(makeText(run, text.slice(offset)));
    node.textContent = text.slice(0, offset);
    node.setAttribute("xml:space", "preserve");
  }
  moveFrom(isText || offset > 0 ? node.nextSibling : node, second);
  return second;
}

/** Moves a node, and all that follow it, to the end of another parent. */
export function moveFrom(first: Node | null, parent: Element): void {
  const moved: Node[] = [];
  for (let node = first; node; node = node.nextSibling) moved.push(node);
  for (const node of moved) parent.appendChild(node);
}

export function makeRun(like: Element, look?: Element): Element {
  const run = makeElement(like, "r");
  if (look) run.appendChild(copyProperties(look));
  return run;
}

export function fillRun(run: Element, text: string): void {
  const plain = isRaised(findChild(run, "rPr"))
    ? Array.from(text, (sign) => LOWERED.get(sign) ?? sign).join("")
    : text;
  for (const piece of plain.replace(NOT_IN_XML, "").split(/([\t\n])/).filter(Boolean)) {
    const sign = piece === "\t" ? "tab" : piece === "\n" && "br";
    run.appendChild(sign ? makeElement(run, sign) : makeText(run, piece));
  }
}

export function isEmptyRun(run: Element): boolean {
  return listChildren(run).every(({ localName, textContent }) =>
    localName === "rPr" || localName === "lastRenderedPageBreak" ||
    (localName === "t" && !textContent)
  );
}

export function hasContent(element: Element): boolean {
  return !findAll(element, "r").every(isEmptyRun);
}

/** Takes away what cutting has left of a run, and a link that has no text any more. */
export function sweepRun(run: Element): void {
  for (const text of listChildren(run, "t")) if (!text.textContent) removeNode(text);
  if (!isEmptyRun(run)) return;
  const parent = run.parentNode;
  removeNode(run);
  const isWrapper = /^(hyperlink|ins|del|smartTag)$/.test(parent?.localName ?? "");
  if (isWrapper && listChildren(parent!).length === 0) removeNode(parent!);
}

/** The formatting of a paragraph's longest run, or else of its mark. */
export function findUsualLook(paragraph: Element): Element | undefined {
  const runs = findAll(paragraph, "r").filter((one) => !isEmptyRun(one));
  const [run] = runs.sort((a, b) => b.textContent!.length - a.textContent!.length);
  return findChild(run ?? findChild(paragraph, "pPr"), "rPr");
}
