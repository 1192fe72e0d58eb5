/** Makes small PDFs, for the demo and the tests. */
import { Buffer } from "node:buffer";

/** A page: lines of text, or its own drawing commands and dictionary entries. */
export type PageSpec = string | {
  stream: string;
  filter?: string;
  entries?: string;
  resources?: string;
};

const RESOURCES = "<< /Font << /F 3 0 R >> >>";

/** `objects` are numbered from 4, and `catalog` and `trailer` are added to those dictionaries. */
export function pdf(
  pages: PageSpec[],
  { objects = [] as string[], catalog = "", trailer = "" } = {},
): Uint8Array {
  const first = 4 + objects.length;
  const bodies = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${
      pages.map((_, index) => `${first + index * 2} 0 R`).join(" ")
    }] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ...objects,
    ...pages.flatMap((page, index) => {
      const { stream, filter = "", entries = "", resources = RESOURCES } = typeof page === "string"
        ? { stream: typeset(page) }
        : page;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents ${
          first + index * 2 + 1
        } 0 R ` +
        `/Resources ${resources} ${entries} >>`,
        `<< /Length ${stream.length} ${filter} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = "0000000000 65535 f \n";
  for (const [index, body] of bodies.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${body}\nendobj\n`;
  }
  const size = bodies.length + 1;
  const end =
    `xref\n0 ${size}\n${table}trailer\n<< /Size ${size} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + end, "latin1");
}

function typeset(text: string): string {
  const lines = text.split("\n").map((line) => `(${line.replace(/[\\()]/g, "\\$&")}) '`);
  return `BT /F 12 Tf 14 TL 72 780 Td ${lines.join(" ")} ET`;
}
