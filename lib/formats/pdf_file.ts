import type { Source } from "../fs/source.ts";
import { decode } from "../text/decode.ts";
import { bytesOf } from "./limits.ts";
import { Pdfium } from "./pdfium.ts";
import { corrupt, locked, truncated } from "./problem.ts";

const LOCKED_ERRORS = [4, 5];
const OBJECT = { image: 3, form: 5 };
const WIDGET = 20;
const WITH_ANNOTATIONS_AS_RGBA = 0x01 | 0x10;
/** A scanner's app stamps a few words on a page that is otherwise a picture. */
const STAMP_CHARS = 50;
/** More shapes than a blank page with a rule or a frame has: letters drawn as outlines. */
const DRAWING_OBJECTS = 30;

/** An open PDF. Pages are numbered from 1. */
export class PdfFile {
  readonly pages: number;
  #document: number;
  #data: number;
  #form = 0;
  #formInfo = 0;

  /** Opens a PDF for as long as `use` runs. */
  static async with<T>(source: Source, use: (pdf: PdfFile) => Promise<T> | T): Promise<T> {
    const bytes = bytesOf(source);
    const library = await Pdfium.for(bytes.length);
    const pdf = library.step(() => new PdfFile(library, bytes));
    try {
      if (pdf.pages > 0) return await use(pdf);
      if (LOCKED_ERRORS.includes(library.call("_GetLastError"))) throw locked();
      throw isCutShort(source) ? truncated() : corrupt();
    } finally {
      if (library.isInUse) library.step(() => pdf.#close());
    }
  }

  private constructor(private library: Pdfium, bytes: Uint8Array) {
    this.#data = library.allocate(bytes.length);
    library.heap.set(bytes, this.#data);
    this.#document = library.call("_LoadMemDocument", this.#data, bytes.length, 0);
    this.pages = this.#document && library.call("_GetPageCount", this.#document);
    if (this.pages === 0 || library.call("_GetFormType", this.#document) === 0) return;
    // The structure of callbacks, all of them absent, begins with its version.
    this.#formInfo = library.allocate(512);
    library.heap.fill(0, this.#formInfo, this.#formInfo + 512)[this.#formInfo] = 1;
    this.#form = library.call("DOC_InitFormFillEnvironment", this.#document, this.#formInfo);
  }

  /** A page's text, then its form values and notes. Nothing if the page is damaged. */
  text(number: number): { text: string; isScanned: boolean } | undefined {
    return this.#withPage(number, (page) => {
      const { library } = this;
      const textPage = library.call("Text_LoadPage", page);
      const length = library.call("Text_CountChars", textPage);
      const written = library.string((buffer) =>
        2 * (buffer ? library.call("Text_GetText", textPage, 0, length, buffer) : length * 2 + 1)
      );
      library.call("Text_ClosePage", textPage);
      // U+FFFE stands for a hyphen at the end of a line, and for the line break after it.
      const own = written.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]|\ufffe/gu, "").trim();
      const text = [own, ...this.#annotations(page)].filter(Boolean).join("\n");
      return { text, isScanned: own.length < STAMP_CHARS && this.#isPicture(page, own !== "") };
    });
  }

  /** A page as pixels, with its longer side `side` long. */
  draw(number: number, side: number): ImageData | undefined {
    return this.#withPage(number, (page) => {
      const { library } = this;
      const size = [library.call("_GetPageWidthF", page), library.call("_GetPageHeightF", page)];
      const [width = 1, height = 1] = size.map((length) =>
        Math.ceil(length * side / Math.max(...size))
      );
      return library.withBlock(width * height * 4, (pixels) => {
        const end = pixels + width * height * 4;
        library.heap.fill(0xff, pixels, end);
        const bitmap = library.call("Bitmap_CreateEx", width, height, 4, pixels, width * 4);
        const frame = [bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS_AS_RGBA];
        library.call("_RenderPageBitmap", ...frame);
        if (this.#form) library.call("_FFLDraw", this.#form, ...frame);
        library.call("Bitmap_Destroy", bitmap);
        return new ImageData(
          new Uint8ClampedArray(library.heap.subarray(pixels, end)),
          width,
          height,
        );
      });
    });
  }

  #annotations(page: number): string[] {
    const { library } = this;
    return Array.from({ length: library.call("Page_GetAnnotCount", page) }, (_, index) => {
      const annotation = library.call("Page_GetAnnot", page, index);
      const line = library.call("Annot_GetSubtype", annotation) === WIDGET
        ? this.#fieldOf(annotation)
        : this.#noteOf(annotation);
      library.call("Page_CloseAnnot", annotation);
      return line.replace(/\r\n?/g, "\n");
    }).filter((line, index, lines) => line !== "" && line !== lines[index - 1]);
  }

  #fieldOf(widget: number): string {
    const [name, value] = ["Name", "Value"].map((part) =>
      this.library.string((...buffer) =>
        this.library.call(`Annot_GetFormField${part}`, this.#form, widget, ...buffer)
      )
    );
    return value && value !== "Off" ? `[Form] ${name}: ${value}` : "";
  }

  #noteOf(annotation: number): string {
    const { library } = this;
    const note = library.withBlock(16, (key) => {
      library.heap.set(new TextEncoder().encode("Contents\0"), key);
      return library.string((...buffer) =>
        library.call("Annot_GetStringValue", annotation, key, ...buffer)
      );
    });
    return note && `[Note] ${note}`;
  }

  #isPicture(page: number, hasText: boolean): boolean {
    const { library } = this;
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

  #withPage<T>(number: number, use: (page: number) => T): T | undefined {
    return this.library.step(() => {
      const page = this.library.call("_LoadPage", this.#document, number - 1);
      if (page === 0) return undefined;
      const result = use(page);
      this.library.call("_ClosePage", page);
      return result;
    });
  }

  #close(): void {
    if (this.#form) this.library.call("DOC_ExitFormFillEnvironment", this.#form);
    if (this.#document) this.library.call("_CloseDocument", this.#document);
    this.library.free(this.#formInfo);
    this.library.free(this.#data);
  }
}

/** Whether a PDF lacks the mark that ends every whole one. */
export function isCutShort(source: Source): boolean {
  const tail = source.read(Math.max(0, source.size - 2048), 2048);
  return !decode(tail, "windows-1252").includes("%%EOF");
}
