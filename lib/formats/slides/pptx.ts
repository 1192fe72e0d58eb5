/** A PowerPoint presentation, by slide, in the order in which it is shown. */
import { count } from "../../base/words.ts";
import { corrupt } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";
import { asides, facts, type Part, slide } from "../parts.ts";
import { embeddedInZip } from "../support/embedded.ts";
import { graphicsText, listedIn, readLinks } from "../support/office_links.ts";
import { extractTexts } from "../support/xml.ts";
import { openZip, type Zip } from "../support/zip.ts";

const PRESENTATION = "ppt/presentation.xml";
/** Fields are the slide's number and today's date. */
const WITHOUT_FIELDS = { except: /^a:fld$/ };

export async function* extract(input: Input): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  zip.checkExpansion();
  yield* embeddedInZip(zip, /^ppt\/embeddings\/[^/]+$/);
  const xml = zip.text(PRESENTATION);
  if (!xml.includes("<p:presentation")) throw corrupt();
  const slides = listedIn(zip, PRESENTATION, "p:sldId").map(({ part }) => part);
  yield facts("PowerPoint presentation", count(slides.length, "slide"));
  for (const [index, part] of slides.entries()) {
    if (!zip.entry(part)) throw corrupt();
    const textOf = (part: string): string => extractTexts(zip.text(part), WITHOUT_FIELDS)[0]!;
    const links = readLinks(zip, part);
    const linked = (wanted: string): string[] =>
      links.filter(({ type }) => type === wanted).map((link) => textOf(link.part));
    const own = [textOf(part), ...graphicsText(zip, links), ...linked("comments")].filter(Boolean);
    yield slide(index, own.join("\n"), linked("notesSlide").join("\n"));
  }
  const masters = zip.names(/^ppt\/(\w+Masters|slideLayouts)\/[^/]+\.xml$/);
  yield* asides({ "master slides": masters.flatMap((part) => masterText(zip, part)) });
}

/** What someone wrote on a master, without the prompts that stand in for a slide's own text. */
function masterText(zip: Zip, part: string): string[] {
  const isPrompt = (shape: string): boolean => /<p:ph\b(?![^>]*type="(ftr|hdr|dt)")/.test(shape);
  const xml = zip.text(part).replace(
    /<p:sp[ >].*?<\/p:sp>/gs,
    (shape) => isPrompt(shape) ? "" : shape,
  );
  return xml.includes("<a:t>") ? extractTexts(xml, WITHOUT_FIELDS) : [];
}
