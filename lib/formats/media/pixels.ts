/** Between a picture's bytes and its pixels, for JPEG, PNG, WebP, GIF, BMP, TIFF, HEIC and AVIF. */
import {
  AlphaAction,
  ColorSpace,
  FilterType,
  type IMagickImage,
  MagickColors,
  MagickGeometry,
  MagickReadSettings,
} from "@imagemagick/magick-wasm";
import { MAX_PIXELS } from "../limits.ts";
import { corrupt, tooLarge, truncated } from "../problem.ts";
import { pictureKind } from "../signatures.ts";
import { exifWithDate } from "./exif_date.ts";
import { mapFrames, withImage } from "./magick.ts";
import { thumbnailOf } from "./thumbnail.ts";

export interface Decoding {
  /** A larger picture is scaled down until its longer side is this long. */
  side?: number;
  /** Or until it has this many pixels, which leaves a long receipt legible. */
  area?: number;
  /** Of a TIFF, from 1. */
  page?: number;
}

/** Any picture, upright and in sRGB's channels. It throws a `DocumentProblem` if it is damaged. */
export async function decodePicture(
  bytes: Uint8Array,
  decoding: Decoding = {},
): Promise<ImageData> {
  const { side = Infinity, area = Infinity, page = 1 } = decoding;
  const { width, height } = (await pageSizes(bytes, page))[page - 1] ?? {};
  if (!width || !height) throw corrupt();
  if (width * height > MAX_PIXELS) throw tooLarge(`${MAX_PIXELS / 1e6} megapixels`);
  const scale = Math.min(1, side / Math.max(width, height), Math.sqrt(area / (width * height)));
  return await withImage((image) => {
    const settings = settingsFor(bytes, page - 1, 1);
    if (scale < 1) {
      // A JPEG is then decoded at a fraction of its size.
      settings.setDefine("jpeg:size", `${Math.ceil(width * scale)}x${Math.ceil(height * scale)}`);
    }
    let endsEarly = false;
    image.onWarning = ({ error }) =>
      void (endsEarly ||= /premature end of JPEG/i.test(error.message));
    image.read(bytes, settings);
    // Some cameras leave the mark of the end off a photo that is whole.
    if (endsEarly && isLastRowMadeUp(image)) throw truncated();
    // A fax has half as many rows to the inch as columns.
    const stretch = Math.round(image.density.x / image.density.y) === 2 ? 2 : 1;
    resize(image, Math.ceil(width * scale), Math.ceil(height * scale * stretch));
    image.autoOrient();
    if (!isGray(image)) image.colorSpace = ColorSpace.sRGB;
    return pixelsOf(image);
  });
}

/** The library's own conversion to RGBA takes ten times as long. */
function pixelsOf(image: IMagickImage): ImageData {
  const { width, height, channelCount, hasAlpha } = image;
  const rgba = new Uint8ClampedArray(width * height * 4);
  image.getPixels((pixels) => {
    const stored = pixels.getArea(0, 0, width, height);
    const [green, blue, alpha] = isGray(image) ? [0, 0, 1] : [1, 2, 3];
    for (let from = 0, to = 0; to < rgba.length; from += channelCount, to += 4) {
      rgba[to] = stored[from]!;
      rgba[to + 1] = stored[from + green]!;
      rgba[to + 2] = stored[from + blue]!;
      rgba[to + 3] = hasAlpha ? stored[from + alpha]! : 255;
    }
  });
  return new ImageData(rgba, width, height);
}

function isGray({ colorSpace }: IMagickImage): boolean {
  return colorSpace === ColorSpace.Gray || colorSpace === ColorSpace.LinearGray;
}

/** The JPEG decoder makes up in mid grey whatever is missing. */
function isLastRowMadeUp(image: IMagickImage): boolean {
  return image.getPixels((pixels) =>
    pixels.getArea(0, image.height - 1, image.width, 1).every((value) => value === 128)
  );
}

/** The small copy that a camera stores in a JPEG or a HEIC, as it lies. */
export async function storedThumbnail(bytes: Uint8Array): Promise<ImageData | undefined> {
  const thumbnail = thumbnailOf(bytes);
  return thumbnail && await decodePicture(thumbnail).catch(() => undefined);
}

/** The sizes of a TIFF's first pages, or of any other picture, as they are stored. */
export function pageSizes(
  bytes: Uint8Array,
  pages: number,
): Promise<{ width: number; height: number }[]> {
  const settings = (): MagickReadSettings => settingsFor(bytes, 0, pages);
  return mapFrames(bytes, settings, ({ width, height }) => ({ width, height }));
}

/**
 * A JPEG has white for what was transparent. `quality` is out of 100, and only a JPEG's. `taken` is
 * a capture date, as EXIF writes it.
 */
export function encodePicture(
  { width, height, data }: ImageData,
  type: "image/jpeg" | "image/png",
  quality = 85,
  taken?: string,
): Promise<Uint8Array> {
  return withImage((image) => {
    const raw = new MagickReadSettings({ format: "RGBA", width, height, depth: 8 });
    image.read(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), raw);
    if (taken) image.setProfile("exif", exifWithDate(taken));
    if (type === "image/png") return image.write("PNG", (bytes) => bytes.slice());
    image.backgroundColor = MagickColors.White;
    image.alpha(AlphaAction.Remove);
    image.quality = quality;
    return image.write("JPEG", (bytes) => bytes.slice());
  });
}

function settingsFor(
  bytes: Uint8Array,
  frameIndex: number,
  frameCount: number,
): MagickReadSettings {
  const format = pictureKind(bytes);
  if (!format) throw corrupt();
  return new MagickReadSettings({ format, frameIndex, frameCount });
}

function resize(image: IMagickImage, width: number, height: number): void {
  if (image.width === width && image.height === height) return;
  const size = new MagickGeometry(width, height);
  size.ignoreAspectRatio = true;
  image.resize(size, width < image.width / 2 ? FilterType.Box : FilterType.Triangle);
}
