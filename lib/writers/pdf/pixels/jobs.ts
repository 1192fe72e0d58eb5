/** The heavy steps of changing a PDF. Each takes one page or picture, so any thread can do it. */
import { choosePrintScale, hideReadableText } from "../../../formats/pdf/pictures.ts";
import { reduceJpeg } from "../../../image/reduce_jpeg.ts";
import { release } from "../../../base/memory.ts";
import type { JobContext } from "../../../jobs/context.ts";
import type { Team } from "../../../jobs/team.ts";
import type { Word } from "../../../layout/page_layout.ts";
import { printPage } from "../../../layout/reading_order.ts";
import type { Gray } from "../../../ocr/gray.ts";
import { MAX_SCAN_MS } from "../../../parsing/limits.ts";
import { corrupt } from "../../../parsing/problem.ts";
import { PdfFile } from "../../../pdfium/file.ts";
import type { Page } from "../../../pdfium/page.ts";
import { multiply } from "../../../pdfium/page_object.ts";
import { growBox, makeFrame, mapBox } from "../drawing/geometry.ts";
import { compress, fromJpeg, packBits, type Pixels } from "./embed.ts";

const MAX_AREA = 12_600_000;

export type PdfTeam = Team<{
  recognisePage: typeof recognisePage;
  drawAsPixels: typeof drawAsPixels;
  reducePhoto: typeof reducePhoto;
}>;

/** The words that are seen on a page. */
export interface Sight {
  /** In the page's frame after `turns` more turns, which put it upright. */
  words: Word[];
  turns: number;
  /** As in a `PageLayout`. */
  slope: number;
  /** Some of its writing could not be read. */
  hasMissed: boolean;
  /** What is written at right angles to those, as up a margin. */
  sideways?: Pick<Sight, "words" | "turns" | "slope">;
}

/** Job: recognises the only page of a PDF, with or without the text that it has as text. With
 * it, nothing that can be read is left out. */
export async function recognisePage(
  { file, withText }: { file: Uint8Array; withText: boolean },
  job: JobContext,
): Promise<Sight> {
  const { recognise } = await import("../../../ocr/recognise.ts");
  const { image, longSide } = await withOnlyPage(file, (page) => {
    if (!withText) hideReadableText(page);
    return {
      image: page.drawInGray(choosePrintScale(page, MAX_AREA), { withAnnotations: withText }),
      longSide: Math.max(page.width, page.height),
    };
  });
  // Left to the collector, one page's pixels would still be there while the next is drawn.
  using _ = { [Symbol.dispose]: () => release(image.data) };
  const { text, layout, turns, missed } = await recognise(image, job, longSide);
  const sight = {
    words: layout.words,
    turns,
    slope: layout.slope,
    hasMissed: missed !== undefined,
  };
  if (!withText || text === printPage(layout, () => layout.rules)) return sight;
  // Recognition gives no place for sideways words, unless they are all that there is.
  erase(image, sight, Math.max(image.width, image.height) / longSide);
  const rest = await recognise(image, job, longSide);
  return {
    ...sight,
    sideways: { words: rest.layout.words, turns: rest.turns, slope: rest.layout.slope },
  };
}

/** `scale` is pixels to a point. */
function erase({ width, height, data }: Gray, { words, turns }: Sight, scale: number): void {
  const upright = multiply(
    [scale, 0, 0, scale, 0, 0],
    makeFrame([0, 0, width, height], turns).matrix,
  );
  const toPixels = multiply(upright, [1, 0, 0, -1, 0, height]);
  // A sideways letter may have been read as a short word.
  for (const { box } of words.filter(({ text }) => text.length > 2)) {
    const { left, top, right, bottom } = mapBox(toPixels, growBox(box, 1));
    const [from, to] = [Math.max(0, Math.floor(left)), Math.min(width, Math.ceil(right))];
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(height, bottom); y++) {
      data.fill(255, y * width + from, y * width + to);
    }
  }
}

export interface DrawingOrder {
  file: Uint8Array;
  /** Pixels to a point. By default it is as fine as the page's own pictures, and fit to print. */
  scale?: number;
  /** Of a JPEG. Without it nothing is lost. */
  quality?: number;
  isBilevel?: boolean;
}

/** Job: the only page of a PDF as a picture. */
export async function drawAsPixels(
  { file, scale, quality, isBilevel }: DrawingOrder,
): Promise<Pixels> {
  const image = await withOnlyPage(
    file,
    (page) => page.draw(scale ?? choosePrintScale(page, MAX_AREA)),
  );
  return isBilevel ? packBits(image) : await compress(image, quality);
}

/** Job: a JPEG at about a fraction of its size. */
export async function reducePhoto(
  { jpeg, scale, quality }: { jpeg: Uint8Array; scale: number; quality: number },
): Promise<Pixels> {
  return fromJpeg(await reduceJpeg(jpeg, scale, quality));
}

export async function withOnlyPage<T>(file: Uint8Array, use: (page: Page) => T): Promise<T> {
  using pdf = await PdfFile.open(file);
  if (pdf.pages !== 1) throw corrupt();
  const result = pdf.withPage(1, use, MAX_SCAN_MS);
  if (result === undefined) throw corrupt();
  return result;
}
