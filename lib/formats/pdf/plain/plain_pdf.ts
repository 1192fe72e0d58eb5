/**
 * Reads the plain pages of a PDF several times as fast as PDFium does: upright text in fonts that
 * say what their codes mean, with no picture of note, form or comment. It declines all else.
 */
import { Buffer } from "node:buffer";
import { ifPossible } from "../../../base/errors.ts";
import type { Source } from "../../../fs/source.ts";
import { STAMP_CHARS } from "../glyph_text.ts";
import type { Glyphs } from "../glyphs.ts";
import { FIGURE_SHARE } from "../pictures.ts";
import { Drawing } from "./drawing.ts";
import { Font } from "./font.ts";
import { Objects } from "./objects.ts";
import type { StandardFonts } from "./standard_fonts.ts";
import { type Dictionary, NotPlain } from "./syntax.ts";

/** A larger file is mostly pictures, and PDFium does not hold it in memory. */
const MAX_BYTES = 20_000_000;
const MAX_TREE_DEPTH = 32;
/** Letters drawn as outlines take more commands than a blank page has. */
const BLANK_COMMANDS = 30;

export class PlainPdf {
  /** Each page, then the nodes above it, from which it inherits. */
  #pages: Dictionary[][] = [];
  #fonts = new Map<Dictionary | undefined, Font | undefined>();

  /** Gives nothing for a file that is damaged or locked, or has a form or an attachment. */
  static open(source: Source, standard: StandardFonts): PlainPdf | undefined {
    if (source.size > MAX_BYTES) return undefined;
    const { buffer, byteOffset, length } = source.read(0, source.size);
    const bytes = Buffer.from(buffer, byteOffset, length);
    if (bytes.includes("/EmbeddedFile") || bytes.includes("/FileAttachment")) return undefined;
    return ifPossible(() => new PlainPdf(new Objects(bytes), standard));
  }

  private constructor(private objects: Objects, private standard: StandardFonts) {
    const catalog = objects.dictionary(objects.trailer, "Root");
    const hasFiles = objects.dictionary(catalog, "Names")?.has("EmbeddedFiles");
    const form = objects.dictionary(catalog, "AcroForm");
    const top = objects.dictionary(catalog, "Pages");
    if (!top || hasFiles || objects.list(form, "Fields").length > 0) throw new NotPlain();
    this.#collect([top], new Set());
    if (this.pages === 0 || this.pages !== objects.number(top, "Count")) throw new NotPlain();
  }

  get pages(): number {
    return this.#pages.length;
  }

  /** The characters of a page, from 1, if it is plain. */
  glyphsOf(number: number): Glyphs | undefined {
    return ifPossible(() => this.#draw(this.#pages[number - 1]!));
  }

  #collect(path: Dictionary[], seen: Set<Dictionary>): void {
    const node = path[0];
    if (!(node instanceof Map) || seen.has(node) || path.length > MAX_TREE_DEPTH) {
      throw new NotPlain();
    }
    seen.add(node);
    if (!node.has("Kids")) this.#pages.push(path);
    for (const kid of this.objects.list(node, "Kids")) {
      this.#collect([kid as Dictionary, ...path], seen);
    }
  }

  #draw(path: Dictionary[]): Glyphs {
    const { objects } = this;
    const page = path[0]!;
    const holderOf = (key: string): Dictionary | undefined => path.find((node) => node.has(key));
    const hasRemarks = (objects.list(page, "Annots") as Dictionary[])
      .some((one) => one.has("Contents") || objects.get(one, "Subtype") !== "Link");
    if (hasRemarks || objects.number(holderOf("Rotate"), "Rotate")) throw new NotPlain();
    const commands = objects.list(page, "Contents").map((stream) => objects.textOf(stream));
    const drawing = new Drawing(objects, (font) => this.#fontOf(font));
    drawing.run(commands.join("\n"), objects.dictionary(holderOf("Resources"), "Resources"));
    const box = holderOf("CropBox") ? "CropBox" : "MediaBox";
    const [left = 0, bottom = 0, right = 0, top = 0] = objects.list(holderOf(box), box) as number[];
    const area = Math.abs((right - left) * (top - bottom));
    const { glyphs, pictureArea } = drawing;
    const letters = glyphs.characters.slice(0, STAMP_CHARS * 4).join("").replace(/\s/g, "").length;
    const mayBeScan = letters < STAMP_CHARS && pictureArea > 0;
    const mayBeOutlines = letters === 0 && drawing.commands > BLANK_COMMANDS;
    if (mayBeScan || mayBeOutlines || !(pictureArea < area * FIGURE_SHARE)) throw new NotPlain();
    return glyphs;
  }

  #fontOf(dictionary: Dictionary | undefined): Font {
    if (dictionary && !this.#fonts.has(dictionary)) {
      this.#fonts.set(
        dictionary,
        ifPossible(() => new Font(dictionary, this.objects, this.standard)),
      );
    }
    const font = this.#fonts.get(dictionary);
    if (!font) throw new NotPlain();
    return font;
  }
}
