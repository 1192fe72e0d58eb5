/** A PDF's pages, from the plain reader where it can and otherwise from PDFium. */
import type { Source } from "../../fs/source.ts";
import { MAX_PAGE_MS, MAX_SCAN_MS, runParser } from "../limits.ts";
import type { Child, Image } from "../parts.ts";
import { corrupt } from "../problem.ts";
import { textOf } from "./glyph_text.ts";
import type { PdfFile } from "./pdfium/file.ts";
import type { Pdfium } from "./pdfium/library.ts";
import { drawPrint } from "./pictures.ts";
import { PlainPdf } from "./plain/plain_pdf.ts";
import { standardFonts } from "./plain/standard_fonts.ts";

/** More characters than any real page has. Laying them out then needs a time limit. */
const CROWDED_CHARS = 20_000;

export interface PageText {
  text: string;
  picture?: Image["role"];
}

/** The thread's PDFium, once some file has needed it. */
let library: Pdfium | undefined;
const STANDARD_FONTS = standardFonts(() => library?.isInUse ? library : undefined);

export class Pages {
  #plain?: PlainPdf;
  #file?: PdfFile;

  static async open(source: Source): Promise<Pages> {
    const pages = new Pages(source);
    if (!pages.#plain) await pages.inPdfium();
    return pages;
  }

  private constructor(private source: Source) {
    this.#plain = PlainPdf.open(source, STANDARD_FONTS);
  }

  get count(): number {
    return this.#plain?.pages ?? this.#file!.pages;
  }

  async *attachments(): AsyncGenerator<Child> {
    if (this.#plain) return;
    const { attachmentsOf } = await import("./attachments.ts");
    yield* attachmentsOf(await this.inPdfium(), this.source);
  }

  /** Gives nothing if the page is damaged. */
  async read(number: number): Promise<PageText | undefined> {
    const text = this.#plainText(number);
    if (text !== undefined) return { text };
    const { pageText } = await import("./page_text.ts");
    const file = await this.inPdfium();
    return file.withPage(number, pageText);
  }

  /** What a page shows that is not text already, in at most `area` pixels. */
  async print(number: number, area: number): Promise<ImageData> {
    const file = await this.inPdfium();
    const image = file.withPage(number, (page) => drawPrint(page, area), MAX_SCAN_MS);
    if (!image) throw corrupt();
    return image;
  }

  async inPdfium(): Promise<PdfFile> {
    const { PdfFile } = await import("./pdfium/file.ts");
    this.#file ??= await PdfFile.open(this.source);
    library = this.#file.library;
    return this.#file;
  }

  #plainText(number: number): string | undefined {
    const glyphs = this.#plain?.glyphsOf(number);
    if (!glyphs) return undefined;
    const isCrowded = glyphs.characters.length > CROWDED_CHARS;
    return isCrowded ? runParser(() => textOf(glyphs), MAX_PAGE_MS) : textOf(glyphs);
  }

  [Symbol.dispose](): void {
    this.#file?.[Symbol.dispose]();
  }
}
