/** The widths of the fonts that every reader must have, and that a file therefore leaves out. */
import { Buffer } from "node:buffer";
import { decode } from "../../../text/decode.ts";
import type { Pdfium } from "../pdfium.ts";
import type { Value } from "./syntax.ts";

const NAMES =
  /^((Helvetica|Courier)(-Bold|-Oblique|-BoldOblique)?|Times-(Roman|Bold|Italic|BoldItalic))$/;

interface Metrics {
  /** By character, in thousandths of the font's size. */
  widths: Map<string, number>;
  height: number;
}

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
      if (running) known.set(name, running.step(() => measure(running, name)));
      return known.get(name);
    },
  };
}

function measure(library: Pdfium, name: string): Metrics {
  return library.withBlock(64, (scratch) => {
    const document = library.call("_CreateNewDocument");
    library.heap.set(Buffer.from(`${name}\0`), scratch);
    const font = library.call("Text_LoadStandardFont", document, scratch);
    const read = (getter: string, ...values: number[]): number => {
      const isKnown = library.call(`Font_Get${getter}`, font, ...values, 1000, scratch);
      return isKnown ? library.view.getFloat32(scratch, true) : 0;
    };
    const characters = decode(Uint8Array.from({ length: 224 }, (_, at) => 32 + at), "windows-1252");
    const widths = new Map(
      Array.from(
        characters,
        (character) => [character, read("GlyphWidth", character.charCodeAt(0))],
      ),
    );
    const height = (read("Ascent") - read("Descent")) / 1000;
    library.call("Font_Close", font);
    library.call("_CloseDocument", document);
    return { widths, height };
  });
}
