import { printable } from "../../base/words.ts";
import type { Source } from "../../fs/source.ts";
import { asPicture, drawPicture, MAX_SIDE, type Picture } from "../../image/picture.ts";
import { MAX_PIXELS } from "../../parsing/limits.ts";
import { tooLarge } from "../../parsing/problem.ts";
import { isStill } from "../../parsing/signatures.ts";
import type { Input } from "../input.ts";
import { isAnimated } from "./animation.ts";
import { type PhotoFacts, photoFacts } from "./photo.ts";
import type { Position } from "./position.ts";

const VIEWABLE = ["image/jpeg", "image/png", "image/gif", "image/webp"];

/** An image's metadata and, if its kind can be decoded, the image. */
export function describeImage(
  input: Input,
  source: Source,
  mimeType: string,
): { text: string; position?: Position; draw?(maxBytes: number): Promise<Picture> } {
  const photo = photoFacts(source);
  const { width, height, taken, camera, position } = photo;
  const canShow = isStill(input.head, "");
  const lines = [
    width && height && `Dimensions: ${width}x${height}`,
    taken && `Taken: ${taken.replace(":", "-").replace(":", "-")} (EXIF ${taken})`,
    camera && `Camera: ${printable(camera)}`,
    isAnimated(input.head) && "It is animated, and only its first frame is shown and read.",
    !canShow && "This kind of image cannot be shown; JPEG, PNG, GIF, WebP, HEIC and TIFF can.",
  ];
  const draw = (maxBytes: number): Promise<Picture> => shown(input, mimeType, photo, maxBytes);
  return {
    text: lines.filter(Boolean).join("\n"),
    position,
    draw: canShow ? draw : undefined,
  };
}

async function shown(
  input: Input,
  type: string,
  { width = 0, height = 0, isUpright }: PhotoFacts,
  maxBytes: number,
): Promise<Picture> {
  if (width * height > MAX_PIXELS) throw tooLarge(`${MAX_PIXELS / 1e6} megapixels`);
  const { decodePicture } = await import("../../image/pixels.ts");
  const bytes = await input.bytes();
  // Decoded even when it is sent as it is: a client may fail the whole chat on a broken image.
  const pixels = await decodePicture(bytes, { side: MAX_SIDE });
  const fits = bytes.length <= maxBytes && Math.max(width, height) <= MAX_SIDE;
  if (VIEWABLE.includes(type) && isUpright && fits) return asPicture(bytes, type);
  const isPhoto = /jpeg|hei[cf]|avif/.test(type);
  const draw = async (side: number): Promise<ImageData> =>
    side === MAX_SIDE ? pixels : await decodePicture(bytes, { side });
  return await drawPicture(draw, maxBytes, isPhoto ? "image/jpeg" : "image/png");
}
