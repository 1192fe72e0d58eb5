import { printable } from "../../base/words.ts";
import type { Source } from "../../fs/source.ts";
import { bytesOf } from "../limits.ts";
import { corrupt, tooLarge } from "../problem.ts";
import { type PhotoFacts, photoFacts } from "./photo.ts";
import { asPicture, MAX_SIDE, pictureOf } from "./picture.ts";
import type { Picture, Reading } from "./reading.ts";

export const MAX_PIXELS = 120_000_000;
const VIEWABLE = ["image/jpeg", "image/png", "image/gif", "image/webp"];

/** An image's metadata and, if clients can show its kind, the image. */
export function readImage(source: Source, mimeType: string): Reading {
  const photo = photoFacts(source);
  const { width, height, taken, camera } = photo;
  const lines = [
    width && height && `Dimensions: ${width}x${height}`,
    taken && `Taken: ${taken.replace(":", "-").replace(":", "-")} (EXIF ${taken})`,
    camera && `Camera: ${printable(camera)}`,
    !VIEWABLE.includes(mimeType) &&
    "This kind of image cannot be shown; JPEG, PNG, GIF and WebP can.",
  ];
  const draw = (maxBytes: number): Promise<Picture> => shown(source, mimeType, photo, maxBytes);
  return {
    facts: ["Image", mimeType],
    text: lines.filter(Boolean).join("\n"),
    figures: VIEWABLE.includes(mimeType) ? [{ at: 0, label: "", draw }] : [],
  };
}

async function shown(
  source: Source,
  type: string,
  { width = 0, height = 0, isUpright }: PhotoFacts,
  maxBytes: number,
): Promise<Picture> {
  if (width * height > MAX_PIXELS) throw tooLarge(`${MAX_PIXELS / 1e6} megapixels`);
  const bytes = bytesOf(source) as Uint8Array<ArrayBuffer>;
  // Decoded even when it is sent as it is: a client may fail the whole chat on a broken image.
  const image = await createImageBitmap(new Blob([bytes], { type })).catch(() => {
    throw corrupt();
  });
  if (isUpright && bytes.length <= maxBytes && Math.max(image.width, image.height) <= MAX_SIDE) {
    image.close();
    return asPicture(bytes, type);
  }
  return await pictureOf(image, maxBytes, type === "image/jpeg" ? type : "image/png");
}
