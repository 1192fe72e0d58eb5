/** The pictures on a page that has text of its own, which may hold more. */
import type { Pdfium } from "./pdfium.ts";

const OBJECT = { text: 1, image: 3, form: 5 };
const INVISIBLE = 3;
/** As a share of the page. A logo or a signature is smaller. */
export const FIGURE_SHARE = 0.04;
const WHOLE_PAGE = 0.8;
const MAX_FORM_DEPTH = 8;
/** A page that is a picture, and has hidden text or this much of any, has been through recognition already. */
const RECOGNISED_CHARS = 600;

/** Whether a page with `characters` of text also has a picture that is worth reading. */
export function hasFigure(library: Pdfium, page: number, characters: number): boolean {
  const area = library.call("_GetPageWidthF", page) * library.call("_GetPageHeightF", page);
  let share = 0;
  const texts: number[] = [];
  visitObjects(library, page, (object, type, scale) => {
    if (type === OBJECT.image) share += scale * areaOf(library, object) / area;
    if (type === OBJECT.text) texts.push(object);
  });
  if (share < WHOLE_PAGE) return share >= FIGURE_SHARE;
  const isHidden = (text: number): boolean =>
    library.call("TextObj_GetTextRenderMode", text) === INVISIBLE;
  return characters < RECOGNISED_CHARS && !texts.some(isHidden);
}

/** Leaves a page's own text out of what is drawn, for as long as the page is open. */
export function hideText(library: Pdfium, page: number): void {
  visitObjects(library, page, (object, type) => {
    if (type === OBJECT.text) library.call("TextObj_SetTextRenderMode", object, INVISIBLE);
  });
}

/** The pixels to a point that the largest picture on a page has, if there is one. */
export function resolutionOf(library: Pdfium, page: number): number | undefined {
  let largest = 0;
  let resolution: number | undefined;
  visitObjects(library, page, (object, type, scale) => {
    const area = type === OBJECT.image ? scale * areaOf(library, object) : 0;
    if (area <= largest) return;
    largest = area;
    resolution = library.withBlock(8, (size) => {
      library.call("ImageObj_GetImagePixelSize", object, size, size + 4);
      const { view } = library;
      return Math.sqrt(view.getUint32(size, true) * view.getUint32(size + 4, true) / area);
    });
  });
  return resolution;
}

/** `scale` is what the forms around an object do to its area. */
type Visit = (object: number, type: number, scale: number) => void;

function visitObjects(library: Pdfium, page: number, visit: Visit): void {
  const typeOf = library.exported("PageObj_GetType");
  function enter(object: number, scale: number, depth: number): void {
    const type = typeOf(object);
    if (type !== OBJECT.form) return visit(object, type, scale);
    if (depth === MAX_FORM_DEPTH) return;
    const inner = scale * areaOf(library, object);
    for (let index = library.call("FormObj_CountObjects", object) - 1; index >= 0; index--) {
      enter(library.call("FormObj_GetObject", object, index), inner, depth + 1);
    }
  }
  const objectAt = library.exported("Page_GetObject");
  for (let index = library.call("Page_CountObjects", page) - 1; index >= 0; index--) {
    enter(objectAt(page, index), 1, 0);
  }
}

/** What an object's matrix makes of a unit square, which is where a picture is drawn. */
function areaOf(library: Pdfium, object: number): number {
  return library.withBlock(24, (matrix) => {
    library.call("PageObj_GetMatrix", object, matrix);
    const [a = 0, b = 0, c = 0, d = 0] = new Float32Array(library.heap.buffer, matrix, 4);
    return Math.abs(a * d - b * c);
  });
}
