/** Pictures of text, drawn by PDFium, and PDFs made of them. */
import { Buffer } from "node:buffer";
import { encodePicture } from "../../lib/image/pixels.ts";
import { PdfFile } from "../../lib/pdfium/file.ts";
import { pdf } from "../../scripts/support/pdf.ts";

/** A slip of paper at 150 dpi, turned anticlockwise by `degrees`. */
export async function slip(text: string, { degrees = 0, paper = "1 g", ink = "0 g" } = {}) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of(degrees * Math.PI / 180).toFixed(4));
  const lines = text.split("\n").map((line) => `(${line}) '`).join(" ");
  const stream = `${paper} 0 0 300 300 re f ${ink} ${cos} ${sin} ${-sin} ${cos} 150 150 cm ` +
    `BT /F 12 Tf 16 TL -125 60 Td ${lines} ET`;
  using file = await PdfFile.open(pdf([{ stream, entries: "/CropBox [0 0 300 300]" }]));
  return file.draw(1, 625);
}

export async function picture(text: string, type = "image/jpeg", options = {}) {
  return await encodePicture(await slip(text, options), type);
}

/** A PDF page that shows a picture of `text`, under any `typed` text. */
export async function scannedPage(text: string, typed = "") {
  const jpeg = Buffer.from(await picture(text)).toString("hex");
  const image = `BI /W 625 /H 625 /CS /G /BPC 8 /F [/AHx /DCT] ID ${jpeg}> EI`;
  return { stream: `BT /F 12 Tf 72 780 Td (${typed}) Tj ET q 300 0 0 300 100 300 cm ${image} Q` };
}

/** An uncompressed grey TIFF with a page for each text. */
export async function tiff(texts: string[]) {
  const parts = [Buffer.from("II*\0\x08\0\0\0", "latin1")];
  let at = 8;
  for (const [index, text] of texts.entries()) {
    const { width, height, data } = await slip(text);
    const shades = Buffer.alloc(width * height + 1).map((_, pixel) => data[pixel * 4]);
    const tags = { 256: width, 257: height, 258: 8, 262: 1, 273: at + 78, 279: width * height };
    const directory = Buffer.alloc(78);
    directory.writeUInt16LE(6);
    for (const [place, [tag, value]] of Object.entries(tags).entries()) {
      directory.set(
        new Uint8Array(new Uint32Array([+tag + (4 << 16), 1, value]).buffer),
        2 + 12 * place,
      );
    }
    at += directory.length + shades.length;
    directory.writeUInt32LE(index + 1 < texts.length ? at : 0, 74);
    parts.push(directory, shades);
  }
  return Buffer.concat(parts);
}

/** Repeats a call until it says that nothing waits for recognition. */
export async function onceRead(server, tool: string, args) {
  while (true) {
    const reply = await server.ask(tool, args);
    if (!reply.includes("NOT READ YET")) return reply;
  }
}
