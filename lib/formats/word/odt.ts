/** An OpenDocument text, with its headers, footers, comments and objects. */
import type { Input } from "../input.ts";
import { asides, facts, type Part, type Request } from "../parts.ts";
import { foreignObjects, marginsAndObjects, openUnlocked } from "../support/open_document.ts";
import { extractTexts } from "../support/xml.ts";
import { eachPart, editedZip, readParts } from "./edited_zip.ts";
import { readProse, readProseTables } from "./prose.ts";

const SUPERSCRIPT = /style:text-position="(?:super|[1-9])[^"]*"/g;

export async function* extract(input: Input, { withTables }: Request): AsyncGenerator<Part> {
  const zip = await openUnlocked(input);
  yield* foreignObjects(zip);
  yield facts("OpenDocument text");
  const parts = readParts(zip, /^(content|styles)\.xml$/);
  const content = parts["content.xml"] ?? "";
  const withRaised = content.search(SUPERSCRIPT) >= 0
    ? await editedZip(zip, eachPart(parts, strikeSuperscripts))
    : undefined;
  if (withTables) return yield* readProseTables(await input.bytes(), "odt", withRaised);
  yield* readProse(await input.bytes(), "odt", withRaised);
  yield* marginsAndObjects(zip);
  yield* asides({ comments: extractTexts(content, { each: /^office:annotation$/ }) });
}

function strikeSuperscripts(xml: string): string {
  return xml.replace(/style:text-line-through-\w+="[^"]*"/g, "")
    .replace(SUPERSCRIPT, 'style:text-line-through-style="solid"');
}
