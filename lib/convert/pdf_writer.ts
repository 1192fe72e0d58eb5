/** A new PDF, which PDFium holds in memory until it is saved. */
import { UserError } from "../base/errors.ts";
import { MAX_SCAN_MS } from "../formats/limits.ts";
import type { PdfFile } from "../formats/pdf/pdf_file.ts";
import { Pdfium } from "../formats/pdf/pdfium.ts";
import { corrupt } from "../formats/problem.ts";
import type { Write } from "./recipe.ts";

const WIDGET = 20;
const BGR = 2;
/** A picture's page is as long as an A4 sheet. */
const PAGE_POINTS = 842;
const SAVE_MS = 600_000;
const PDF_VERSION = 17;
/** By EXIF orientation, the matrix that sets a stored picture upright in a unit square. */
const UPRIGHT: Record<number, number[]> = {
  1: [1, 0, 0, 1, 0, 0],
  2: [-1, 0, 0, 1, 1, 0],
  3: [-1, 0, 0, -1, 1, 1],
  4: [1, 0, 0, -1, 0, 1],
  5: [0, -1, -1, 0, 1, 1],
  6: [0, -1, 1, 0, 0, 1],
  7: [0, 1, 1, 0, 0, 0],
  8: [0, 1, -1, 0, 1, 0],
};

export class PdfWriter {
  pages = 0;
  #document: number;

  /** `bytes` is how much it may come to hold. */
  static async start(bytes: number): Promise<PdfWriter> {
    return new PdfWriter(await Pdfium.for(bytes));
  }

  private constructor(readonly library: Pdfium) {
    this.#document = library.call("_CreateNewDocument");
  }

  /** `pdf` must be open in this writer's library. Its pages are altered, but only in memory. */
  addPages(pdf: PdfFile, numbers: number[]): void {
    const { library } = this;
    if (pdf.form) { for (const number of numbers) flattenForm(pdf, number); }
    const isDone = library.step(
      () =>
        this.#withIntegers(numbers.map((number) => number - 1), (indexes) => {
          const into = [this.#document, pdf.document, indexes, numbers.length, this.pages];
          return library.call("_ImportPagesByIndex", ...into);
        }),
      MAX_SCAN_MS,
    );
    if (!isDone) throw corrupt();
    this.pages += numbers.length;
  }

  /** A page that holds these very bytes. */
  addJpeg(bytes: Uint8Array, orientation = 1): void {
    const { library } = this;
    const read = library.addCallback((_, position, buffer, size) => {
      library.heap.set(bytes.subarray(position, position + size), buffer);
      return 1;
    });
    // An FPDF_FILEACCESS: the length, the function that reads, and an argument for it.
    this.#addPicture(orientation, (image) =>
      this.#withIntegers([bytes.length, read, 0], (file) => {
        return library.call("ImageObj_LoadJpegFileInline", 0, 0, image, file);
      }));
    library.removeCallback(read);
  }

  /** A page that holds these pixels without loss, on white. */
  addPixels({ width, height, data }: ImageData): void {
    const { library } = this;
    this.#addPicture(1, (image) =>
      library.withBlock(width * height * 3, (pixels) => {
        const { heap } = library;
        for (let from = 0, to = pixels; from < data.length; from += 4, to += 3) {
          const opacity = data[from + 3]! / 255;
          for (let channel = 0; channel < 3; channel++) {
            heap[to + channel] = 255.5 - (255 - data[from + 2 - channel]!) * opacity;
          }
        }
        const bitmap = library.call("Bitmap_CreateEx", width, height, BGR, pixels, width * 3);
        const isDone = library.call("ImageObj_SetBitmap", 0, 0, image, bitmap);
        library.call("Bitmap_Destroy", bitmap);
        return isDone;
      }));
  }

  /** Gives the pages from the one with this index on some more clockwise quarter turns. */
  turnFrom(first: number, turns: number): void {
    const { library } = this;
    for (let index = first; index < this.pages; index++) {
      library.step(() => {
        const page = library.call("_LoadPage", this.#document, index);
        if (page === 0) throw corrupt();
        library.call(
          "Page_SetRotation",
          page,
          (library.call("Page_GetRotation", page) + turns) % 4,
        );
        library.call("_ClosePage", page);
      });
    }
  }

  save(write: Write): void {
    const { library } = this;
    const callback = library.addCallback((_, data, size) => {
      write(library.heap.subarray(data, data + size));
      return 1;
    });
    // An FPDF_FILEWRITE: its version, and the function that writes.
    const isDone = library.step(() =>
      this.#withIntegers([1, callback], (file) => {
        return library.call("_SaveWithVersion", this.#document, file, 0, PDF_VERSION);
      }), SAVE_MS);
    library.removeCallback(callback);
    if (!isDone) throw new UserError("the pages could not be saved as a PDF");
  }

  #addPicture(orientation: number, load: (image: number) => number): void {
    const { library } = this;
    library.step(() => {
      const image = library.call("PageObj_NewImageObj", this.#document);
      if (!load(image)) throw corrupt();
      const sides = this.#withIntegers([0, 0], (size) => {
        library.call("ImageObj_GetImagePixelSize", image, size, size + 4);
        return [library.view.getUint32(size, true), library.view.getUint32(size + 4, true)];
      });
      const matrix = UPRIGHT[orientation] ?? UPRIGHT[1]!;
      if (matrix[0] === 0) sides.reverse();
      const points = sides.map((side) => side * PAGE_POINTS / Math.max(...sides));
      const page = library.call("Page_New", this.#document, this.pages, ...points);
      library.call("ImageObj_SetMatrix", image, ...matrix.map((n, at) => n * points[at % 2]!));
      library.call("Page_InsertObject", page, image);
      library.call("Page_GenerateContent", page);
      library.call("_ClosePage", page);
    }, MAX_SCAN_MS);
    this.pages++;
  }

  #withIntegers<T>(integers: number[], use: (pointer: number) => T): T {
    return this.library.withBlock(integers.length * 4, (pointer) => {
      new Uint32Array(this.library.heap.buffer, pointer, integers.length).set(integers);
      return use(pointer);
    });
  }

  [Symbol.dispose](): void {
    const { library } = this;
    if (library.isInUse) library.step(() => library.call("_CloseDocument", this.#document));
  }
}

/**
 * Draws a page's fields into it. A form belongs to its document and does not go with a page, and two
 * copies of one form would otherwise share each field's value.
 */
function flattenForm(pdf: PdfFile, number: number): void {
  const { library, form } = pdf;
  const isDone = pdf.withPage(number, (page) => {
    if (!pdf.mapAnnotations(page, (_, subtype) => subtype).includes(WIDGET)) return true;
    // This draws the values that the file leaves for a viewer to draw.
    library.callForm("OnAfterLoadPage", page, form);
    const outcome = library.call("Page_Flatten", page, 0);
    library.callForm("OnBeforeClosePage", page, form);
    return outcome !== 0;
  });
  if (!isDone) throw corrupt();
}
