import { Annotation, type Handles } from "./annotation.ts";
import { Glyphs } from "./glyphs.ts";
import type { Pdfium } from "./library.ts";
import { type Bounds, PageObject } from "./page_object.ts";

const WITH_ANNOTATIONS = 0x01;
const AS_RGBA = 0x10;
/** By its number of channels, the format of a bitmap. */
const FORMATS = { 1: 1, 4: 4 };

interface Bitmap {
  width: number;
  height: number;
  data: Uint8Array<ArrayBuffer>;
}

/** A page, for as long as its file lends it. Sizes are in points. */
export class Page {
  readonly width: number;
  readonly height: number;
  #objects?: PageObject[];

  constructor(private library: Pdfium, private handles: Handles) {
    this.width = library.api.FPDF_GetPageWidthF(handles.page);
    this.height = library.api.FPDF_GetPageHeightF(handles.page);
  }

  /** The clockwise quarter turns with which it is shown. */
  get turns(): number {
    return this.library.api.FPDFPage_GetRotation(this.handles.page);
  }

  /** The part that is shown, before it is turned. */
  get bounds(): Bounds {
    const { library } = this;
    library.api.FPDF_GetPageBoundingBox(this.handles.page, library.scratch);
    return {
      left: library.float(0),
      top: library.float(1),
      right: library.float(2),
      bottom: library.float(3),
    };
  }

  /** What it draws, without what is inside forms. */
  get objects(): PageObject[] {
    if (this.#objects) return this.#objects;
    const { library, handles: { page } } = this;
    const count = library.api.FPDFPage_CountObjects(page);
    this.#objects = [];
    for (let index = 0; index < count; index++) {
      this.#objects.push(new PageObject(library, library.api.FPDFPage_GetObject(page, index)));
    }
    return this.#objects;
  }

  mapAnnotations<T>(use: (annotation: Annotation) => T): T[] {
    const { library, handles } = this;
    const { api } = library;
    return Array.from({ length: api.FPDFPage_GetAnnotCount(handles.page) }, (_, index) => {
      const handle = api.FPDFPage_GetAnnot(handles.page, index);
      const result = use(new Annotation(library, handle, handles));
      api.FPDFPage_CloseAnnot(handle);
      return result;
    });
  }

  /** Lends `use` its characters. */
  withGlyphs<T>(use: (glyphs: Glyphs) => T): T {
    const { library } = this;
    const textPage = library.api.FPDFText_LoadPage(this.handles.page);
    const result = use(new Glyphs(library, textPage));
    library.api.FPDFText_ClosePage(textPage);
    return result;
  }

  /** On white, with `scale` pixels to a point. */
  draw(scale: number, { withAnnotations = true } = {}): ImageData {
    const { width, height, data } = this.#render(scale, 4, withAnnotations);
    return new ImageData(new Uint8ClampedArray(data.buffer), width, height);
  }

  /** With one byte to a pixel, which takes a quarter of the memory. */
  drawInGray(scale: number, { withAnnotations = true } = {}): Bitmap {
    return this.#render(scale, 1, withAnnotations);
  }

  #render(scale: number, channels: keyof typeof FORMATS, withAnnotations: boolean): Bitmap {
    const { library, handles: { page, form } } = this;
    const { api } = library;
    const width = Math.round(this.width * scale) || 1;
    const height = Math.round(this.height * scale) || 1;
    const flags = (channels === 4 ? AS_RGBA : 0) | (withAnnotations ? WITH_ANNOTATIONS : 0);
    return library.withBlock(width * height * channels, (pixels) => {
      const end = pixels + width * height * channels;
      library.heap.fill(0xff, pixels, end);
      const bitmap = api.FPDFBitmap_CreateEx(
        width,
        height,
        FORMATS[channels],
        pixels,
        width * channels,
      );
      const frame = [bitmap, page, 0, 0, width, height, 0, flags] as const;
      api.FPDF_RenderPageBitmap(...frame);
      if (form && withAnnotations) api.FPDF_FFLDraw(form, ...frame);
      api.FPDFBitmap_Destroy(bitmap);
      return { width, height, data: library.heap.slice(pixels, end) };
    });
  }
}
