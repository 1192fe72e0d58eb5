import type { Box, Glyphs } from "./glyphs.ts";
import type { Pdfium } from "./pdfium.ts";

/** Positions cost a call each, so they are asked for only where they decide something. */
export class PdfiumGlyphs implements Glyphs {
  readonly characters: string[];

  /** `scratch` is 32 bytes of the library's memory. */
  constructor(private library: Pdfium, private textPage: number, private scratch: number) {
    const unicodeAt = library.exported("Text_GetUnicode");
    this.characters = new Array(Math.max(0, library.call("Text_CountChars", textPage)));
    for (let index = 0; index < this.characters.length; index++) {
      const code = unicodeAt(textPage, index) >>> 0;
      this.characters[index] = code <= 0x10ffff ? String.fromCodePoint(code) : "";
    }
  }

  turnsAt(index: number): number {
    return Math.round(
      this.library.call("Text_GetCharAngle", this.textPage, index) / (Math.PI / 2),
    ) & 3;
  }

  isGenerated(index: number): boolean {
    return this.library.call("Text_IsGenerated", this.textPage, index) === 1;
  }

  boxAt(index: number, turns: number): Box {
    const { library, textPage, scratch } = this;
    library.exported("Text_GetLooseCharBox")(textPage, index, scratch);
    library.exported("Text_GetCharOrigin")(textPage, index, scratch + 16, scratch + 24);
    const { view } = library;
    const left = view.getFloat32(scratch, true);
    const top = view.getFloat32(scratch + 4, true);
    const right = view.getFloat32(scratch + 8, true);
    const bottom = view.getFloat32(scratch + 12, true);
    const x = view.getFloat64(scratch + 16, true);
    const y = view.getFloat64(scratch + 24, true);
    if (turns === 0) return { left, right, baseline: y, height: top - bottom };
    if (turns === 1) return { left: -top, right: -bottom, baseline: x, height: right - left };
    if (turns === 2) return { left: -right, right: -left, baseline: -y, height: top - bottom };
    return { left: bottom, right: top, baseline: -x, height: right - left };
  }
}
