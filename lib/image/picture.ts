import { Buffer } from "node:buffer";
import type { Coloured, PictureType } from "./pixels.ts";

/** An image for a reply. `data` is in base64. */
export interface Picture {
  data: string;
  mimeType: string;
}

/** Models scale anything longer than this down themselves. */
export const MAX_SIDE = 1568;
const QUALITY = 80;

export function asPicture(bytes: Uint8Array, mimeType: string): Picture {
  return { data: Buffer.from(bytes).toString("base64"), mimeType };
}

/** An image of at most `maxBytes`. PNG keeps transparency; JPEG is far smaller. */
export async function drawPicture(
  draw: (side: number) => ImageData | Promise<ImageData>,
  maxBytes: number,
  type: PictureType = "image/jpeg",
): Promise<Picture> {
  const { shrinkToFit } = await import("./fit.ts");
  const drawAt = async (side = MAX_SIDE): Promise<Coloured> => ({ image: await draw(side) });
  return asPicture(await shrinkToFit(drawAt, { type, quality: QUALITY, maxBytes }), type);
}
