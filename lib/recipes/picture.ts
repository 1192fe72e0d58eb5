/** A picture, or a page of a PDF, as a JPEG or a PNG. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Order } from "../changes/plan.ts";
import type { Output } from "../changes/producer.ts";
import type { Input } from "../formats/input.ts";
import { photoFacts } from "../formats/media/photo.ts";
import { withFile } from "../fs/open_file.ts";
import { shrinkToFit } from "../image/fit.ts";
import { type Coloured, decodeInColour, JPEG_QUALITY, type PictureType } from "../image/pixels.ts";
import type { JobContext } from "../jobs/context.ts";
import { pictureKind } from "../parsing/signatures.ts";
import { nameOf } from "../sandbox/checked_path.ts";
import { extensionOf } from "../text/categories.ts";
import { eachFile, type Recipe } from "./recipe.ts";
import type { Largest } from "./request.ts";
import type { Draft } from "./support/draft.ts";
import { withInput } from "./support/open.ts";
import { choosePages, countPages, listParts, NO_TAGS, type Pages } from "./support/pages.ts";

/** The longer side of an A4 page at 200 dpi. */
const PAGE_PIXELS = 2339;
const MAX_PAGE_PIXELS = 6000;

export interface PictureOrder extends Order {
  source: Pages;
  type: PictureType;
  largest: Largest;
}

export async function describe(draft: Draft): Promise<void> {
  const { largest } = draft.request;
  const ending = extensionOf(nameOf(draft.request.to));
  const type = ending === "png" ? "image/png" : "image/jpeg";
  draft.mention(NO_TAGS);
  for (const { to, inputs } of await choosePages(draft, { holdsMany: false })) {
    if (countPages(inputs) > 1) {
      throw new UserError(
        `Cannot make ${quote(nameOf(to))}: a picture holds one page, and there are ${
          countPages(inputs)
        }. ` +
          `Choose one with pages, or make many with a pattern such as "${ending}/{name}.${ending}".`,
      );
    }
    const order: PictureOrder = { recipe: "picture", source: inputs[0]!, type, largest };
    draft.make(to, { order, sources: inputs, parts: listParts(inputs) });
  }
}

export const produce: Recipe<PictureOrder>["produce"] = eachFile(async (order, write, job) => {
  write(await makePicture(order, job));
});

export function verify({ order, path }: Output<PictureOrder>): Promise<void> {
  const { pixels = Infinity, bytes = Infinity } = order.largest;
  return withFile(path, "", (file) => {
    const { width, height, position, camera } = photoFacts(file);
    if (!width || !height) throw new UserError("it is not a picture");
    if (position || camera) throw new UserError("it still tells where or with what it was taken");
    if (Math.max(width, height) > pixels || file.size > bytes) {
      throw new UserError("it is larger than max_size");
    }
  });
}

export function makePicture(
  { source, type, largest }: PictureOrder,
  job: JobContext,
): Promise<Uint8Array> {
  const { location, numbers: [page = 1], turns } = source;
  const { pixels, bytes: maxBytes = Infinity } = largest;
  return withInput(location, job, async ({ input }) => {
    // The date lets the copy be sorted with the original. Other tags may tell where someone lives.
    const taken = pictureKind(input.head) ? photoFacts(await input.source()).taken : undefined;
    return await shrinkToFit(async (side) => {
      await job.checkpoint(() => `Converting ${input.name}`);
      return await draw(input, page, side);
    }, { type, quality: JPEG_QUALITY, maxBytes, side: pixels, taken, turns });
  });
}

async function draw(input: Input, page: number, side?: number): Promise<Coloured> {
  if (pictureKind(input.head)) return await decodeInColour(await input.bytes(), { page, side });
  const { PdfFile } = await import("../pdfium/file.ts");
  using pdf = await PdfFile.open(await input.source(), input.keyring);
  const pixels = Math.min(side ?? PAGE_PIXELS, MAX_PAGE_PIXELS);
  return { image: pdf.draw(page, pixels) };
}
