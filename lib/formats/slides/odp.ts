/** An OpenDocument presentation or drawing, by slide. */
import { count } from "../../base/words.ts";
import { corrupt } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";
import { asides, facts, type Part, slide } from "../parts.ts";
import { foreignObjects, marginsAndObjects, openUnlocked } from "../support/open_document.ts";
import { extractTexts, readStrikes } from "../support/xml.ts";

const NOTES = /^presentation:notes$/;
const MARGINS = /^presentation:(header|footer|date-time)-decl$/;
/** A master's frames for a slide's title, outline and so on hold only prompts. */
const PROMPT =
  /<draw:frame [^>]*presentation:class="(?!header|footer)[^>]*[^/]>.*?<\/draw:frame>/gs;

export async function* extract(input: Input): AsyncGenerator<Part> {
  const zip = await openUnlocked(input);
  yield* foreignObjects(zip);
  const xml = zip.text("content.xml");
  if (!xml.includes("</office:document-content>")) throw corrupt();
  const [preamble = "", ...pages] = xml.split(/(?=<draw:page[\s/>])/);
  yield facts("OpenDocument presentation", count(pages.length, "slide"));
  const strikes = readStrikes(zip.text("styles.xml") + preamble);
  for (const [index, page] of pages.entries()) {
    const [text = ""] = extractTexts(page, { except: NOTES, strikes });
    yield slide(index, text, extractTexts(page, { each: NOTES, strikes }).join("\n"));
  }
  yield* asides({
    "headers and footers": extractTexts(preamble, { each: MARGINS, plain: MARGINS }),
    "master slides": extractTexts(zip.text("styles.xml").replace(PROMPT, ""), {
      each: /^style:master-page$/,
    }),
  });
  yield* marginsAndObjects(zip);
}
