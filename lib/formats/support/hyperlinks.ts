/** Where the links of slides, sheets and pages lead, and those in a Word file's margins. */
import { Parser } from "htmlparser2";
import { runParser } from "../../parsing/limits.ts";
import type { Input } from "../input.ts";
import type { Hyperlink } from "../parts.ts";
import { listedIn, readLinks } from "./office_links.ts";
import { openZip, type Zip } from "./zip.ts";

/** Those of a zipped document, less those in prose, which come with its text. */
export async function findLinksInZip(input: Input): Promise<Hyperlink[]> {
  const zip = await input.once(openZip);
  const isText = /opendocument\.text/.test(zip.declaredType);
  const openParts = isText ? ["styles.xml"] : ["content.xml", "styles.xml"];
  const officeParts = [
    ...listedIn(zip, "ppt/presentation.xml", "p:sldId").map(({ part }) => part),
    ...listedIn(zip, "xl/workbook.xml", "sheet").map(({ part }) => part),
    ...zip.names(
      /^(word\/(header|footer|comments)|ppt\/notesSlides\/\w+|xl\/drawings\/\w+)\d*\.xml$/,
    ),
  ];
  return [
    ...openParts.flatMap((part) => findAnchors(zip.text(part), true)),
    ...officeParts.flatMap((part) => findInOfficePart(zip, part)),
  ];
}

/** The links of HTML or of OpenDocument, without those to a place in the same file. */
export function findAnchors(source: string, xmlMode = false): Hyperlink[] {
  const links: Hyperlink[] = [];
  const isAnchor = (name: string): boolean => /^((text|draw):)?a$/.test(name);
  let open: Hyperlink | undefined;
  const parser = new Parser({
    onopentag(name, attributes) {
      const target = attributes.href ?? attributes["xlink:href"];
      if (isAnchor(name) && target && target[0] !== "#") links.push(open = { text: "", target });
    },
    ontext(text) {
      if (open) open.text += text.replace(/\s+/g, " ");
    },
    onclosetag(name) {
      if (isAnchor(name)) open = undefined;
    },
  }, { xmlMode });
  runParser(() => parser.end(source));
  return links;
}

function findInOfficePart(zip: Zip, part: string): Hyperlink[] {
  const links = readLinks(zip, part).filter(({ type }) => type === "hyperlink");
  if (links.length === 0) return [];
  const targets = new Map(links.map(({ id, target }) => [id, target]));
  const uses = zip.text(part).matchAll(/<[\w:]*(?:hyperlink|hlinkClick)\s[^<>]*>/g);
  return [...uses].flatMap(([tag]) => {
    const target = targets.get(/:id="([^"]*)"/.exec(tag)?.[1] ?? "");
    return target ? [{ text: /\sref="([^"]*)"/.exec(tag)?.[1] ?? "", target }] : [];
  });
}
