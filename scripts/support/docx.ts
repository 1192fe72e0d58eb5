import { zip } from "./zip.ts";

/** A Word document with a paragraph for each line, which must have no markup. */
export function docx(lines: string[]): Uint8Array {
  const schemas = "http://schemas.openxmlformats.org";
  const type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";
  const body = lines.map((line) => `<w:p><w:r><w:t>${line}</w:t></w:r></w:p>`).join("");
  return zip({
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types">` +
      `<Override PartName="/word/document.xml" ContentType="${type}"/></Types>`,
    "_rels/.rels":
      `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="r1" ` +
      `Type="${schemas}/officeDocument/2006/relationships/officeDocument" ` +
      'Target="word/document.xml"/></Relationships>',
    // Recoll reads no Word file without it.
    "docProps/core.xml":
      `<coreProperties xmlns="${schemas}/package/2006/metadata/core-properties"/>`,
    "word/document.xml":
      `<w:document xmlns:w="${schemas}/wordprocessingml/2006/main"><w:body>${body}</w:body>` +
      "</w:document>",
  });
}
