import { UserError } from "../base/errors.ts";
import { formatSize } from "../base/words.ts";
import { type Coloured, encodePicture, type Extras, type PictureType } from "./pixels.ts";

/** Under a limit in bytes, a photo gives up some quality before it gives up pixels. */
const TIGHT_QUALITY = 75;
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
    let bytes = await encodePicture(image, type, quality, { ...extras, profile });
    if (bytes.length > maxBytes && type === "image/jpeg") {
      bytes = await encodePicture(image, type, TIGHT_QUALITY, { ...extras, profile });
    }
    if (bytes.length <= maxBytes) return bytes;
    const scale = Math.sqrt(maxBytes / bytes.length) * 0.95;
    side = Math.floor(Math.max(image.width, image.height) * scale);
    if (side < MIN_SIDE) throw new UserError(`it cannot be made to fit ${formatSize(maxBytes)}`);
  }
}
