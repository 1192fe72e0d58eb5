/** A page that is one picture, in the picture's own shape. */
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import type { Input } from "../../formats/input.ts";
import { photoFacts } from "../../formats/media/photo.ts";
import { memorySource } from "../../fs/source.ts";
import { countChannels } from "../../image/colour_profile.ts";
import { describeJpeg, type JpegFacts, withoutTags } from "../../image/jpeg.ts";
import {
  type Coloured,
  decodeInColour,
  decodePicture,
  encodePicture,
  JPEG_QUALITY,
  pageSizes,
} from "../../image/pixels.ts";
import { pictureKind } from "../../parsing/signatures.ts";
import { PdfFile } from "../../pdfium/file.ts";
import { Dictionary, type Entries, type Value } from "./objects/values.ts";
import type { ObjectWriter } from "./objects/writer.ts";

/** Formats whose pixels have been through a lossy encoder already. */
const PHOTOS = ["JPEG", "HEIC", "AVIF", "WEBP"];
/** A picture's page is as long as an A4 sheet. */
const PAGE_POINTS = 842;
/** 300 dpi on such a sheet. */
const DRAWN_PIXELS = 3508;
/** A usual phone's photo. More pixels show no more of a page. */
const SCANNED_AREA = 12_600_000;
const SPACES: Record<number, string> = { 1: "/DeviceGray", 3: "/DeviceRGB", 4: "/DeviceCMYK" };
/** By EXIF orientation, the matrix that sets a stored picture upright in a unit square. */
const UPRIGHT: Record<number, number[]> = {
  1: [1, 0, 0, 1, 0, 0],
  2: [-1, 0, 0, 1, 1, 0],
  3: [-1, 0, 0, -1, 1, 1],
  4: [1, 0, 0, -1, 0, 1],
  5: [0, -1, -1, 0, 1, 1],
  6: [0, -1, 1, 0, 0, 1],
  7: [0, 1, 1, 0, 0, 0],
  8: [0, 1, -1, 0, 1, 0],
};

/** A picture in a form that a PDF can hold. */
interface Embedded {
  width: number;
  height: number;
  channels: number;
  profile?: Uint8Array;
  bytes: Uint8Array;
  /** How the bytes are to be decoded. */
  coding: Entries;
  orientation?: number;
  /** How many times taller than wide a pixel is. */
  stretch?: number;
}

/** A page of a PDF as a picture, which holds only what can be seen. */
export async function drawAsPage(
  input: Input,
  number: number,
  writer: ObjectWriter,
): Promise<Dictionary> {
  using pdf = await PdfFile.open(await input.source(), input.keyring);
  const picture = await encodePicture(pdf.draw(number, DRAWN_PIXELS), "image/jpeg", JPEG_QUALITY);
  return await makePicturePage(picture, { page: 1 }, writer);
}

/** `side` is the most pixels that its longer side may have. `asScan` flattens a photo of a paper. */
export async function makePicturePage(
  file: Uint8Array,
  { page, side = Infinity, asScan }: { page: number; side?: number; asScan?: boolean },
  writer: ObjectWriter,
): Promise<Dictionary> {
  const picture = await (asScan ? embedAsScan : embed)(file, page, side);
  const { width, height, bytes, coding, orientation = 1, stretch = 1 } = picture;
  const image = Dictionary.of({
    Type: "/XObject",
    Subtype: "/Image",
    Width: width,
    Height: height,
    BitsPerComponent: 8,
    ColorSpace: addColourSpace(picture, writer),
    ...coding,
  }, bytes);
  const matrix = UPRIGHT[orientation] ?? UPRIGHT[1]!;
  const sides = matrix[0] === 0 ? [height * stretch, width] : [width, height * stretch];
  const points = sides.map((one) => Number((one * PAGE_POINTS / Math.max(...sides)).toFixed(3)));
  const placed = matrix.map((factor, at) => factor * points[at % 2]!);
  return Dictionary.of({
    MediaBox: [0, 0, ...points],
    Resources: Dictionary.of({ XObject: Dictionary.of({ Picture: writer.add(image) }) }),
    Contents: writer.add(Dictionary.of({}, Buffer.from(`${placed.join(" ")} cm /Picture Do`))),
  });
}

async function embed(file: Uint8Array, page: number, side: number): Promise<Embedded> {
  const kind = pictureKind(file)!;
  const jpeg = kind === "JPEG" ? describeJpeg(file) : undefined;
  if (jpeg?.isUsual && Math.max(jpeg.width, jpeg.height) <= side) {
    // It is not compressed again, so only a small decoding shows that it is whole.
    await decodePicture(file, { side: 64 });
    const { orientation } = photoFacts(memorySource("", file));
    const { stretch } = (await pageSizes(file, 1))[0]!;
    return { ...embedJpeg(file, jpeg), orientation, stretch };
  }
  const picture = await decodeInColour(file, { page, side });
  if (!PHOTOS.includes(kind)) return embedPixels(picture);
  const { image, profile } = picture;
  const encoded = await encodePicture(image, "image/jpeg", JPEG_QUALITY, { profile });
  return embedJpeg(encoded, describeJpeg(encoded)!);
}

async function embedAsScan(file: Uint8Array, page: number, side: number): Promise<Embedded> {
  const { flattenPhoto } = await import("../../image/flatten_photo.ts");
  const photo = await decodePicture(file, { page, side, area: SCANNED_AREA });
  const encoded = await encodePicture(flattenPhoto(photo), "image/jpeg");
  return embedJpeg(encoded, describeJpeg(encoded)!);
}

function embedJpeg(file: Uint8Array, facts: JpegFacts): Embedded {
  const Decode = facts.isInverted ? [1, 0, 1, 0, 1, 0, 1, 0] : undefined;
  return { ...facts, bytes: withoutTags(file), coding: { Filter: "/DCTDecode", Decode } };
}

/** Without loss, on white. */
function embedPixels({ image: { width, height, data }, profile }: Coloured): Embedded {
  const pixels = new Uint8Array(width * height * 3);
  for (let from = 0, to = 0; from < data.length; from += 4, to += 3) {
    const opacity = data[from + 3]! / 255;
    for (let channel = 0; channel < 3; channel++) {
      pixels[to + channel] = 255.5 - (255 - data[from + channel]!) * opacity;
    }
  }
  const coding = { Filter: "/FlateDecode" };
  return { width, height, channels: 3, profile, bytes: deflateSync(pixels), coding };
}

/** A viewer takes no notice of a profile that is inside the JPEG. */
function addColourSpace({ channels, profile }: Embedded, writer: ObjectWriter): Value {
  if (!profile || countChannels(profile) !== channels) return SPACES[channels]!;
  const about = { N: channels, Alternate: SPACES[channels], Filter: "/FlateDecode" };
  return ["/ICCBased", writer.add(Dictionary.of(about, deflateSync(profile)))];
}
