/** One page of a PDF or a picture, large enough to read. */
import { asPicture, MAX_SIDE } from "../image/picture.ts";
import { decodePicture, pageSizes } from "../image/pixels.ts";
import { memorySource, type Source } from "../fs/source.ts";
import type { Keyring } from "../jobs/keyring.ts";
import { pictureKind } from "../parsing/signatures.ts";
import { PdfFile } from "../pdfium/file.ts";
import { shrinkToFit } from "../image/fit.ts";

const HEAD_BYTES = 64;
const QUALITY = 80;
/** Clients refuse a larger picture. */
const MAX_BYTES = 500_000;

export interface PageRequest {
  page: number;
  /** Clockwise quarters. */
  turns?: number;
  keyring?: Keyring;
}

/** A JPEG, in base64. */
export async function drawPage(
  file: Source,
  { page, turns, keyring }: PageRequest,
): Promise<string> {
  const isPicture = pictureKind(file.read(0, HEAD_BYTES));
  using pdf = isPicture ? undefined : await PdfFile.open(file, keyring);
  const jpeg = await shrinkToFit(async (side = MAX_SIDE) => {
    return {
      image: pdf?.draw(page, side) ??
        await decodePicture(file.read(0, file.size).slice(), { page, side }),
    };
  }, { type: "image/jpeg", quality: QUALITY, maxBytes: MAX_BYTES, turns });
  return asPicture(jpeg, "image/jpeg").data;
}

/** Job: the same, of a file that is in memory. */
export function drawPageInMemory(
  { bytes, page }: { bytes: Uint8Array; page: number },
): Promise<string> {
  return drawPage(memorySource("", bytes), { page });
}

/** In points for a PDF, and in pixels for a picture. */
export async function measurePages(
  bytes: Uint8Array,
): Promise<{ width: number; height: number }[]> {
  if (pictureKind(bytes)) return await pageSizes(bytes, 1);
  using pdf = await PdfFile.open(bytes);
  return Array.from({ length: pdf.pages }, (_, index) => pdf.measure(index + 1));
}
