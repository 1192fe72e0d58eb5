/** A document as a Word file. */
import { DECLARATION, escapeXml, RELATIONS, SCHEMAS } from "../office/markup.ts";
import { packParts } from "../office/pack.ts";
import type { NewDocument } from "./blocks.ts";
import { BodyWriter } from "./docx_body.ts";
import { listNumberings, listStyles } from "./docx_styles.ts";
import { choosePaper, MARGIN, type Size } from "./page.ts";

const NAMESPACES = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATIONS}"`;
const MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml";
/** Without it, Word opens the file in its compatibility mode. */
const SETTINGS = '<w:compat><w:compatSetting w:name="compatibilityMode" ' +
  'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>';
const FOOTER = '<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr>' +
  '<w:fldSimple w:instr="PAGE"><w:r><w:t/></w:r></w:fldSimple></w:p>';

export function writeDocx({ blocks }: NewDocument, paper: Size = choosePaper()): Uint8Array {
  const writer = new BodyWriter();
  const room = { width: paper.width - 2 * MARGIN, height: paper.height - 2 * MARGIN };
  const body = writer.write(blocks, room);
  const besides = {
    styles: wrap("styles", listStyles()),
    numbering: wrap("numbering", listNumberings(writer.lists)),
    settings: wrap("settings", SETTINGS),
    footer: wrap("ftr", FOOTER),
  };
  const names = Object.keys(besides);
  const media = writer.pictures.map(({ type }, index) => `media/picture${index + 1}.${type}`);
  const links = [
    ...names.map((name) => writeLink(name, name, `${name}.xml`)),
    ...media.map((part, index) => writeLink(`picture${index + 1}`, "image", part)),
    ...writer.links.map((address, index) => {
      return writeLink(
        `link${index + 1}`,
        "hyperlink",
        URL.parse(address)?.href ?? encodeURI(address.toWellFormed()),
      );
    }),
  ];
  return packParts(Object.entries({
    "[Content_Types].xml": listTypes(names),
    "_rels/.rels": listLinks([writeLink("document", "officeDocument", "word/document.xml")]),
    "word/document.xml": wrap("document", `<w:body>${body}${describePages(paper)}</w:body>`),
    "word/_rels/document.xml.rels": listLinks(links),
    ...Object.fromEntries(Object.entries(besides).map(([name, xml]) => [`word/${name}.xml`, xml])),
    ...Object.fromEntries(
      media.map((part, index) => [`word/${part}`, writer.pictures[index]!.bytes]),
    ),
  }));
}

/** The first page has no footer, so a letter of one page has no number. */
function describePages({ width, height }: Size): string {
  const margins = ["top", "right", "bottom", "left"].map((side) => `w:${side}="${MARGIN * 20}"`);
  return '<w:sectPr><w:footerReference w:type="default" r:id="footer"/>' +
    `<w:pgSz w:w="${Math.round(width * 20)}" w:h="${Math.round(height * 20)}"/>` +
    `<w:pgMar ${margins.join(" ")} w:header="708" w:footer="560" w:gutter="0"/>` +
    "<w:titlePg/></w:sectPr>";
}

function wrap(root: string, content: string): string {
  return `${DECLARATION}<w:${root} ${NAMESPACES}>${content}</w:${root}>`;
}

function writeLink(id: string, type: string, target: string): string {
  const mode = type === "hyperlink" ? ' TargetMode="External"' : "";
  return `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${
    escapeXml(target)
  }"${mode}/>`;
}

function listLinks(links: string[]): string {
  return `${DECLARATION}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">` +
    `${links.join("")}</Relationships>`;
}

function listTypes(names: string[]): string {
  const byEnding = Object.entries({
    rels: "application/vnd.openxmlformats-package.relationships+xml",
    xml: "application/xml",
    png: "image/png",
    jpeg: "image/jpeg",
  }).map(([ending, type]) => `<Default Extension="${ending}" ContentType="${type}"/>`);
  const byName = ["document", ...names].map((name) => {
    const type = name === "document" ? "document.main" : name;
    return `<Override PartName="/word/${name}.xml" ContentType="${MEDIA_TYPE}.${type}+xml"/>`;
  });
  return `${DECLARATION}<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    `${[...byEnding, ...byName].join("")}</Types>`;
}
