import { posix } from "node:path";
import { count } from "../base/words.ts";
import { checkTextSize } from "./limits.ts";
import { type Content, slideSection } from "./parts.ts";
import { corrupt } from "./problem.ts";
import { elements, textsOf } from "./support/xml.ts";
import type { Zip } from "./support/zip.ts";

const PRESENTATION = "ppt/presentation.xml";

/** A PowerPoint presentation, by slide, in the order in which it is shown. */
export function readPptx(zip: Zip): Content {
  zip.checkExpansion();
  const xml = zip.text(PRESENTATION);
  if (!xml.includes("<p:presentation")) throw corrupt();
  const slides = new Map(linksOf(zip, PRESENTATION).map(({ id, part }) => [id, part]));
  let characters = 0;
  const sections = elements(xml, "p:sldId").map((slide, index) => {
    const part = slides.get(slide["r:id"] ?? "") ?? "";
    if (!zip.entries.has(part)) throw corrupt();
    // Fields are the slide's number and today's date.
    const textOf = (part: string): string => textsOf(zip.text(part), { except: /^a:fld$/ })[0]!;
    const links = linksOf(zip, part);
    const linked = (type: RegExp): string[] =>
      links.filter((link) => type.test(link.type)).map((link) => textOf(link.part));
    const own = [textOf(part), ...linked(/\/(diagramData|chart|comments)$/)].filter(Boolean);
    const section = slideSection(index, own.join("\n"), linked(/\/notesSlide$/).join("\n"));
    checkTextSize(characters += section.text.length);
    return section;
  });
  return { facts: ["PowerPoint presentation", count(sections.length, "slide")], sections };
}

/** The parts that a part refers to. */
function linksOf(zip: Zip, part: string): { id: string; type: string; part: string }[] {
  const { dir, base } = posix.parse(part);
  return elements(zip.text(`${dir}/_rels/${base}.rels`), "Relationship")
    .map(({ Id: id = "", Type: type = "", Target: target = "" }) => {
      return { id, type, part: target[0] === "/" ? target.slice(1) : posix.join(dir, target) };
    });
}
