/** Joins pages of PDFs, and pictures, into one PDF. */
import { imageMeta } from "image-meta";
import { ifPossible } from "../base/errors.ts";
import { count } from "../base/words.ts";
import { PdfFile } from "../formats/pdf/pdf_file.ts";
import { pictureKind } from "../formats/signatures.ts";
import type { JobContext } from "../jobs/context.ts";
import { withInput } from "./open.ts";
import { PdfWriter } from "./pdf_writer.ts";
import type { Largest, Pages, Write } from "./recipe.ts";

/** Formats whose pixels have been through a lossy encoder already. */
const PHOTOS = ["JPEG", "HEIC", "AVIF", "WEBP"];
/** A picture can take several times its own size once it is in a PDF's formats. */
const GROWTH = 3;

export async function joinPages(
  inputs: Pages[],
  { pixels }: Largest,
  write: Write,
  job: JobContext,
): Promise<void> {
  using writer = await PdfWriter.start(inputs.reduce((sum, { size }) => sum + size, 0) * GROWTH);
  for (const [index, { location, numbers, turns }] of inputs.entries()) {
    await job.checkpoint(() => `Joined ${index} of ${count(inputs.length, "file")}`);
    const first = writer.pages;
    await withInput(location, job, async ({ input }) => {
      if (pictureKind(input.head)) {
        const bytes = await input.bytes();
        for (const page of numbers) await addPicture(writer, bytes, page, pixels);
      } else {
        using pdf = await PdfFile.open(await input.source(), writer.library);
        writer.addPages(pdf, numbers);
      }
      if (turns > 0) writer.turnFrom(first, turns);
    });
  }
  writer.save(write);
}

async function addPicture(
  writer: PdfWriter,
  bytes: Uint8Array,
  page: number,
  side = Infinity,
): Promise<void> {
  const { decodePicture, encodePicture } = await import("../formats/media/pixels.ts");
  const { JPEG_QUALITY } = await import("./picture.ts");
  const kind = pictureKind(bytes)!;
  const { width = 0, height = 0, orientation } = ifPossible(() => imageMeta(bytes)) ?? {};
  if (kind === "JPEG" && Math.max(width, height) <= side) {
    // It goes in as it is, so only a small decoding shows that it is whole.
    await decodePicture(bytes, { side: 64 });
    return writer.addJpeg(bytes, orientation);
  }
  const image = await decodePicture(bytes, { page, side });
  if (PHOTOS.includes(kind)) writer.addJpeg(await encodePicture(image, "image/jpeg", JPEG_QUALITY));
  else writer.addPixels(image);
}
