import type { Pdfium } from "./library.ts";

/** In the direction of the writing: x runs along a line, and y up. */
export interface GlyphBox {
  left: number;
  right: number;
  baseline: number;
  /** Of the font, and not of this letter's own shape. */
  height: number;
}

/**
 * The characters of a page, in the order in which they are drawn. Positions cost a call each, so
 * they are asked for only where they decide something.
 */
export class Glyphs {
  readonly characters: string[];
  /** By the handle of the text that draws a character. */
  #heights = new Map<number, number>();

  constructor(private library: Pdfium, private textPage: number) {
    const { FPDFText_CountChars: countIn, FPDFText_GetUnicode: unicodeAt } = library.api;
    this.characters = new Array(Math.max(0, countIn(textPage)));
    for (let index = 0; index < this.characters.length; index++) {
      const code = unicodeAt(textPage, index) >>> 0;
      this.characters[index] = code <= 0x10ffff ? String.fromCodePoint(code) : "";
    }
  }

  /** How many quarter turns clockwise the writing has at a character. */
  turnsAt(index: number): number {
    const angle = this.library.api.FPDFText_GetCharAngle(this.textPage, index);
    return Math.round(angle / (Math.PI / 2)) & 3;
  }

  /** Whether PDFium put this space or line break in, rather than the page. */
  isGenerated(index: number): boolean {
    return this.library.api.FPDFText_IsGenerated(this.textPage, index) === 1;
  }

  /** Whether its font does not say which letter it is, so that the character is only its code. */
  isUnmapped(index: number): boolean {
    return this.library.api.FPDFText_HasUnicodeMapError(this.textPage, index) === 1;
  }

  /** The handle of its font, or 0 if it is generated. */
  fontAt(index: number): number {
    const { api } = this.library;
    return api.FPDFTextObj_GetFont(api.FPDFText_GetTextObject(this.textPage, index));
  }

  boxAt(index: number, turns: number): GlyphBox {
    const { library, textPage } = this;
    const { api, scratch } = library;
    api.FPDFText_GetLooseCharBox(textPage, index, scratch);
    api.FPDFText_GetCharOrigin(textPage, index, scratch + 16, scratch + 24);
    const { view } = library;
    const left = view.getFloat32(scratch, true);
    const top = view.getFloat32(scratch + 4, true);
    const right = view.getFloat32(scratch + 8, true);
    const bottom = view.getFloat32(scratch + 12, true);
    const x = view.getFloat64(scratch + 16, true);
    const y = view.getFloat64(scratch + 24, true);
    const extent = turns % 2 === 0 ? top - bottom : right - left;
    const height = extent && Math.min(extent, this.#fontHeightAt(index) || extent);
    if (turns === 0) return { left, right, baseline: y, height };
    if (turns === 1) return { left: -top, right: -bottom, baseline: x, height };
    if (turns === 2) return { left: -right, right: -left, baseline: -y, height };
    return { left: bottom, right: top, baseline: -x, height };
  }

  /** From descent to ascent. PDFium's own box is as tall as the font's tallest sign. */
  #fontHeightAt(index: number): number {
    const { library, textPage } = this;
    const { api, scratch } = library;
    const object = api.FPDFText_GetTextObject(textPage, index);
    const known = this.#heights.get(object);
    if (known !== undefined) return known;
    const font = api.FPDFTextObj_GetFont(object);
    const size = api.FPDFText_GetFontSize(textPage, index);
    const isMeasured = api.FPDFFont_GetAscent(font, size, scratch) &&
      api.FPDFFont_GetDescent(font, size, scratch + 4) &&
      api.FPDFText_GetMatrix(textPage, index, scratch + 8);
    const scale = Math.hypot(library.float(4), library.float(5));
    const height = isMeasured && Math.abs(library.float(0) - library.float(1)) * scale;
    this.#heights.set(object, height);
    return height;
  }
}
