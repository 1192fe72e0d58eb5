/** The pictures of a PDF that can be made smaller, and how finely each is shown. */
import { ifPossible } from "../../../base/errors.ts";
import type { Interruptible } from "../../../fs/source.ts";
import { describeJpeg } from "../../../image/jpeg.ts";
import type { Matrix } from "../../../pdfium/page_object.ts";
import type { Surface } from "../drawing/surface.ts";
import { walkSurface } from "../drawing/walk.ts";
import type { EditablePdf } from "../editable.ts";
import { decodeStream } from "../objects/streams.ts";
import { Dictionary } from "../objects/values.ts";
import { asPicture } from "../pixels/embed.ts";
import type { PdfTeam } from "../pixels/jobs.ts";
import { listMasks, measurePicture, showAlone } from "../pixels/pictures.ts";
import { listObjects } from "../reachable.ts";
import { withinLimits } from "../source_pdf.ts";

const MIN_BYTES = 4000;
/** In square inches. */
const A4 = 96.7;
const A6 = A4 / 4;
/** A program that knows no better gives a photo 72 or 96 pixels an inch, and so a huge page. */
const SCREEN_DPI = 100;
const MAX_DRAWN_AREA = 30_000_000;
const PLAIN_SPACES = ["/DeviceGray", "/DeviceRGB", "/ICCBased", "/CalGray", "/CalRGB"];

export interface Candidate {
  picture: Dictionary;
  /** As it was, since the picture itself takes each new content. */
  original: Dictionary;
  /** Where it is shown largest. */
  dpi: number;
  isMask: boolean;
}

export async function listCandidates(pdf: EditablePdf, work: Interruptible): Promise<Candidate[]> {
  const dpis = new Map<Dictionary, number>();
  for (const page of pdf.pages.filter(({ resources }) => resources.has("XObject"))) {
    await work.checkpoint();
    const onPicture = (drawn: Dictionary, matrix: Matrix): void => {
      for (const one of [drawn, ...listMasks(drawn).map(([, mask]) => mask)]) {
        const picture = pdf.choose(one)!;
        dpis.set(
          picture,
          Math.min(dpis.get(picture) ?? Infinity, measureDpi(picture, matrix, page)),
        );
      }
    };
    withinLimits(() => ifPossible(() => walkSurface(page, { onPicture })));
  }
  return withinLimits(() => listObjects(pdf)).flatMap(({ object: picture, key }) => {
    if (!(picture instanceof Dictionary) || !canShrink(picture)) return [];
    // One that a note or a pattern draws is taken to fill a sheet.
    const dpi = dpis.get(picture) ?? Math.sqrt(countPixels(picture) / A4);
    return [{ picture, original: picture.with({}), dpi, isMask: key === "SMask" }];
  });
}

export function countPixels(picture: Dictionary): number {
  const { width, height } = measurePicture(picture);
  return width * height;
}

/** Black and white is smaller as it is, and a colour that stands for see-through must stay exact. */
function canShrink(picture: Dictionary): boolean {
  const isPicture = picture.name("Subtype") === "/Image" && picture.streamSize >= MIN_BYTES;
  const isExact = picture.number("BitsPerComponent") === 1 || picture.get("ImageMask") === true ||
    Array.isArray(picture.get("Mask")) || Boolean(picture.number("SMaskInData")) ||
    picture.has("Matte") || picture.dictionary("SMask")?.has("Matte");
  return isPicture && !isExact;
}

/** The scan of a card has small print, and is looked at larger than it is. */
function measureDpi(picture: Dictionary, [a, b, c, d]: Matrix, page: Surface): number {
  const { width, height } = page.frame();
  const inches = Math.abs(a * d - b * c) / 72 ** 2;
  const dpi = Math.sqrt(countPixels(picture) / inches);
  const fillsPage = inches > width * height / 72 ** 2 / 2;
  if (!fillsPage) return dpi;
  const meant = dpi < SCREEN_DPI && inches > A4 ? A4 : Math.max(inches, A6);
  return Math.sqrt(countPixels(picture) / meant);
}

/** The picture as a JPEG at a fraction of its size. */
export async function reduce(
  { original, isMask }: Candidate,
  scale: number,
  quality: number,
  team: PdfTeam,
): Promise<Dictionary> {
  const jpeg = findPlainJpeg(original);
  const fits = Math.sqrt(MAX_DRAWN_AREA / countPixels(original));
  const pixels = jpeg
    ? await team.run("reducePhoto", { jpeg, scale, quality })
    : await team.run("drawAsPixels", {
      file: showAlone(original, measurePicture(original)),
      scale: Math.min(scale, fits),
      quality,
    });
  const reduced = asPicture(pixels);
  // PDFium has applied the colour space, and a JPEG that was only reduced is still in its own.
  const keepsColours = jpeg && !isMask && pixels.channels === describeJpeg(jpeg)!.channels;
  const kept = ["SMask", "Mask", "OC", "StructParent", ...keepsColours ? ["ColorSpace"] : []];
  return reduced.set(Object.fromEntries(kept.map((key) => [key, original.entries.get(key)])));
}

/** Its bytes, if they alone say how it looks. */
function findPlainJpeg(picture: Dictionary): Uint8Array | undefined {
  const place = picture.list("Filter").indexOf("/DCTDecode");
  const isPlain = PLAIN_SPACES.includes(String(picture.list("ColorSpace")[0])) &&
    picture.numbers("Decode").every((edge, at) => edge === at % 2) &&
    !picture.dictionaries("DecodeParms").some((settings) => settings.has("ColorTransform"));
  const jpeg = place >= 0 && isPlain ? ifPossible(() => decodeStream(picture, place)) : undefined;
  const facts = jpeg && describeJpeg(jpeg);
  return facts?.isUsual && facts.channels !== 4 ? jpeg : undefined;
}
