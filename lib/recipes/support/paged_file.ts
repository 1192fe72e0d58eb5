/** A file that has pages: a PDF, a picture, or something that was printed as a PDF. */
import { UserError } from "../../base/errors.ts";
import type { Origin } from "../../content/locate.ts";
import type { Input } from "../../formats/input.ts";
import type { Format } from "../../formats/registry.ts";
import type { JobContext } from "../../jobs/context.ts";
import { MAX_PAGES } from "../../parsing/limits.ts";
import { corrupt, truncated } from "../../parsing/problem.ts";
import { isPdf, pictureKind } from "../../parsing/signatures.ts";
import { extensionOf } from "../../text/categories.ts";
import { hasPictureName } from "../../text/file_names.ts";
import type { InputLocation } from "./open.ts";

export interface PagedFile {
  location: InputLocation;
  size: number;
  /** How many pages it has. */
  of: number;
}

const WRITTEN = /^(docx?|docm|odt|rtf|pages)$/;

export function hasPagedName(name: string): boolean {
  return hasPictureName(name) || extensionOf(name) === "pdf";
}

/** Nothing unless it is a PDF or a picture. It throws for one that cannot be opened. */
export async function countOwnPages(
  location: Origin,
  input: Input,
  job: JobContext,
): Promise<number | undefined> {
  const kind = pictureKind(input.head);
  if (kind === "TIFF") {
    const { pageSizes } = await import("../../image/pixels.ts");
    return (await pageSizes(await input.bytes(), MAX_PAGES)).length;
  }
  if (kind) return 1;
  if (isPdf(input.head, extensionOf(input.name))) {
    const { openPdf } = await import("./open_pdf.ts");
    return (await openPdf(location, input, job)).pages.length;
  }
  if (hasPagedName(input.name)) throw input.size === 0 ? truncated() : corrupt();
}

/** Only its own program lays a document out faithfully, and a look-alike would spoil it in silence. */
export function noPages(name: string, format?: Format): UserError {
  if (WRITTEN.test(format?.name ?? "") || WRITTEN.test(extensionOf(name))) {
    return new UserError(
      "only a word processor can lay it out faithfully. In Word: File > Save As > PDF. In Pages: " +
        "File > Export To > PDF. In LibreOffice: File > Export As > Export as PDF",
    );
  }
  const query = format?.hasTables ? ", or give sql to print its rows" : "";
  return new UserError(
    "it is neither a PDF nor a picture, and only Markdown, text and mail can be printed to a " +
      `.pdf. Export it as a PDF from its own program${query}`,
  );
}
