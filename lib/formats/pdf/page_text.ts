/** What one page says. */
import type { Image } from "../parts.ts";
import { STAMP_CHARS, textOf } from "./glyph_text.ts";
import type { Annotation } from "./pdfium/annotation.ts";
import type { Page } from "./pdfium/page.ts";
import { hasFigure, isPicture } from "./pictures.ts";

/** A page's text, then its form values and notes. */
export function pageText(page: Page): { text: string; picture?: Image["role"] } {
  widenEmptyText(page);
  const own = page.withGlyphs(textOf);
  const text = [own, ...annotationLines(page)].filter(Boolean).join("\n");
  const isScanned = own.length < STAMP_CHARS && isPicture(page, own !== "");
  if (isScanned) return { text, picture: "page" };
  return hasFigure(page, own.length) ? { text, picture: "figure" } : { text };
}

/**
 * PDFium drops text that covers no area, which is the fate of a letter that is drawn by itself and
 * that the font at hand lacks. An outline gives it one.
 */
function widenEmptyText(page: Page): void {
  for (const object of page.objects) {
    if (object.kind !== "text") continue;
    const { left, right } = object.bounds;
    if (Math.abs(right - left) < 0.01) object.outline();
  }
}

function annotationLines(page: Page): string[] {
  const lines = page.mapAnnotations(describe).map((line) => line.replace(/\r\n?/g, "\n"));
  return lines.filter((line, index) => line !== "" && line !== lines[index - 1]);
}

function describe(annotation: Annotation): string {
  if (annotation.kind !== "field") {
    const { note } = annotation;
    return note && `[Note] ${note}`;
  }
  const { name, value } = annotation.field;
  return value && value !== "Off" ? `[Form] ${name}: ${value}` : "";
}
