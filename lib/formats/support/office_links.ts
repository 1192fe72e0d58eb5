/** How the parts of a Word, Excel or PowerPoint file refer to each other. */
import { posix } from "node:path";
import { elements, extractTexts } from "./xml.ts";
import type { Zip } from "./zip.ts";

export interface Link {
  id: string;
  /** The last word of the relationship's type: `chart`, `notesSlide`. */
  type: string;
  part: string;
  /** As it is written, which for a hyperlink is an address. */
  target: string;
}

export function readLinks(zip: Zip, part: string): Link[] {
  const { dir, base } = posix.parse(part);
  return elements(zip.text(`${dir}/_rels/${base}.rels`), "Relationship")
    .map(({ Id: id = "", Type: type = "", Target: target = "" }) => ({
      id,
      target,
      type: type.split("/").at(-1)!,
      part: target[0] === "/" ? target.slice(1) : posix.join(dir, target),
    }));
}

/** The words in the charts and SmartArt that some links lead to, and in those that they hold. */
export function graphicsText(zip: Zip, links: Link[], except: RegExp = /^c:numRef$/): string[] {
  return links.filter(({ type }) => /^(chart|chartEx|diagramData)$/.test(type)).flatMap(
    ({ part }) => {
      const shapes = readLinks(zip, part).filter(({ type }) => type === "chartUserShapes");
      return [part, ...shapes.map((link) => link.part)].flatMap((name) => {
        const [text = ""] = extractTexts(zip.text(name), { except });
        return [...new Set(text.split("\n"))].filter(Boolean);
      });
    },
  );
}

/** The slides or the sheets that a main part lists, in order. */
export function listedIn(
  zip: Zip,
  main: string,
  element: string,
): { part: string; name?: string }[] {
  const parts = new Map(readLinks(zip, main).map(({ id, part }) => [id, part]));
  return elements(zip.text(main), element)
    .map((one) => ({ part: parts.get(one["r:id"] ?? "") ?? "", name: one.name }));
}
