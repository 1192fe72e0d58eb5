/** What a stamp shows: a text or a picture, in several sizes. */
import { cutOutInk } from "../../../image/cut_out.ts";
import { decodePicture, JPEG_QUALITY } from "../../../image/pixels.ts";
import type { Box } from "../../../layout/box.ts";
import { DESCENT } from "../../../layout/page_layout.ts";
import { spellNumbers } from "../drawing/geometry.ts";
import type { Surface } from "../drawing/surface.ts";
import type { Typeface } from "../drawing/typeface.ts";
import { asPicture, compress, packChannels } from "../pixels/embed.ts";
import type { Size } from "../pixels/pictures.ts";

const PICTURE_PIXELS = 1200;
/** In points: the room that a signature usually gets. */
const USUAL = { width: 140, height: 60 };
const PICTURE_SCALES = [1, 0.8, 0.62, 0.48, 0.36];
const TEXT_SCALES = [1, 0.85, 0.7];
const LINE_HEIGHT = 1.2;

export interface Artwork extends Size {
  /** Of a text, the height of its first line. */
  firstLine?: number;
  /** The commands that draw it in a box of its size. */
  draw(page: Surface, box: Box): string;
}

/** The largest first. A `width` that was asked for is the only one. */
export async function listPictures(file: Uint8Array, width?: number): Promise<Artwork[]> {
  const image = cutOutInk(await decodePicture(file, { side: PICTURE_PIXELS }));
  const isOpaque = image.data.every((value, at) => at % 4 !== 3 || value === 255);
  const picture = asPicture(await compress(image, isOpaque ? JPEG_QUALITY : undefined));
  if (!isOpaque) picture.set({ SMask: asPicture(packChannels(image, [3])) });
  const usual = Math.min(USUAL.width, USUAL.height * image.width / image.height);
  return (width ? [width] : PICTURE_SCALES.map((scale) => usual * scale)).map((width) => {
    const height = width * image.height / image.width;
    const draw: Artwork["draw"] = (page, { left, bottom }) =>
      `${spellNumbers(width, 0, 0, -height, left, bottom)} cm ${page.use("XObject", picture)} Do`;
    return { width, height, draw };
  });
}

/** The largest first. It wraps at `room`. */
export function listTexts(
  text: string,
  largest: number,
  room: number,
  typeface: Typeface,
): Artwork[] {
  typeface.requireLetters(text);
  return TEXT_SCALES.map((scale) => {
    const size = largest * scale;
    const lines = typeface.wrap(text, size, room);
    const draw: Artwork["draw"] = (page, { left: x, top }) => {
      const name = page.use("Font", typeface.resource);
      return lines.map((line, at) => {
        return typeface.show(line, {
          name,
          size,
          x,
          baseline: top + size * (1 - DESCENT + at * LINE_HEIGHT),
        });
      }).join("\n");
    };
    const width = Math.max(...lines.map((line) => typeface.measure(line, size)));
    return { width, height: size * (1 + (lines.length - 1) * LINE_HEIGHT), firstLine: size, draw };
  });
}
