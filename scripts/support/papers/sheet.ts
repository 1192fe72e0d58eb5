/** Draws made-up papers, and scans them, for the tests and the benchmark. */
import {
  degrees,
  grayscale,
  PDFDocument,
  type PDFFont,
  type PDFPage,
  StandardFonts,
} from "@cantoo/pdf-lib";
import { encodePicture } from "../../../lib/image/pixels.ts";
import { PdfFile } from "../../../lib/pdfium/file.ts";

export type Align = "left" | "right" | "centre";

export const FONTS = [StandardFonts.Helvetica, StandardFonts.TimesRoman, StandardFonts.Courier];
const A4: [number, number] = [595, 842];

/** Pages whose `y` runs down from the top. */
export class Sheets {
  #page!: PDFPage;

  private constructor(
    private document: PDFDocument,
    private font: PDFFont,
    readonly size: number,
  ) {}

  static async open(font: StandardFonts, size: number): Promise<Sheets> {
    const document = await PDFDocument.create({ updateMetadata: false });
    return new Sheets(document, await document.embedFont(font), size);
  }

  addPage(size = A4): void {
    this.#page = this.document.addPage(size);
  }

  put(text: string, x: number, y: number, align: Align = "left", size = this.size): void {
    const width = this.font.widthOfTextAtSize(text, size);
    const left = x - { left: 0, centre: width / 2, right: width }[align];
    this.#page.drawText(text, { x: left, y: this.#page.getHeight() - y, size, font: this.font });
  }

  rule(left: number, right: number, y: number): void {
    const level = this.#page.getHeight() - y;
    this.#page.drawLine({
      start: { x: left, y: level },
      end: { x: right, y: level },
      thickness: 0.4,
    });
  }

  watermark(text: string): void {
    const style = { size: 34, font: this.font, rotate: degrees(38), color: grayscale(0.88) };
    this.#page.drawText(text, { x: 110, y: 300, ...style });
  }

  save(): Promise<Uint8Array> {
    return this.document.save();
  }
}

/** Each page as a grainy JPEG, up to a degree askew. */
export async function photograph(
  pdf: Uint8Array,
  dpi: number,
  random: () => number,
): Promise<Uint8Array[]> {
  const askew = await PDFDocument.create();
  for (const page of await askew.embedPdf(pdf, (await PDFDocument.load(pdf)).getPageIndices())) {
    const rotate = degrees((random() - 0.5) * 2);
    askew.addPage([page.width, page.height]).drawPage(page, {
      x: random() * 6,
      y: random() * 4,
      rotate,
    });
  }
  using file = await PdfFile.open(await askew.save());
  const pictures: Uint8Array[] = [];
  for (const [index, page] of askew.getPages().entries()) {
    const image = file.draw(
      index + 1,
      Math.round(Math.max(page.getHeight(), page.getWidth()) * dpi / 72),
    );
    for (let at = 0; at < image.data.length; at += 4) {
      image.data.fill(Math.round(image.data[at]! * 0.8 + 20 + random() * 24), at, at + 3);
    }
    pictures.push(await encodePicture(image, "image/jpeg", 60));
  }
  return pictures;
}

/** The same paper as a scanner would give it, with no text. */
export async function scan(
  pdf: Uint8Array,
  dpi: number,
  random: () => number,
): Promise<Uint8Array> {
  const document = await PDFDocument.create();
  for (const picture of await photograph(pdf, dpi, random)) {
    const image = await document.embedJpg(picture);
    const { width, height } = image.scale(72 / dpi);
    document.addPage([width, height]).drawImage(image, { width, height });
  }
  return await document.save();
}
