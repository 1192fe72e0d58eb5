/** What a preview has to know of a PDF or a picture. */
import { UserError } from "../base/errors.ts";
import type { Input } from "../formats/input.ts";
import { MAX_PAGES } from "../formats/limits.ts";
import { isCutShort } from "../formats/pdf/cut_short.ts";
import type { PdfFile } from "../formats/pdf/pdf_file.ts";
import { corrupt, truncated } from "../formats/problem.ts";
import { isPdf, pictureKind } from "../formats/signatures.ts";
import { extensionOf } from "../text/categories.ts";
import { hasPictureName } from "../text/file_names.ts";

export interface Paged {
  pages: number;
  /** What another PDF will not have of it. */
  losses: string[];
}

export function hasPagedName(name: string): boolean {
  return hasPictureName(name) || extensionOf(name) === "pdf";
}

/** Throws unless it is a PDF or a picture that can be opened. */
export async function inspectPaged(input: Input): Promise<Paged> {
  if (pictureKind(input.head)) return await inspectPicture(input);
  if (isPdf(input.head, extensionOf(input.name))) return await inspectPdf(input);
  if (hasPagedName(input.name)) throw input.size === 0 ? truncated() : corrupt();
  throw new UserError("it is neither a PDF nor a picture. Export it as a PDF from its own program");
}

async function inspectPicture(input: Input): Promise<Paged> {
  if (pictureKind(input.head) !== "TIFF") return { pages: 1, losses: [] };
  const { pageSizes } = await import("../formats/media/pixels.ts");
  return { pages: (await pageSizes(await input.bytes(), MAX_PAGES)).length, losses: [] };
}

async function inspectPdf(input: Input): Promise<Paged> {
  const { PdfFile } = await import("../formats/pdf/pdf_file.ts");
  const source = await input.source();
  using pdf = await PdfFile.open(source);
  const { library, document, form, pages } = pdf;
  // A reader may show the pages that arrived, but a new file would pass them off as the whole.
  if (isCutShort(source) && !library.call("_DocumentHasValidCrossReferenceTable", document)) {
    throw truncated();
  }
  const losses = library.step(() => [
    isSigned(pdf) && "Signed, and the digital signature will not carry over",
    form !== 0 && "A form keeps its values on the page, but can no longer be edited",
    library.call("Doc_GetAttachmentCount", document) > 0 && "Attachments are left out",
    library.call("Bookmark_GetFirstChild", document, 0) !== 0 && "Bookmarks are left out",
  ]);
  return { pages, losses: losses.filter((loss) => loss !== false) };
}

/** A form may have a place for a signature, and nothing in it. */
function isSigned({ library, document }: PdfFile): boolean {
  const places = Math.max(0, library.call("_GetSignatureCount", document));
  return Array.from({ length: places }).some((_, index) => {
    const signature = library.call("_GetSignatureObject", document, index);
    return library.call("SignatureObj_GetContents", signature, 0, 0) > 0;
  });
}
