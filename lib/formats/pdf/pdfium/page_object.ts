import type { Pdfium } from "./library.ts";

type Kind = "text" | "path" | "image" | "shading" | "form" | "unknown";

const KINDS: Kind[] = ["unknown", "text", "path", "image", "shading", "form"];
const FILL_AND_STROKE = 2;
const INVISIBLE = 3;

/** In points, with y up. */
export interface Bounds {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** One thing that a page draws. A `form` is a group of others. */
export class PageObject {
  readonly kind: Kind;

  constructor(private library: Pdfium, private handle: number) {
    this.kind = KINDS[library.api.FPDFPageObj_GetType(handle)] ?? "unknown";
  }

  /** Within the form that holds it, if one does. */
  get bounds(): Bounds {
    const { library, library: { scratch } } = this;
    library.api.FPDFPageObj_GetBounds(this.handle, scratch, scratch + 4, scratch + 8, scratch + 12);
    return {
      left: library.float(0),
      bottom: library.float(1),
      right: library.float(2),
      top: library.float(3),
    };
  }

  /** What its matrix makes of a unit square, which is where a picture is drawn. */
  get unitArea(): number {
    const { library } = this;
    library.api.FPDFPageObj_GetMatrix(this.handle, library.scratch);
    return Math.abs(library.float(0) * library.float(3) - library.float(1) * library.float(2));
  }

  /** Of a form. */
  get children(): PageObject[] {
    const { library, handle } = this;
    return Array.from({ length: library.api.FPDFFormObj_CountObjects(handle) }, (_, index) => {
      return new PageObject(library, library.api.FPDFFormObj_GetObject(handle, index));
    });
  }

  /** Of a picture. */
  get pixelCount(): number {
    const { library } = this;
    library.api.FPDFImageObj_GetImagePixelSize(this.handle, library.scratch, library.scratch + 4);
    return library.integer(0) * library.integer(1);
  }

  /** Of text: the handle of its font. */
  get font(): number {
    return this.library.api.FPDFTextObj_GetFont(this.handle);
  }

  /** Of text. */
  get isInvisible(): boolean {
    return this.library.api.FPDFTextObj_GetTextRenderMode(this.handle) === INVISIBLE;
  }

  /** Leaves text out of what is drawn, for as long as the page is open. */
  makeInvisible(): void {
    this.library.api.FPDFTextObj_SetTextRenderMode(this.handle, INVISIBLE);
  }

  /** Gives text a thin outline, for as long as the page is open. */
  outline(): void {
    const { api } = this.library;
    api.FPDFTextObj_SetTextRenderMode(this.handle, FILL_AND_STROKE);
    api.FPDFPageObj_SetStrokeWidth(this.handle, 0.1);
    // This has its bounds worked out again.
    api.FPDFPageObj_Transform(this.handle, 1, 0, 0, 1, 0, 0);
  }
}
