/** The pictures on a page, which may hold text. */
import type { Word } from "../../layout/page_layout.ts";
import type { Page } from "../../pdfium/page.ts";
import { type Matrix, type PageObject, visitObjects } from "../../pdfium/page_object.ts";
import { findUnmappedFonts } from "./letter_maps.ts";

/** As a share of the page. A logo or a signature is smaller. */
const FIGURE_SHARE = 0.04;
const WHOLE_PAGE = 0.8;
const BANDS = 12;
/** The least that a text layer has. One that is hidden was most likely made by recognition. */
const HIDDEN_LAYER = { bands: 3, characters: 40 };
const VISIBLE_LAYER = { bands: 5, characters: 400 };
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

/** Whether a page with these words also has a picture that is worth reading. */
export function hasFigure(page: Page, words: Word[]): boolean {
  let share = 0;
  const texts: PageObject[] = [];
  visitObjects(page.objects, (object, matrix) => {
    if (object.kind === "image") share += measureArea(matrix) / (page.width * page.height);
    if (object.kind === "text") texts.push(object);
  });
  if (share < WHOLE_PAGE) return share >= FIGURE_SHARE;
  return !isTextLayer(words, page, texts.some((text) => text.isInvisible));
}

/**
 * Whether the words over a scan are what it says. A stamp keeps to a band or two of the page, and a
 * watermark repeats itself.
 */
function isTextLayer(words: Word[], page: Page, isHidden: boolean): boolean {
  const distinct = [...new Map(words.toReversed().map((word) => [word.text, word])).values()];
  const bands = new Set(distinct.map(({ box }) => Math.floor(box.bottom / page.height * BANDS)));
  const characters = distinct.reduce((sum, { text }) => sum + text.length, 0);
  const least = isHidden ? HIDDEN_LAYER : VISIBLE_LAYER;
  return bands.size >= least.bands && characters >= least.characters;
}

/** A page without the text that can be read as it is, as finely as it was scanned, in at most `area` pixels. */
export function drawPrint(page: Page, area: number): ImageData {
  hideReadableText(page);
  return page.draw(choosePrintScale(page, area), { withAnnotations: false });
}

export function hideReadableText(page: Page): void {
  const unmapped = page.withGlyphs(findUnmappedFonts);
  visitObjects(page.objects, (object) => {
    if (object.kind === "text" && !unmapped.has(object.font)) object.makeInvisible();
  });
}

/** Pixels to a point: as many as its scan has, within what recognition needs and `area` allows. */
export function choosePrintScale(page: Page, area: number): number {
  const fullScale = Math.sqrt(area / (page.width * page.height));
  const least = Math.min(MIN_PRINT_SCALE, fullScale / Math.SQRT2);
  return Math.min(Math.max(scannedScale(page), least), fullScale);
}

/** The pixels to a point that the largest picture on a page has, or 0. */
function scannedScale(page: Page): number {
  let largest = 0;
  let resolution = 0;
  visitObjects(page.objects, (object, matrix) => {
    const area = object.kind === "image" ? measureArea(matrix) : 0;
    if (area <= largest) return;
    largest = area;
    resolution = Math.sqrt(object.pixelCount / area);
  });
  return resolution;
}

/** A picture is drawn in what its matrix makes of a unit square. */
function measureArea([a, b, c, d]: Matrix): number {
  return Math.abs(a * d - b * c);
}
