/** Small documents of each format, made by hand so that no test depends on the reader's own library. */
import { zip } from "../../scripts/support/zip.ts";
import { CFB, utils, write } from "@e965/xlsx";
import { Buffer } from "node:buffer";

export { zip };

const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const links = (...targets: [string, string][]) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${
    targets.map(([type, target], id) =>
      `<Relationship Id="r${id}" Type="${OFFICE}/${type}" Target="${target}"/>`
    ).join("")
  }</Relationships>`;
const word = (root: string, xml: string) =>
  `<w:${root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${xml}</w:${root}>`;
export const paragraph = (...runs: string[]) =>
  `<w:p>${
    runs.map((text, index) =>
      `<w:r>${
        index % 2 ? "<w:rPr><w:b/></w:rPr>" : ""
      }<w:t xml:space="preserve">${text}</w:t></w:r>`
    ).join("")
  }</w:p>`;

export const docx = (body: string) =>
  zip({
    "_rels/.rels": links(["officeDocument", "word/document.xml"]),
    "word/_rels/document.xml.rels": links(["footnotes", "footnotes.xml"], ["styles", "styles.xml"]),
    "word/document.xml": word("document", `<w:body>${body}</w:body>`),
    "word/styles.xml": word(
      "styles",
      '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/></w:style>',
    ),
    "word/footnotes.xml": word(
      "footnotes",
      `<w:footnote w:id="2">${paragraph("A footnote")}</w:footnote>`,
    ),
    "word/header1.xml": word("hdr", paragraph("A ", "header")),
    "word/footer1.xml": word("ftr", paragraph("A footer")),
    "word/comments.xml": word(
      "comments",
      `<w:comment w:id="0" w:author="Editor">${paragraph("A comment")}</w:comment>`,
    ),
  });

const slide = (text: string) => `<p:sld><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sld>`;

/** Its parts are named against the order of its slides. */
export const pptx = (first: string, second: string, notes: string) =>
  zip({
    "ppt/presentation.xml":
      '<p:presentation><p:sldId r:id="r1"/><p:sldId r:id="r0"/></p:presentation>',
    "ppt/_rels/presentation.xml.rels": links(["slide", "slides/slide1.xml"], [
      "slide",
      "slides/slide2.xml",
    ]),
    "ppt/slides/slide2.xml": slide(first),
    "ppt/slides/slide1.xml": slide(second),
    "ppt/slides/_rels/slide1.xml.rels": links(["notesSlide", "../notesSlides/n.xml"]),
    "ppt/notesSlides/n.xml": slide(notes),
  });

export const openDocument = (kind: string, body: string, manifest = "") =>
  zip({
    "mimetype": `application/vnd.oasis.opendocument.${kind}`,
    "META-INF/manifest.xml": `<manifest:manifest>${manifest}</manifest:manifest>`,
    "content.xml": `<office:document-content ${
      ["office", "text", "table"].map((name) =>
        `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`
      ).join(" ")
    }><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
  });

export const epub = (text: string) =>
  zip({
    "mimetype": "application/epub+zip",
    "META-INF/container.xml":
      '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="b.opf"/></rootfiles></container>',
    "b.opf":
      '<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="c" href="c.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="c"/></spine></package>',
    "c.xhtml": `<html xmlns="http://www.w3.org/1999/xhtml"><body><p>${text}</p></body></html>`,
  });

export function workbook(bookType: string, sheets: Record<string, unknown[][]>) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    utils.book_append_sheet(book, utils.aoa_to_sheet(rows, { dense: true }), name);
  }
  return write(book, { bookType, type: "buffer", compression: true });
}

export function compound(streams: Record<string, Uint8Array>) {
  const file = CFB.utils.cfb_new();
  for (const [name, bytes] of Object.entries(streams)) CFB.utils.cfb_add(file, name, bytes);
  const bytes = Buffer.from(CFB.write(file, { type: "buffer" }));
  // The library pads the allocation table with "end of chain", where the format has "free".
  return bytes.fill(0xff, 512 + (bytes.length / 512 - 1) * 4, 1024);
}

const longs = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer);

/** Word 97: the file's header, then a body and a page header in one piece of text. */
export function doc(body: string, header: string) {
  const text = Buffer.from(`${body}\r${header}\r\r`, "latin1");
  const main = Buffer.concat([Buffer.alloc(1024), text]);
  const table = Buffer.concat([
    Buffer.from([2]),
    longs(16, 0, text.length),
    Buffer.alloc(2),
    longs(2048 | 0x40000000),
    Buffer.alloc(2),
  ]);
  const fields = {
    0: 0xc1a5ec,
    0x20: 14,
    0x3e: 22,
    0x4c: body.length + 1,
    0x54: header.length + 1,
    0x98: 93,
    0x1a6: table.length,
  };
  for (const [offset, value] of Object.entries(fields)) main.writeUInt32LE(value, Number(offset));
  return compound({ "WordDocument": main, "0Table": table });
}

/** PowerPoint 97, with its text in the list of slides. */
export function ppt(...slides: string[]) {
  const record = (type: number, version: number, ...parts: Buffer[]) => {
    const body = Buffer.concat(parts);
    return Buffer.concat([longs(type * 0x10000 + version, body.length), body]);
  };
  const list = slides.flatMap((
    text,
    index,
  ) => [
    record(0x3f3, 0, longs(2, 0, 1, 256 + index, 0)),
    record(0xfa0, 0, Buffer.from(text, "utf16le")),
  ]);
  const [page, document] = [record(0x3ee, 15), record(0x3e8, 15, record(0xff0, 15, ...list))];
  const start = Buffer.concat([page, document]);
  const directory = record(0x1772, 0, longs(2 << 20 | 1, page.length, 0));
  const edit = record(0xff5, 0, longs(0, 0, 0, start.length, 1));
  return compound({
    "PowerPoint Document": Buffer.concat([start, directory, edit]),
    "Current User": longs(0, 0, 20, 0xe391c05f, start.length + directory.length),
  });
}
