import { Buffer } from "node:buffer";
import { seeded } from "../../scripts/support/random.ts";

/** A picture of noise, which no encoder can make small. */
export async function noise(width: number, height: number, type: string) {
  const random = seeded(1);
  const pixels = new Uint8ClampedArray(width * height * 4).map((_, index) =>
    index % 4 === 3 ? 255 : random() * 256
  );
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("bitmaprenderer").transferFromImageBitmap(
    await createImageBitmap(new ImageData(pixels, width, height)),
  );
  return await (await canvas.convertToBlob({ type })).bytes();
}

/** A JPEG with a capture date and an orientation in its EXIF. */
export async function photo(taken: string, { width = 8, height = 4, orientation = 1 } = {}) {
  const jpeg = await noise(width, height, "image/jpeg");
  const shorts = (...values: number[]) => Buffer.from(new Uint16Array(values).buffer);
  const exif = Buffer.concat([
    Buffer.from("Exif\0\0II"),
    shorts(42, 8, 0),
    shorts(2, 0x112, 3, 1, 0, orientation, 0, 0x8769, 4, 1, 0, 38, 0, 0, 0),
    shorts(1, 0x9003, 2, 20, 0, 56, 0, 0, 0),
    Buffer.from(`${taken}\0`),
  ]);
  return Buffer.concat([
    jpeg.subarray(0, 2),
    Buffer.from([0xff, 0xe1, 0, exif.length + 2]),
    exif,
    jpeg.subarray(2),
  ]);
}

export async function sizeOf({ data, mimeType }) {
  const { width, height } = await createImageBitmap(
    new Blob([Buffer.from(data, "base64")], { type: mimeType }),
  );
  return [width, height];
}
