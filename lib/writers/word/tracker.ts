/** Marks what an edit adds and removes as Word's tracked changes. */
import type { Element } from "@xmldom/xmldom";
import { findChild, listChildren, makeElement, removeNode } from "../office/elements.ts";
import { AUTHOR } from "./story.ts";

type Change = "ins" | "del";

export class Tracker {
  /** `date` is in ISO form. `lastId` is the highest number that the document's marks have. */
  constructor(private date: string, private lastId: number) {}

  makeId(): string {
    return String(++this.lastId);
  }

  markRun(run: Element, change: Change): void {
    const mark = this.#makeMark(run, change);
    run.parentNode!.replaceChild(mark, run);
    mark.appendChild(run);
    if (change === "ins") return;
    for (const [name, deleted] of [["t", "delText"], ["instrText", "delInstrText"]] as const) {
      for (const text of listChildren(run, name)) {
        run.replaceChild(makeText(run, text.textContent!, deleted), text);
      }
    }
  }

  /** Of the mark that ends a paragraph. */
  markEnd(paragraph: Element, change: Change): void {
    const properties = ensureChild(paragraph, "pPr", paragraph.firstChild as Element | null);
    const following = findChild(properties, "sectPr") ?? findChild(properties, "pPrChange");
    const look = ensureChild(properties, "rPr", following);
    look.insertBefore(
      this.#makeMark(look, change),
      findChild(look, "ins")?.nextSibling ?? look.firstChild,
    );
  }

  markRow(row: Element, change: Change): void {
    const following = listChildren(row).find(({ localName }) => localName !== "tblPrEx");
    const properties = ensureChild(row, "trPr", following);
    properties.insertBefore(
      this.#makeMark(row, change),
      findChild(properties, "trPrChange") ?? null,
    );
  }

  #makeMark(like: Element, change: Change): Element {
    return makeElement(like, change, {
      "w:id": this.makeId(),
      "w:author": AUTHOR,
      "w:date": this.date,
    });
  }
}

/** A copy of some formatting, without the tracked changes and the section that are its owner's. */
export function copyProperties(properties: Element): Element {
  const copy = properties.cloneNode(true) as Element;
  for (const owner of [copy, ...listChildren(copy, "rPr")]) {
    for (const child of listChildren(owner)) {
      if (/^(ins|del|moveFrom|moveTo|sectPr|\w+Change)$/.test(child.localName!)) removeNode(child);
    }
  }
  return copy;
}

export function makeText(like: Element, text: string, name = "t"): Element {
  const element = makeElement(like, name, { "xml:space": "preserve" });
  element.textContent = text;
  return element;
}

function ensureChild(parent: Element, name: string, following?: Element | null): Element {
  return findChild(parent, name) ??
    parent.insertBefore(makeElement(parent, name), following ?? null) as Element;
}
