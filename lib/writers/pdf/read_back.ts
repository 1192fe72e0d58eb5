/** Reads a new PDF back. */
import { UserError } from "../../base/errors.ts";
import { count, quote } from "../../base/words.ts";
import { OpenFile } from "../../fs/open_file.ts";
import type { Interruptible, Source } from "../../fs/source.ts";
import { Keyring } from "../../jobs/keyring.ts";
import { PdfFile } from "../../pdfium/file.ts";
import { withoutPhotoTags } from "./photo_tags.ts";
import { type Observer, ResourceTracer } from "./resources.ts";
import { SourcePdf, withinLimits } from "./source_pdf.ts";

const PAGES_AT_ONCE = 200;

const CHECKS: Observer = {
  onResources(_, __, [unused]) {
    if (unused) throw new UserError(`it holds ${quote(unused)}, which none of its pages uses`);
  },
  onPicture(picture) {
    const hasTags = picture.has("Metadata") || withoutPhotoTags(picture) !== picture;
    if (hasTags) throw new UserError("a picture in it still has tags, which may give a place");
  },
};

/** `password` is the one that it must be locked with. */
export async function readBack(
  path: string,
  { pages, password }: { pages: number; password?: string },
  work: Interruptible,
): Promise<void> {
  using source = new OpenFile(path, "");
  const keyring = new Keyring(password ? [password] : []);
  await requirePages(source, pages, keyring);
  if (password && !keyring.isUsed) throw new UserError("it is not locked");
  const pdf = await SourcePdf.open(source, keyring);
  const tracer = new ResourceTracer(CHECKS, true);
  for (let start = 0; start < pages; start += PAGES_AT_ONCE) {
    await work.checkpoint();
    withinLimits(() => {
      for (const { complete } of pdf.pages.slice(start, start + PAGES_AT_ONCE)) {
        tracer.tracePage(complete, complete.dictionaries("Annots"));
      }
    });
  }
}

/** PDFium had no part in writing the file, so it is a second opinion. */
async function requirePages(source: Source, pages: number, keyring: Keyring): Promise<void> {
  using pdf = await PdfFile.open(source, keyring);
  if (pdf.wasRepaired) throw new UserError("its index of objects is damaged");
  if (pdf.pages === pages) return;
  throw new UserError(`it has ${count(pdf.pages, "page")} instead of ${pages}`);
}
