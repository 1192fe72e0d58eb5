import { printable } from "../../base/words.ts";
import type { Source } from "../../fs/source.ts";
import type { Input } from "../input.ts";
import { corrupt, tooLarge } from "../problem.ts";
import { type PhotoFacts, photoFacts } from "./photo.ts";
import { asPicture, MAX_SIDE, type Picture, pictureOf } from "./picture.ts";

export const MAX_PIXELS = 120_000_000;
const VIEWABLE = ["image/jpeg", "image/png", "image/gif", "image/webp"];

/** An image's metadata and, if clients can show its kind, the image. */
export function describeImage(
  input: Input,
  source: Source,
  mimeType: string,
): { text: string; draw?(maxBytes: number): Promise<Picture> } {
  const photo = photoFacts(source);
  const { width, height, taken, camera } = photo;
  const lines = [
    width && height && `Dimensions: ${width}x${height}`,
    taken && `Taken: ${taken.replace(":", "-").replace(":", "-")} (EXIF ${taken})`,
    camera && `Camera: ${printable(camera)}`,
    !VIEWABLE.includes(mimeType) &&
    "This kind of image cannot be shown; JPEG, PNG, GIF and WebP can.",
  ];
  const draw = (maxBytes: number): Promise<Picture> => shown(input, mimeType, photo, maxBytes);
  return {
    text: lines.filter(Boolean).join("\n"),
    draw: VIEWABLE.includes(mimeType) ? draw : undefined,
  };
}

async function shown(
  input: Input,
  type: string,
  { width = 0, height = 0, isUpright }: PhotoFacts,
  maxBytes: number,
): Promise<Picture> {
  if (width * height > MAX_PIXELS) throw tooLarge(`${MAX_PIXELS / 1e6} megapixels`);
  const bytes = await input.bytes() as Uint8Array<ArrayBuffer>;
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
