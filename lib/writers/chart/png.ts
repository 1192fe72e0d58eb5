/** A chart as pixels. pdfmake sets its SVG on a page, in a font that we have, and PDFium draws that. */
import { UserError } from "../../base/errors.ts";
import { encodePicture } from "../../image/pixels.ts";
import { PdfFile } from "../../pdfium/file.ts";
import { loadFaces, typeset } from "../documents/typesetter.ts";
import { drawChart, type Drawing } from "./svg.ts";

/** Refuses letters that would come out as empty boxes. */
export async function requireLetters({ chart }: Drawing): Promise<void> {
  const names = chart.series.flatMap(({ name, unit = "" }) => [name, unit]);
  await loadFaces([...chart.labels, ...names].map((text) => ({ text }))).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      "Its labels have letters that only an .svg can hold. A .png, and the picture in a preview, " +
        "have Latin, Greek and Cyrillic letters and common signs.",
    );
  });
}

export async function drawChartAsPng(drawing: Drawing): Promise<Uint8Array> {
  await requireLetters(drawing);
  const { width } = drawing;
  const { svg, height } = drawChart(drawing);
  const page = await typeset({
    pageSize: { width, height },
    pageMargins: 0,
    defaultStyle: { font: "regular" },
    content: [{ svg, width, height, font: "regular", absolutePosition: { x: 0, y: 0 } }],
  });
  using pdf = await PdfFile.open(page);
  return await encodePicture(pdf.draw(1, Math.max(width, height)), "image/png");
}
