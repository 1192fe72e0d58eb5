import { encodePicture } from "../../lib/image/pixels.ts";
import { PdfFile } from "../../lib/pdfium/file.ts";
import { pdf } from "../support/pdf.ts";

const SIDE = 512;
/** A sheet in a folder, with a tick, in PDF's drawing commands. */
const DRAWING = `0.13 0.36 0.62 rg 0 0 512 512 re f 1 j 1 J 24 w
  0.93 0.66 0.2 rg 0.93 0.66 0.2 RG 96 130 m 96 380 l 200 380 l 230 345 l 416 345 l 416 130 l b
  1 g 140 250 250 120 re f
  1 0.8 0.33 rg 1 0.8 0.33 RG 96 130 320 170 re B
  0.13 0.36 0.62 RG 30 w 196 215 m 240 170 l 322 258 l S`;

/** As a PNG. */
export async function drawIcon(): Promise<Uint8Array> {
  using file = await PdfFile.open(
    pdf([{ stream: DRAWING, entries: `/CropBox [0 0 ${SIDE} ${SIDE}]` }]),
  );
  return await encodePicture(file.draw(1, SIDE), "image/png");
}
