/** A Word document, with its headers, footers, comments, charts and embedded files. */
import type { Input } from "../input.ts";
import { asides, childOf, facts, type Part, type Request } from "../parts.ts";
import { embeddedInZip } from "../support/embedded.ts";
import { graphicsText, readLinks } from "../support/office_links.ts";
import { elements, extractTexts } from "../support/xml.ts";
import { openZip } from "../support/zip.ts";
import { eachPart, editedZip, readParts } from "./edited_zip.ts";
import { readProse, readProseTables } from "./prose.ts";

const MAIN = /^word\/document\d*\.xml$/;
const READ_AS_PROSE = /^word\/(document\d*|footnotes|endnotes|styles)\.xml$/;
const SUPERSCRIPT = /<w:vertAlign w:val="superscript" ?\/>/g;
const DOUBLY_STRUCK = /(?:<w:strike [^>]*\/>)?<w:dstrike(?: w:val="(?:1|true|on)")? ?\/>/g;
const DELETED_ROW = /<w:tr[ >](?:(?!<w:tc[ >]).)*?<w:del [^>]*\/>(?:(?!<w:tr[ >]).)*?<\/w:tr>/gs;
const DROP_DOWN = /<w:fldChar [^>]*><w:ffData>(?:(?!<\/w:ffData>).)*?<w:ddList>(.*?)<\/w:ddList>/gs;

export async function* extract(input: Input, { withTables }: Request): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  zip.checkExpansion();
  yield* embeddedInZip(zip, /^word\/embeddings\/[^/]+$/);
  yield facts("Word document");
  const parts = readParts(zip, READ_AS_PROSE);
  const shown = eachPart(parts, showAll);
  const isEdited = Object.keys(parts).some((name) => shown[name] !== parts[name]);
  const bytes = isEdited ? await editedZip(zip, shown) : await input.bytes();
  const withRaised = Object.entries(parts).some(hasRaised)
    ? await editedZip(zip, eachPart(shown, strikeSuperscripts))
    : undefined;
  if (withTables) return yield* readProseTables(bytes, "docx", withRaised);
  const prose = readProse(bytes, "docx", withRaised);
  yield* prose;

  const links = readLinks(zip, zip.names(MAIN)[0]!);
  for (const { type, part } of links) {
    const entry = type.toLowerCase() === "afchunk" ? zip.entry(part) : undefined;
    if (entry) yield childOf(part, zip.unpack(entry), "inline");
  }
  const textsIn = (names: RegExp): string[] =>
    zip.names(names).flatMap((name) => extractTexts(zip.text(name)));
  const remarks = zip.text("word/comments.xml");
  const authors = elements(remarks, "w:comment").map((comment) => comment["w:author"]);
  yield* asides({
    "header": textsIn(/^word\/header\d*\.xml$/),
    "footer": textsIn(/^word\/footer\d*\.xml$/),
    "comments": extractTexts(remarks, { each: /^w:comment$/ })
      .map((text, index) => authors[index] ? `${authors[index]}: ${text}` : text),
    "charts and diagrams": graphicsText(zip, links).filter((line) =>
      !prose[0]!.text.includes(line)
    ),
  });
}

/** Nearly every list of styles has a superscript, for the marks of footnotes. */
function hasRaised([name, xml]: [string, string]): boolean {
  if (!name.endsWith("styles.xml")) return xml.includes('"superscript"');
  return xml.includes('"superscript"') &&
    xml.split("<w:style ").some((style) =>
      /"superscript"/.test(style) && !/note reference/i.test(style)
    );
}

/** Rewrites what the parser would miss: a drop-down's choice, a double line, a tracked row's deletion. */
function showAll(xml: string): string {
  const kept = xml.includes("<w:del ") ? xml.replace(DELETED_ROW, "") : xml;
  const struck = kept.replace(DOUBLY_STRUCK, "<w:strike/>");
  if (!xml.includes("<w:ddList>")) return struck;
  return struck.replace(DROP_DOWN, (field, list: string) => `<w:t>${chosenIn(list)}</w:t>${field}`);
}

function strikeSuperscripts(xml: string): string {
  return xml.replace(/<w:strike\b[^>]*\/>/g, "").replace(SUPERSCRIPT, "<w:strike/>");
}

/** The label that a form's drop-down shows, still escaped as XML. */
function chosenIn(list: string): string {
  const [, chosen = "0"] = /<w:result w:val="(\d+)"/.exec(list) ??
    /<w:default w:val="(\d+)"/.exec(list) ?? [];
  return [...list.matchAll(/<w:listEntry w:val="([^"]*)"/g)][Number(chosen)]?.[1] ?? "";
}
