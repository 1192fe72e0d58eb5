import { decode } from "../../../text/decode.ts";
import type { Pdfium } from "./library.ts";

/** Widths are asked for at this size. */
const SIZE = 1000;

export interface Metrics {
  /** By character, in thousandths of the font's size. */
  widths: Map<string, number>;
  height: number;
}

/** One of the fonts that every reader must have, such as `Helvetica`. */
export function measureStandardFont(library: Pdfium, name: string): Metrics {
  const { api, scratch } = library;
  const valueIf = (isKnown: number): number => isKnown ? library.float(0) : 0;
  return library.step(() => {
    const document = api.FPDF_CreateNewDocument();
    const font = library.withText(name, (text) => api.FPDFText_LoadStandardFont(document, text));
    const codes = Uint8Array.from({ length: 224 }, (_, at) => 32 + at);
    const widths = new Map<string, number>();
    for (const character of decode(codes, "windows-1252")) {
      const code = character.charCodeAt(0);
      widths.set(character, valueIf(api.FPDFFont_GetGlyphWidth(font, code, SIZE, scratch)));
    }
    const ascent = valueIf(api.FPDFFont_GetAscent(font, SIZE, scratch));
    const descent = valueIf(api.FPDFFont_GetDescent(font, SIZE, scratch));
    api.FPDFFont_Close(font);
    api.FPDF_CloseDocument(document);
    return { widths, height: (ascent - descent) / SIZE };
  });
}
