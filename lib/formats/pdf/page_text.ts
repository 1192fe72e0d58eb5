/** What one page says. */
import type { Image } from "../parts.ts";
import { STAMP_CHARS, textOf } from "./glyph_text.ts";
import type { PdfFile } from "./pdf_file.ts";
import type { Pdfium } from "./pdfium.ts";
import { PdfiumGlyphs } from "./pdfium_glyphs.ts";
import { hasFigure } from "./pictures.ts";

const OBJECT = { text: 1, image: 3, form: 5 };
const WIDGET = 20;
const FILL_AND_STROKE = 2;
/** More shapes than a blank page with a rule or a frame has: letters drawn as outlines. */
const DRAWING_OBJECTS = 30;

/** A page's text, then its form values and notes. */
export function pageText(pdf: PdfFile, page: number): { text: string; picture?: Image["role"] } {
  const { library } = pdf;
  const own = library.withBlock(32, (scratch) => {
    widenEmptyText(library, page, scratch);
    const textPage = library.call("Text_LoadPage", page);
    const text = textOf(new PdfiumGlyphs(library, textPage, scratch));
    library.call("Text_ClosePage", textPage);
    return text;
  });
  const text = [own, ...annotationsOf(pdf, page)].filter(Boolean).join("\n");
  const isScanned = own.length < STAMP_CHARS && isPicture(library, page, own !== "");
  if (isScanned) return { text, picture: "page" };
  return hasFigure(library, page, own.length) ? { text, picture: "figure" } : { text };
}

/**
 * PDFium drops text that covers no area, which is the fate of a letter that is drawn by itself and
 * that the font at hand lacks. An outline gives it one.
 */
function widenEmptyText(library: Pdfium, page: number, scratch: number): void {
  const objectAt = library.exported("Page_GetObject");
  const typeOf = library.exported("PageObj_GetType");
  const measure = library.exported("PageObj_GetBounds");
  for (let index = library.call("Page_CountObjects", page) - 1; index >= 0; index--) {
    const object = objectAt(page, index);
    if (typeOf(object) !== OBJECT.text) continue;
    measure(object, scratch, scratch + 4, scratch + 8, scratch + 12);
    const width = library.view.getFloat32(scratch + 8, true) -
      library.view.getFloat32(scratch, true);
    if (Math.abs(width) >= 0.01) continue;
    library.call("TextObj_SetTextRenderMode", object, FILL_AND_STROKE);
    library.call("PageObj_SetStrokeWidth", object, 0.1);
    library.call("PageObj_Transform", object, 1, 0, 0, 1, 0, 0);
  }
}

function annotationsOf(pdf: PdfFile, page: number): string[] {
  const lines = pdf.mapAnnotations(page, (annotation, subtype) => {
    const line = subtype === WIDGET ? fieldOf(pdf, annotation) : noteOf(pdf.library, annotation);
    return line.replace(/\r\n?/g, "\n");
  });
  return lines.filter((line, index) => line !== "" && line !== lines[index - 1]);
}

function fieldOf({ library, form }: PdfFile, widget: number): string {
  const [name, value] = ["Name", "Value"].map((part) =>
    library.string((...buffer) =>
      library.call(`Annot_GetFormField${part}`, form, widget, ...buffer)
    )
  );
  return value && value !== "Off" ? `[Form] ${name}: ${value}` : "";
}

function noteOf(library: Pdfium, annotation: number): string {
  const note = library.withBlock(16, (key) => {
    library.heap.set(new TextEncoder().encode("Contents\0"), key);
    return library.string((...buffer) =>
      library.call("Annot_GetStringValue", annotation, key, ...buffer)
    );
  });
  return note && `[Note] ${note}`;
}

function isPicture(library: Pdfium, page: number, hasText: boolean): boolean {
  const objects = library.call("Page_CountObjects", page);
  if (!hasText && objects > DRAWING_OBJECTS) return true;
  const area = library.call("_GetPageWidthF", page) * library.call("_GetPageHeightF", page);
  let covered = 0;
  for (let index = 0; index < objects; index++) {
    const object = library.call("Page_GetObject", page, index);
    const type = library.call("PageObj_GetType", object);
    if (type !== OBJECT.image && (hasText || type !== OBJECT.form)) continue;
    covered += library.withBlock(16, (box) => {
      library.call("PageObj_GetBounds", object, box, box + 4, box + 8, box + 12);
      const [left = 0, bottom = 0, right = 0, top = 0] = new Float32Array(
        library.heap.buffer,
        box,
        4,
      );
      return (right - left) * (top - bottom);
    });
  }
  return covered > (hasText ? area / 2 : 0);
}
