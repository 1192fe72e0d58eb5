import { FilterType, MagickGeometry, MagickReadSettings } from "@imagemagick/magick-wasm";
import { corrupt } from "../parsing/problem.ts";
import { describeJpeg } from "./jpeg.ts";
import { withImage } from "./magick.ts";

/** A JPEG decodes at any number of eighths of its size, for far less than it costs to resize it. */
const EIGHTHS = 8;

/** The number of eighths that is near to a scale, and seldom below it. A smaller scale stays. */
export function roundToEighths(scale: number): number {
  return scale < 2 / EIGHTHS ? scale : Math.min(1, Math.ceil(scale * EIGHTHS - 0.25) / EIGHTHS);
}

/** Its pixels stay as they lie and in their own colours, and its tags go. */
export function reduceJpeg(jpeg: Uint8Array, scale: number, quality: number): Promise<Uint8Array> {
  const stored = describeJpeg(jpeg);
  if (!stored) throw corrupt();
  const [width = 1, height = 1] = [stored.width, stored.height].map((side) =>
    Math.max(1, Math.floor(side * scale + 0.01))
  );
  return withImage((image) => {
    const settings = new MagickReadSettings({ format: "JPEG" });
    if (scale < 1) settings.setDefine("jpeg:size", `${width}x${height}`);
    image.read(jpeg, settings);
    const isEighths = Number.isInteger(scale * EIGHTHS);
    if (!isEighths) image.resize(new MagickGeometry(`${width}x${height}!`), FilterType.Triangle);
    image.strip();
    image.quality = quality;
    image.settings.setDefine("jpeg:sampling-factor", stored.channels === 1 ? "1x1" : "2x2");
    return image.write("JPEG", (bytes) => bytes.slice());
  });
}
