import { UserError } from "../base/errors.ts";
import { formatSize } from "../base/words.ts";
import { type Coloured, encodePicture, type Extras, type PictureType } from "./pixels.ts";

/** Under a limit in bytes, a photo gives up some quality before it gives up pixels. */
const TIGHT_QUALITY = 75;
/** What a photo usually needs at a finer quality. */
const FINE_BYTES_A_PIXEL = 0.2;
/** A finer quality cannot fit once the tight one takes this share of the limit. */
const FINE_ROOM = 0.8;
const MIN_SIDE = 16;

export interface Fit extends Extras {
  type: PictureType;
  quality: number;
  maxBytes: number;
  /** The longer side to try first. */
  side?: number;
}

/** Encodes a picture, which is drawn again and smaller until it fits. */
export async function shrinkToFit(
  draw: (side?: number) => Promise<Coloured>,
  { type, quality, maxBytes, side, ...extras }: Fit,
): Promise<Uint8Array> {
  while (true) {
    const { image, profile } = await draw(side);
    const encode = (quality: number): Promise<Uint8Array> =>
      encodePicture(image, type, quality, { ...extras, profile });
    const pixels = image.width * image.height;
    const bytes = await (type === "image/jpeg"
      ? encodeBest(encode, quality, maxBytes, pixels)
      : encode(quality));
    if (bytes.length <= maxBytes) {
      return bytes;
    }
    const scale = Math.sqrt(maxBytes / bytes.length) * 0.95;
    side = Math.floor(Math.max(image.width, image.height) * scale);
    if (side < MIN_SIDE) {
      throw new UserError(`it cannot be made to fit ${formatSize(maxBytes)}`);
    }
  }
}

/** The finer quality if it fits, or else the tight one. The likelier is tried first. */
async function encodeBest(
  encode: (quality: number) => Promise<Uint8Array>,
  quality: number,
  maxBytes: number,
  pixels: number,
): Promise<Uint8Array> {
  const tight = maxBytes < pixels * FINE_BYTES_A_PIXEL ? await encode(TIGHT_QUALITY) : undefined;
  if (tight && tight.length > maxBytes * FINE_ROOM) return tight;
  const fine = await encode(quality);
  return fine.length <= maxBytes ? fine : tight ?? await encode(TIGHT_QUALITY);
}
