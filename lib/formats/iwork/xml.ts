/** Pages, Numbers and Keynote until 2013, which kept a document as one XML part. */
import { gunzipSync } from "node:zlib";
import { count } from "../../base/words.ts";
import { MAX_EXPANSION_BYTES, runLibrary } from "../../parsing/limits.ts";
import { corrupt, locked } from "../../parsing/problem.ts";
import { decode } from "../../text/decode.ts";
import type { Input } from "../input.ts";
import { body, facts, type Part, slide } from "../parts.ts";
import { extractTexts } from "../support/xml.ts";
import { openZip, type Zip } from "../support/zip.ts";

/** Samples for new objects, and the grey prompts of a template. */
const UNSEEN =
  /^(s[lf]:(section-)?prototypes?|sf:ghost-text(-ref)?|sl:drawable-prototypes|sf:stylesheet|sl:stylesheet)$/;
const NOTES = /^key:notes$/;

export async function* extract(input: Input): AsyncGenerator<Part> {
  const xml = mainPart(await input.once(openZip));
  if (!xml.includes("<key:presentation")) {
    yield facts(xml.includes("<ls:document") ? "Numbers spreadsheet" : "Pages document");
    return yield body(extractTexts(xml, { except: UNSEEN })[0]!);
  }
  const slides = xml.split(/(?=<key:slide )/).slice(1);
  yield facts("Keynote presentation", count(slides.length, "slide"));
  for (const [index, markup] of slides.entries()) {
    const [text = ""] = extractTexts(markup, { except: NOTES });
    yield slide(index, text, extractTexts(markup, { each: NOTES }).join("\n"));
  }
}

function mainPart(zip: Zip): string {
  zip.checkExpansion();
  // A password shows as a way of packing that no other program knows.
  if (!zip.hasUsualMethods) throw locked();
  const [name] = zip.names(/^index\.(xml|apxl)(\.gz)?$/);
  if (!name) throw corrupt();
  if (!name.endsWith(".gz")) return zip.text(name);
  const packed = zip.unpack(zip.entry(name)!);
  return decode(runLibrary(() => gunzipSync(packed, { maxOutputLength: MAX_EXPANSION_BYTES })));
}
