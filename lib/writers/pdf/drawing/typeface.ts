/** The one font that is written with. A file gets only the letters that it uses. */
import fontFile from "dejavu-fonts-ttf/ttf/DejaVuSans.ttf" with { type: "bytes" };
import { create, type Font } from "@cantoo/fontkit";
import { Buffer } from "node:buffer";
import { UserError } from "../../../base/errors.ts";
import { quote } from "../../../base/words.ts";
import { DESCENT } from "../../../layout/page_layout.ts";
import { RIGHT_TO_LEFT } from "../../../text/direction.ts";
import { makeStream } from "../objects/streams.ts";
import { Dictionary, encodeText } from "../objects/values.ts";
import { spellNumbers } from "./geometry.ts";

/** The font is wide, and forms leave room for Helvetica. This is its own condensed style. */
const CONDENSED = 0.9;
const BaseFont = "/FCLERK+DejaVuSans";
const NOT_SYMBOLS = 32;
const MAPPINGS_AT_ONCE = 100;

let font: Font | undefined;

export interface Setting {
  /** The name that the font has in the resources. */
  name: string;
  size: number;
  x: number;
  baseline: number;
  /** The text is stretched to it. */
  width?: number;
}

export class Typeface {
  /** It is filled in by `finish`. */
  readonly resource: Dictionary = Object.assign(new Dictionary(), { isShared: true });
  #font = font ??= create(Buffer.from(fontFile)) as Font;
  /** By character. Code 0 is the font's own sign for a missing one. */
  #codes = new Map<string, number>();
  #finished = 0;

  /** The first letter of a text that would not come out as it reads. */
  findMissing(text: string): string | undefined {
    const isMissing = (letter: string): boolean =>
      RIGHT_TO_LEFT.test(letter) || !this.#font.hasGlyphForCodePoint(letter.codePointAt(0)!);
    return [...text.replace(/\s/g, "")].find(isMissing);
  }

  requireLetters(text: string): void {
    const missing = this.findMissing(text);
    if (!missing) return;
    throw new UserError(
      `${quote(missing)} cannot be written. The font has Latin, Greek and Cyrillic letters`,
    );
  }

  measure(text: string, size: number): number {
    const widths = Array.from(text, (letter) => this.#measureLetter(letter));
    return widths.reduce((sum, width) => sum + width, 0) * size / 1000 * CONDENSED;
  }

  /** Breaks at spaces, and within a word only if that alone is too wide. */
  wrap(text: string, size: number, width: number): string[] {
    const fits = (line: string): boolean => this.measure(line.trimEnd(), size) <= width;
    return text.split("\n").flatMap((paragraph) => {
      const lines = [""];
      const words = paragraph.split(/(?<= )/).flatMap((word) => fits(word) ? word : [...word]);
      for (const word of words) {
        if (lines.at(-1) === "" || fits(lines.at(-1) + word)) lines.push(lines.pop() + word);
        else lines.push(word);
      }
      return lines.map((line) => line.trimEnd());
    });
  }

  /** The commands for one line, in a frame's coordinates. */
  show(text: string, { name, size, x, baseline, width }: Setting): string {
    const stretch = CONDENSED * (width ? width / (this.measure(text, size) || 1) : 1);
    const codes = Array.from(text, (letter) => spellCode(this.#encode(letter))).join("");
    const place = spellNumbers(stretch, 0, 0, -1, x, baseline);
    return `BT ${name} ${spellNumbers(size)} Tf ${place} Tm <${codes}> Tj ET`;
  }

  /** Brings the resource up to date with the letters that have been shown. */
  finish(): void {
    if (this.#finished === this.#codes.size && this.resource.has("Type")) return;
    this.#finished = this.#codes.size;
    const letters = [...this.#codes.keys()];
    const subset = this.#font.createSubset();
    const glyphs = Buffer.alloc((letters.length + 1) * 2);
    for (const [letter, code] of this.#codes) {
      const glyph = this.#font.glyphForCodePoint(letter.codePointAt(0)!)!;
      glyphs.writeUInt16BE(subset.includeGlyph(glyph), code * 2);
    }
    const [Registry, Ordering] = ["Adobe", "Identity"].map(encodeText);
    const inner = Dictionary.of({
      Type: "/Font",
      Subtype: "/CIDFontType2",
      BaseFont,
      CIDSystemInfo: Dictionary.of({ Registry, Ordering, Supplement: 0 }),
      FontDescriptor: Object.assign(describeFont(subset.encode()), { isShared: true }),
      CIDToGIDMap: makeStream(glyphs),
      W: [1, letters.map((letter) => this.#measureLetter(letter))],
    });
    this.resource.set({
      Type: "/Font",
      Subtype: "/Type0",
      BaseFont,
      Encoding: "/Identity-H",
      DescendantFonts: [Object.assign(inner, { isShared: true })],
      ToUnicode: makeStream(mapToLetters(letters)),
    });
  }

  #encode(letter: string): number {
    if (!this.#codes.has(letter)) this.#codes.set(letter, this.#codes.size + 1);
    return this.#codes.get(letter)!;
  }

  #measureLetter(letter: string): number {
    const { advanceWidth } = this.#font.glyphForCodePoint(letter.codePointAt(0)!)!;
    return Math.round(advanceWidth * 1000 / this.#font.unitsPerEm);
  }
}

/** Its height is that of a `Word`'s box, so that a selection covers the word beneath. */
function describeFont(file: Uint8Array): Dictionary {
  return Dictionary.of({
    Type: "/FontDescriptor",
    FontName: BaseFont,
    Flags: NOT_SYMBOLS,
    FontBBox: [-1021, -463, 1794, 1232],
    ItalicAngle: 0,
    Ascent: 1000 - DESCENT * 1000,
    Descent: -DESCENT * 1000,
    CapHeight: 729,
    StemV: 80,
    FontFile2: makeStream(file, { Length1: file.length }),
  });
}

function mapToLetters(letters: string[]): string {
  const pairs = letters.map((letter, index) => {
    return `<${spellCode(index + 1)}> <${Buffer.from(letter, "utf16le").swap16().toString("hex")}>`;
  });
  const lines = [
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
    "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
    "1 begincodespacerange <0000> <ffff> endcodespacerange",
  ];
  while (pairs.length > 0) {
    const some = pairs.splice(0, MAPPINGS_AT_ONCE);
    lines.push(`${some.length} beginbfchar`, ...some, "endbfchar");
  }
  return [...lines, "endcmap CMapName currentdict /CMap defineresource pop end end"].join("\n");
}

function spellCode(code: number): string {
  return code.toString(16).padStart(4, "0");
}
