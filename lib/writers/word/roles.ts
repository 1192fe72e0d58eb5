/** Which paragraphs reading shows as headings, and which as the items of a list. */
import type { Document, Element } from "@xmldom/xmldom";
import { findAll, findChild } from "../office/elements.ts";

export type Role = "heading" | "item" | "plain";

export class Roles {
  #styles: Map<string, Element>;

  constructor(styles?: Document) {
    const all = styles ? findAll(styles, "style") : [];
    this.#styles = new Map(all.map((style) => [style.getAttribute("w:styleId") ?? "", style]));
  }

  /** A numbered heading has two. */
  has(paragraph: Element, role: Role): boolean {
    const sources = this.#listSources(paragraph);
    const inherited = (name: string): Element | undefined =>
      sources.map((source) => findChild(findChild(source, "pPr"), name)).find(Boolean);
    const isHeading = Number(readValue(inherited("outlineLvl")) ?? 9) < 9 ||
      sources.some((style) =>
        /^(heading \d|title)$/i.test(readValue(findChild(style, "name")) ?? "")
      );
    const isItem = (readValue(findChild(inherited("numPr"), "numId")) ?? "0") !== "0";
    return role === "plain" ? !isHeading && !isItem : role === "heading" ? isHeading : isItem;
  }

  /** The paragraph, its style, and the styles that this is based on. */
  #listSources(paragraph: Element): Element[] {
    const sources = [paragraph];
    let id = readValue(findChild(findChild(paragraph, "pPr"), "pStyle"));
    for (let style; (style = this.#styles.get(id ?? "")) && !sources.includes(style);) {
      sources.push(style);
      id = readValue(findChild(style, "basedOn"));
    }
    return sources;
  }
}

function readValue(element?: Element): string | undefined {
  return element?.getAttribute("w:val") ?? undefined;
}
