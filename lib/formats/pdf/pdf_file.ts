import { memorySource, type Source } from "../../fs/source.ts";
import { MAX_SCAN_MS } from "../limits.ts";
import { corrupt, locked, truncated } from "../problem.ts";
import { isCutShort } from "./cut_short.ts";
import { Pdfium } from "./pdfium.ts";
import { hideText, resolutionOf } from "./pictures.ts";

/** A larger file is read as it is needed, so that one page of a long scan costs only its own. */
const WHOLE_BYTES = 8_000_000;
const LOCKED_ERRORS = [4, 5];
const WITH_ANNOTATIONS = 0x01;
const AS_RGBA = 0x10;
/** Pixels to a point, for 190 dpi: letters drawn as outlines need that much. */
const MIN_PRINT_SCALE = 190 / 72;

/** An open PDF. Pages are numbered from 1. */
export class PdfFile {
  readonly pages: number;
  /** PDFium's handles for the document and for its form, which is 0 if it has none. */
  readonly document: number;
  readonly form: number = 0;
  #data = 0;
  #callback = 0;
  #formInfo = 0;

  /** Pages can be copied only between documents that are open in the same `instance`. */
  static async open(file: Source | Uint8Array, instance?: Pdfium): Promise<PdfFile> {
    const source = file instanceof Uint8Array ? memorySource("", file) : file;
    const library = instance ?? await Pdfium.for(source.size);
    const pdf = library.step(() => new PdfFile(library, source));
    if (pdf.pages > 0) return pdf;
    const isLocked = LOCKED_ERRORS.includes(library.call("_GetLastError"));
    pdf[Symbol.dispose]();
    if (isLocked) throw locked();
    throw isCutShort(source) ? truncated() : corrupt();
  }

  private constructor(readonly library: Pdfium, source: Source) {
    this.document = source.size > WHOLE_BYTES
      ? this.#loadOnDemand(source)
      : this.#loadWhole(source);
    this.pages = this.document && library.call("_GetPageCount", this.document);
    if (this.pages === 0 || library.call("_GetFormType", this.document) === 0) return;
    // The structure of callbacks, all of them absent, begins with its version.
    this.#formInfo = library.allocate(512);
    library.heap.fill(0, this.#formInfo, this.#formInfo + 512);
    library.heap[this.#formInfo] = 1;
    this.form = library.call("DOC_InitFormFillEnvironment", this.document, this.#formInfo);
  }

  #loadWhole(source: Source): number {
    const { library } = this;
    const bytes = source.read(0, source.size);
    this.#data = library.allocate(bytes.length);
    library.heap.set(bytes, this.#data);
    return library.call("_LoadMemDocument", this.#data, bytes.length, 0);
  }

  #loadOnDemand(source: Source): number {
    const { library } = this;
    this.#callback = library.addCallback((_, position, buffer, size) => {
      const block = source.read(position, size);
      library.heap.set(block, buffer);
      return Number(block.length === size);
    });
    // An FPDF_FILEACCESS: the length, the function that reads, and an argument for it.
    this.#data = library.allocate(12);
    new Uint32Array(library.heap.buffer, this.#data, 3).set([source.size, this.#callback, 0]);
    return library.call("_LoadCustomDocument", this.#data, 0);
  }

  /** Lends `use` a page's handle. Gives nothing if the page is damaged. */
  withPage<T>(number: number, use: (page: number) => T, milliseconds?: number): T | undefined {
    return this.library.step(() => {
      const page = this.library.call("_LoadPage", this.document, number - 1);
      if (page === 0) return undefined;
      const result = use(page);
      this.library.call("_ClosePage", page);
      return result;
    }, milliseconds);
  }

  mapAnnotations<T>(page: number, use: (annotation: number, subtype: number) => T): T[] {
    const { library } = this;
    return Array.from({ length: library.call("Page_GetAnnotCount", page) }, (_, index) => {
      const annotation = library.call("Page_GetAnnot", page, index);
      const result = use(annotation, library.call("Annot_GetSubtype", annotation));
      library.call("Page_CloseAnnot", annotation);
      return result;
    });
  }

  /** A page as pixels, with its longer side `side` long. */
  draw(number: number, side: number): ImageData {
    const image = this.withPage(number, (page) => {
      return this.#render(page, side / Math.max(...this.#sizeOf(page)), WITH_ANNOTATIONS);
    });
    if (!image) throw corrupt();
    return image;
  }

  /** A page without its own text, as finely as it was scanned, in at most `area` pixels. */
  drawPrint(number: number, area: number): ImageData {
    const image = this.withPage(number, (page) => {
      const [width, height] = this.#sizeOf(page);
      const scanned = resolutionOf(this.library, page) ?? 0;
      const least = Math.min(MIN_PRINT_SCALE, Math.sqrt(area / 2 / (width * height)));
      const scale = Math.min(Math.max(scanned, least), Math.sqrt(area / (width * height)));
      hideText(this.library, page);
      return this.#render(page, scale, 0);
    }, MAX_SCAN_MS);
    if (!image) throw corrupt();
    return image;
  }

  #sizeOf(page: number): [width: number, height: number] {
    return [this.library.call("_GetPageWidthF", page), this.library.call("_GetPageHeightF", page)];
  }

  #render(page: number, scale: number, flags: number): ImageData {
    const { library } = this;
    const [width = 1, height = 1] = this.#sizeOf(page).map((side) => Math.round(side * scale) || 1);
    return library.withBlock(width * height * 4, (pixels) => {
      const end = pixels + width * height * 4;
      library.heap.fill(0xff, pixels, end);
      const bitmap = library.call("Bitmap_CreateEx", width, height, 4, pixels, width * 4);
      const frame = [bitmap, page, 0, 0, width, height, 0, flags | AS_RGBA];
      library.call("_RenderPageBitmap", ...frame);
      if (this.form && flags & WITH_ANNOTATIONS) library.call("_FFLDraw", this.form, ...frame);
      library.call("Bitmap_Destroy", bitmap);
      const copy = new Uint8ClampedArray(library.heap.subarray(pixels, end));
      return new ImageData(copy, width, height);
    });
  }

  [Symbol.dispose](): void {
    const { library } = this;
    if (!library.isInUse) return;
    library.step(() => {
      if (this.form) library.call("DOC_ExitFormFillEnvironment", this.form);
      if (this.document) library.call("_CloseDocument", this.document);
      library.free(this.#formInfo);
      library.free(this.#data);
      if (this.#callback) library.removeCallback(this.#callback);
    });
  }
}
