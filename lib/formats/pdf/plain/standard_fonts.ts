/** The widths of the fonts that every reader must have, and that a file therefore leaves out. */
import type { Pdfium } from "../pdfium/library.ts";
import { measureStandardFont, type Metrics } from "../pdfium/standard_font.ts";
import type { Value } from "./syntax.ts";

const NAMES =
  /^((Helvetica|Courier)(-Bold|-Oblique|-BoldOblique)?|Times-(Roman|Bold|Italic|BoldItalic))$/;

export interface StandardFonts {
  metricsOf(name: Value | undefined): Metrics | undefined;
}

const known = new Map<string, Metrics>();

/** They are asked of PDFium once a thread, so a font is known from the first file that needed it. */
export function standardFonts(library: () => Pdfium | undefined): StandardFonts {
  return {
    metricsOf(name) {
      if (typeof name !== "string" || !NAMES.test(name)) return undefined;
      const running = known.has(name) ? undefined : library();
      if (running) known.set(name, measureStandardFont(running, name));
      return known.get(name);
    },
  };
}
