/** A Word document, with its headers, footers, comments, charts and embedded files. */
import type { Input } from "../input.ts";
import { asides, childOf, facts, type Part } from "../parts.ts";
import { embeddedInZip } from "../support/embedded.ts";
import { graphicsText, linksOf } from "../support/office_links.ts";
import { elements, textsOf } from "../support/xml.ts";
import { openZip } from "../support/zip.ts";
import { eachPart, editedZip } from "./edited_zip.ts";
import { readProse } from "./prose.ts";

const MAIN = /^word\/document\d*\.xml$/;
const READ_AS_PROSE = /^word\/(document\d*|footnotes|endnotes|styles)\.xml$/;
const SUPERSCRIPT = /<w:vertAlign w:val="superscript" ?\/>/g;
const DROP_DOWN = /<w:fldChar [^>]*><w:ffData>(?:(?!<\/w:ffData>).)*?<w:ddList>(.*?)<\/w:ddList>/gs;

export async function* extract(input: Input): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  zip.checkExpansion();
  yield* embeddedInZip(zip, /^word\/embeddings\/[^/]+$/);
  yield facts("Word document");
  let isEdited = false;
  const bytes = await editedZip(input, zip, READ_AS_PROSE, (parts) => {
    isEdited = Object.entries(parts).some(needsEditing);
    return isEdited ? eachPart(parts, edit) : undefined;
  });
  const prose = readProse(bytes, "docx", isEdited);
  yield* prose;

  const links = linksOf(zip, zip.names(MAIN)[0]!);
  for (const { type, part } of links) {
    const entry = type.toLowerCase() === "afchunk" ? zip.entry(part) : undefined;
    if (entry) yield childOf(part, zip.unpack(entry), "inline");
  }
  const textsIn = (names: RegExp): string[] =>
    zip.names(names).flatMap((name) => textsOf(zip.text(name)));
  const remarks = zip.text("word/comments.xml");
  const authors = elements(remarks, "w:comment").map((comment) => comment["w:author"]);
  yield* asides({
    "header": textsIn(/^word\/header\d*\.xml$/),
    "footer": textsIn(/^word\/footer\d*\.xml$/),
    "comments": textsOf(remarks, { each: /^w:comment$/ })
      .map((text, index) => authors[index] ? `${authors[index]}: ${text}` : text),
    "charts and diagrams": graphicsText(zip, links).filter((line) =>
      !prose[0]!.text.includes(line)
    ),
  });
}

/** Nearly every list of styles has a superscript, for the marks of footnotes. */
function needsEditing([name, xml]: [string, string]): boolean {
  if (!name.endsWith("styles.xml")) return /"superscript"|<w:ddList>/.test(xml);
  return xml.includes('"superscript"') &&
    xml.split("<w:style ").some((style) =>
      /"superscript"/.test(style) && !/note reference/i.test(style)
    );
}

function edit(xml: string): string {
  return xml.replace(/<w:d?strike\b[^>]*\/>/g, "").replace(SUPERSCRIPT, "<w:strike/>")
    .replace(DROP_DOWN, (field, list: string) => `<w:t>${chosenIn(list)}</w:t>${field}`);
}

/** The label that a form's drop-down shows, still escaped as XML. */
function chosenIn(list: string): string {
  const [, chosen = "0"] = /<w:result w:val="(\d+)"/.exec(list) ??
    /<w:default w:val="(\d+)"/.exec(list) ?? [];
  return [...list.matchAll(/<w:listEntry w:val="([^"]*)"/g)][Number(chosen)]?.[1] ?? "";
}
