/** The pictures on a page, which may hold text. */
import type { Page } from "./pdfium/page.ts";
import type { PageObject } from "./pdfium/page_object.ts";

/** As a share of the page. A logo or a signature is smaller. */
export const FIGURE_SHARE = 0.04;
const WHOLE_PAGE = 0.8;
const MAX_FORM_DEPTH = 8;
/** A page that is a picture, and has hidden text or this much of any, has been through recognition already. */
const RECOGNISED_CHARS = 600;
/** More shapes than a blank page with a rule or a frame has: letters drawn as outlines. */
const DRAWING_OBJECTS = 30;
/** Pixels to a point, for 190 dpi: letters drawn as outlines need that much. */
const MIN_PRINT_SCALE = 190 / 72;

/** Whether a page with next to no text is a scan or a drawing. */
export function isPicture(page: Page, hasText: boolean): boolean {
  if (!hasText && page.objects.length > DRAWING_OBJECTS) return true;
  let covered = 0;
  for (const object of page.objects) {
    if (object.kind !== "image" && (hasText || object.kind !== "form")) continue;
    const { left, bottom, right, top } = object.bounds;
    covered += (right - left) * (top - bottom);
  }
  return covered > (hasText ? page.width * page.height / 2 : 0);
}

/** Whether a page with `characters` of text also has a picture that is worth reading. */
export function hasFigure(page: Page, characters: number): boolean {
  let share = 0;
  const texts: PageObject[] = [];
  visitObjects(page.objects, (object, scale) => {
    if (object.kind === "image") share += scale * object.unitArea / (page.width * page.height);
    if (object.kind === "text") texts.push(object);
  });
  if (share < WHOLE_PAGE) return share >= FIGURE_SHARE;
  return characters < RECOGNISED_CHARS && !texts.some((text) => text.isInvisible);
}

/** A page without its own text, as finely as it was scanned, in at most `area` pixels. */
export function drawPrint(page: Page, area: number): ImageData {
  const fullScale = Math.sqrt(area / (page.width * page.height));
  const least = Math.min(MIN_PRINT_SCALE, fullScale / Math.SQRT2);
  const scale = Math.min(Math.max(scannedScale(page), least), fullScale);
  visitObjects(page.objects, (object) => {
    if (object.kind === "text") object.makeInvisible();
  });
  return page.draw(scale, { withAnnotations: false });
}

/** The pixels to a point that the largest picture on a page has, or 0. */
function scannedScale(page: Page): number {
  let largest = 0;
  let resolution = 0;
  visitObjects(page.objects, (object, scale) => {
    const area = object.kind === "image" ? scale * object.unitArea : 0;
    if (area <= largest) return;
    largest = area;
    resolution = Math.sqrt(object.pixelCount / area);
  });
  return resolution;
}

/** `scale` is what the forms around an object do to its area. */
type Visit = (object: PageObject, scale: number) => void;

function visitObjects(objects: PageObject[], visit: Visit, scale = 1, depth = 0): void {
  for (const object of objects) {
    if (object.kind !== "form") visit(object, scale);
    else if (depth < MAX_FORM_DEPTH) {
      visitObjects(object.children, visit, scale * object.unitArea, depth + 1);
    }
  }
}
