import type { Point } from "../layout/page_layout.ts";
import type { Pdfium } from "./library.ts";

type Kind = "text" | "path" | "image" | "shading" | "form" | "unknown";

const KINDS: Kind[] = ["unknown", "text", "path", "image", "shading", "form"];
const FILL_AND_STROKE = 2;
const INVISIBLE = 3;
const CURVE = 1;
const MOVE = 2;
const MAX_FORM_DEPTH = 8;

export type Matrix = [a: number, b: number, c: number, d: number, x: number, y: number];
const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

interface PathPoint extends Point {
  /** It ends or steers a curve. */
  isOnCurve: boolean;
}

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

  get matrix(): Matrix {
    const { library } = this;
    library.api.FPDFPageObj_GetMatrix(this.handle, library.scratch);
    return IDENTITY.map((_, place) => library.float(place)) as Matrix;
  }

  /** Of a path: the points of each figure in it, before its matrix. */
  get figures(): PathPoint[][] {
    const { library, library: { api, scratch } } = this;
    const figures: PathPoint[][] = [];
    const count = api.FPDFPath_CountSegments(this.handle);
    for (let index = 0; index < count; index++) {
      const segment = api.FPDFPath_GetPathSegment(this.handle, index);
      const type = api.FPDFPathSegment_GetType(segment);
      if (type === MOVE || index === 0) figures.push([]);
      api.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
      figures.at(-1)!.push({ x: library.float(0), y: library.float(1), isOnCurve: type === CURVE });
    }
    return figures;
  }

  /** Of a path. */
  get isStroked(): boolean {
    const { library } = this;
    library.api.FPDFPath_GetDrawMode(this.handle, library.scratch, library.scratch + 4);
    return library.integer(1) !== 0;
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

/** Visits all but the forms themselves. `matrix` takes a path or a picture to its place on the page. */
export function visitObjects(
  objects: PageObject[],
  visit: (object: PageObject, matrix: Matrix) => void,
  outer = IDENTITY,
  depth = 0,
): void {
  for (const object of objects) {
    const matrix = object.kind === "text" ? outer : multiply(object.matrix, outer);
    if (object.kind !== "form") visit(object, matrix);
    else if (depth < MAX_FORM_DEPTH) visitObjects(object.children, visit, matrix, depth + 1);
  }
}

export function applyMatrix<P extends Point>([a, b, c, d, x, y]: Matrix, point: P): P {
  return { ...point, x: point.x * a + point.y * c + x, y: point.x * b + point.y * d + y };
}

export function multiply([a, b, c, d, x, y]: Matrix, outer: Matrix): Matrix {
  if (outer === IDENTITY) return [a, b, c, d, x, y];
  const [e, f, g, h] = outer;
  const origin = applyMatrix(outer, { x, y });
  return [a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h, origin.x, origin.y];
}
