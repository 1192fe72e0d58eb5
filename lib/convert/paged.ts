/** What a preview has to know of a PDF or a picture. */
import { UserError } from "../base/errors.ts";
import type { Input } from "../formats/input.ts";
import { MAX_PAGES } from "../formats/limits.ts";
import { corrupt, truncated } from "../formats/problem.ts";
import { isPdf, pictureKind } from "../formats/signatures.ts";
import type { JobContext } from "../jobs/context.ts";
import { extensionOf } from "../text/categories.ts";
import { hasPictureName } from "../text/file_names.ts";
import type { Origin } from "../content/locate.ts";

export interface Paged {
  pages: number;
  isPicture: boolean;
}

export function hasPagedName(name: string): boolean {
  return hasPictureName(name) || extensionOf(name) === "pdf";
}

/** Throws unless it is a PDF or a picture that can be opened. `input` is what is at the location. */
export async function inspectPaged(
  location: Origin,
  input: Input,
  job: JobContext,
): Promise<Paged> {
  if (pictureKind(input.head)) return { pages: await countFrames(input), isPicture: true };
  if (isPdf(input.head, extensionOf(input.name))) {
    const { openPdf } = await import("./pdf/open.ts");
    const { pages } = await openPdf(location, input, job);
    return { pages: pages.length, isPicture: false };
  }
  if (hasPagedName(input.name)) throw input.size === 0 ? truncated() : corrupt();
  throw new UserError("it is neither a PDF nor a picture. Export it as a PDF from its own program");
}

async function countFrames(input: Input): Promise<number> {
  if (pictureKind(input.head) !== "TIFF") return 1;
  const { pageSizes } = await import("../formats/media/pixels.ts");
  return (await pageSizes(await input.bytes(), MAX_PAGES)).length;
}
