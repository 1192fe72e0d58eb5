import { Buffer } from "node:buffer";

/** An image for a reply. `data` is in base64. */
export interface Picture {
  data: string;
  mimeType: string;
}

/** Models scale anything longer than this down themselves. */
export const MAX_SIDE = 1568;

export function asPicture(bytes: Uint8Array, mimeType: string): Picture {
  return { data: Buffer.from(bytes).toString("base64"), mimeType };
}

/** Encodes an image in at most `maxBytes`. PNG keeps transparency; JPEG is far smaller. */
export async function pictureOf(
  image: ImageBitmap,
  maxBytes: number,
  type: "image/jpeg" | "image/png" = "image/jpeg",
): Promise<Picture> {
  try {
    for (let scale = Math.min(1, MAX_SIDE / Math.max(image.width, image.height));;) {
      const bytes = await encode(image, scale, type);
      if (bytes.length <= maxBytes) return asPicture(bytes, type);
      scale *= Math.sqrt(maxBytes / bytes.length) * 0.95;
    }
  } finally {
    image.close();
  }
}

async function encode(image: ImageBitmap, scale: number, type: string): Promise<Uint8Array> {
  const [resizeWidth, resizeHeight] = [
    Math.ceil(image.width * scale),
    Math.ceil(image.height * scale),
  ];
  const scaled = await createImageBitmap(image, {
    resizeWidth,
    resizeHeight,
    resizeQuality: "medium",
  });
  const canvas = new OffscreenCanvas(resizeWidth, resizeHeight);
  (canvas.getContext("bitmaprenderer") as ImageBitmapRenderingContext).transferFromImageBitmap(
    scaled,
  );
  return await (await canvas.convertToBlob({ type, quality: 0.8 })).bytes();
}
