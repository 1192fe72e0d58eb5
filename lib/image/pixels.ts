/** Between a picture's bytes and its pixels, for JPEG, PNG, WebP, GIF, BMP, TIFF, HEIC and AVIF. */
import {
  AlphaAction,
  ColorProfile,
  ColorSpace,
  ColorType,
  FilterType,
  type IMagickImage,
  MagickColors,
  MagickGeometry,
  MagickReadSettings,
} from "@imagemagick/magick-wasm";
import { MAX_PIXELS } from "../parsing/limits.ts";
import { corrupt, tooLarge, truncated } from "../parsing/problem.ts";
import { pictureKind } from "../parsing/signatures.ts";
import { countChannels, makeProfile, type RgbSpace } from "./colour_profile.ts";
import { exifWithDate } from "./exif_date.ts";
import { mapFrames, withImage } from "./magick.ts";
import { findThumbnail } from "./thumbnail.ts";

export interface Decoding {
  /** A larger picture is scaled down until its longer side is this long. */
  side?: number;
  /** Or until it has this many pixels, which leaves a long receipt legible. */
  area?: number;
  /** Of a TIFF, from 1. */
  page?: number;
}

/** A picture and, unless they are sRGB's, the ICC profile that says what its colours are. */
export interface Coloured {
  image: ImageData;
  profile?: Uint8Array;
}

export type PictureType = "image/jpeg" | "image/png";

export interface PageSize {
  width: number;
  height: number;
  /** How many times taller than wide a pixel is. A fax has half as many rows to the inch as columns. */
  stretch: number;
}

/** For a picture that someone will keep. */
export const JPEG_QUALITY = 90;
/** Beyond this, the two resolutions are a mistake. */
const MAX_STRETCH = 4.5;
/** HEIC and AVIF may name their primaries by a number, in place of a profile. */
const NUMBERED_SPACES: Record<string, RgbSpace> = { 9: "Rec. 2020", 12: "Display P3" };

/** Any picture, upright, as red, green and blue. It throws a `DocumentProblem` if it is damaged. */
export function decodePicture(bytes: Uint8Array, decoding: Decoding = {}): Promise<ImageData> {
  return decodeWith(bytes, decoding, copyPixels);
}

/** For a copy. An RGB profile is handed on, since applying it would take as long as all the rest. */
export function decodeInColour(bytes: Uint8Array, decoding: Decoding): Promise<Coloured> {
  return decodeWith(bytes, decoding, (image) => {
    const profile = findProfile(image);
    const channels = profile && countChannels(profile);
    const ownChannels = isGray(image) ? 1 : image.colorSpace === ColorSpace.CMYK ? 4 : 3;
    if (channels !== ownChannels) return { image: copyPixels(image) };
    if (channels === 3) return { image: copyPixels(image), profile };
    image.transformColorSpace(new ColorProfile(makeProfile("sRGB")));
    return { image: copyPixels(image) };
  });
}

function findProfile(image: IMagickImage): Uint8Array | undefined {
  const [primaries = ""] = image.getAttribute("heic:cicp")?.split("/") ?? [];
  const space = NUMBERED_SPACES[primaries];
  // The library lends its own memory, which goes with the image.
  return image.getProfile("icc")?.data.slice() ?? (space && makeProfile(space));
}

async function decodeWith<T>(
  bytes: Uint8Array,
  decoding: Decoding,
  finish: (image: IMagickImage) => T,
): Promise<T> {
  const { side = Infinity, area = Infinity, page = 1 } = decoding;
  const stored = (await pageSizes(bytes, page))[page - 1];
  if (!stored?.width || !stored.height) throw corrupt();
  const width = Math.round(stored.width * Math.max(1, 1 / stored.stretch));
  const height = Math.round(stored.height * Math.max(1, stored.stretch));
  if (width * height > MAX_PIXELS) throw tooLarge(`${MAX_PIXELS / 1e6} megapixels`);
  const scale = Math.min(1, side / Math.max(width, height), Math.sqrt(area / (width * height)));
  const scaled = (length: number): number => Math.min(side, Math.ceil(length * scale));
  const size = [scaled(width), scaled(height)] as const;
  return await withImage((image) => {
    const settings = settingsFor(bytes, page - 1, 1);
    // A JPEG is then decoded at a fraction of its size.
    if (scale < 1) settings.setDefine("jpeg:size", size.join("x"));
    let endsEarly = false;
    image.onWarning = ({ error }) =>
      void (endsEarly ||= /premature end of JPEG/i.test(error.message));
    image.read(bytes, settings);
    // Some cameras leave the mark of the end off a photo that is whole.
    if (endsEarly && isLastRowMadeUp(image)) throw truncated();
    resize(image, ...size);
    image.autoOrient();
    return finish(image);
  });
}

/** The library's own conversion to RGBA takes ten times as long. */
function copyPixels(image: IMagickImage): ImageData {
  if (!isGray(image)) image.colorSpace = ColorSpace.sRGB;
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
  const thumbnail = findThumbnail(bytes);
  return thumbnail && await decodePicture(thumbnail).catch(() => undefined);
}

/** The sizes of a TIFF's first pages, or of any other picture, as they are stored. */
export function pageSizes(
  bytes: Uint8Array,
  pages: number,
): Promise<PageSize[]> {
  const settings = (): MagickReadSettings => settingsFor(bytes, 0, pages);
  return mapFrames(bytes, settings, ({ width, height, density }) => {
    const ratio = density.x / density.y;
    const isMeant = ratio < MAX_STRETCH && ratio > 1 / MAX_STRETCH && Math.abs(ratio - 1) > 0.01;
    return { width, height, stretch: isMeant ? ratio : 1 };
  });
}

/** `taken` is a capture date, as EXIF writes it, and `turns` are clockwise quarters. */
export type Extras = { taken?: string; profile?: Uint8Array; turns?: number };

/** A JPEG has white for what was transparent. `quality` is out of 100, and only a JPEG's. */
export function encodePicture(
  { width, height, data }: ImageData,
  type: PictureType,
  quality = 85,
  { taken, profile, turns }: Extras = {},
): Promise<Uint8Array> {
  return withImage((image) => {
    const raw = new MagickReadSettings({ format: "RGBA", width, height, depth: 8 });
    image.read(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), raw);
    if (turns) image.rotate(turns * 90);
    if (taken) image.setProfile("exif", exifWithDate(taken));
    if (profile) {
      image.setProfile(new ColorProfile(profile));
      // A grey picture would be stored with one channel, which an RGB profile does not fit.
      image.settings.colorType = ColorType.TrueColor;
      image.settings.setDefine("png:color-type", image.isOpaque ? "2" : "6");
    }
    if (type === "image/png") return image.write("PNG", (bytes) => bytes.slice());
    image.backgroundColor = MagickColors.White;
    // Blending takes longer than the encoding.
    if (!image.isOpaque) image.alpha(AlphaAction.Remove);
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
