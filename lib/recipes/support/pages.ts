/** Which pages of which PDFs and pictures go into each output. */
import { UserError } from "../../base/errors.ts";
import type { Product } from "../../changes/plan.ts";
import type { Origin } from "../../content/locate.ts";
import type { Input } from "../../formats/input.ts";
import { pagesIn } from "../../formats/page_range.ts";
import type { JobContext } from "../../jobs/context.ts";
import { MAX_PAGES } from "../../parsing/limits.ts";
import { corrupt, truncated } from "../../parsing/problem.ts";
import { isPdf, pictureKind } from "../../parsing/signatures.ts";
import { below, type CheckedPath, nameOf, parentOf } from "../../sandbox/checked_path.ts";
import { extensionOf } from "../../text/categories.ts";
import { hasPictureName, splitName } from "../../text/file_names.ts";
import type { Draft, Found } from "./draft.ts";
import { withInput } from "./open.ts";

export const NO_TAGS =
  "The place where a photo was taken (GPS), its camera and its owner are removed";

/** Some pages of a PDF or a picture. */
export interface Pages {
  location: Origin;
  size: number;
  /** From 1, in the order wanted. */
  numbers: number[];
  /** Clockwise quarter turns, from 0 to 3. */
  turns: number;
  /** How many pages its file has. */
  of: number;
}

interface Chosen {
  name: string;
  pages: Pages;
}

interface PagedOutput {
  to: CheckedPath;
  inputs: Pages[];
}

/** `holdsMany` tells that one output can have several pages. */
export async function choosePages(
  draft: Draft,
  { holdsMany }: { holdsMany: boolean },
): Promise<PagedOutput[]> {
  const chosen: Chosen[] = [];
  for (const input of draft.request.inputs) {
    const files = await draft.files(input, "PDFs or pictures", hasPagedName);
    await draft.each(files, async (file) => void chosen.push(await choose(file, draft.job)));
  }
  if (!draft.isForEach) return [{ to: draft.request.to, inputs: chosen.map(({ pages }) => pages) }];
  const hasPageField = draft.request.to.relative.includes("{page}");
  return chosen.flatMap(({ name, pages }) => {
    if (!hasPageField && (holdsMany || pages.numbers.length === 1)) {
      return [{ to: draft.destination(name), inputs: [pages] }];
    }
    return pages.numbers.map((number) => {
      // Padded, so that the names sort in the order of the pages.
      const page = String(number).padStart(String(pages.of).length, "0");
      const filled = draft.destination(name, page);
      const [stem, ending] = splitName(nameOf(filled));
      const to = hasPageField ? filled : below(parentOf(filled), `${stem}-${page}${ending}`);
      return { to, inputs: [{ ...pages, numbers: [number] }] };
    });
  });
}

export function countPages(inputs: Pages[]): number {
  return inputs.reduce((sum, { numbers }) => sum + numbers.length, 0);
}

export function listParts(inputs: Pages[]): Product["parts"] {
  return inputs.map(({ location: { file, inner }, numbers, turns, of }) => {
    const noun = numbers.length === 1 ? "page" : "pages";
    const pages = of === 1 ? "" : `, ${noun} ${describeRange(numbers)}`;
    return { file, inner, how: `${pages}${turns ? `, turned ${turns * 90}°` : ""}` };
  });
}

/** `1-3, 7`. */
function describeRange(numbers: number[]): string {
  const firsts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const lasts = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  return firsts.map((first, at) => first === lasts[at] ? first : `${first}-${lasts[at]}`).join(
    ", ",
  );
}

function hasPagedName(name: string): boolean {
  return hasPictureName(name) || extensionOf(name) === "pdf";
}

function choose({ input, entry }: Found, job: JobContext): Promise<Chosen> {
  const { location, name, size } = entry;
  return withInput(location, job, async (at) => {
    const of = await countOwnPages(location, at.input, job);
    const numbers = pagesIn(input.pages ?? "1-", of);
    const turns = ((input.rotate ?? 0) / 90 % 4 + 4) % 4;
    return { name, pages: { location, size, numbers, turns, of } };
  });
}

/** Throws unless it is a PDF or a picture that can be opened. */
async function countOwnPages(location: Origin, input: Input, job: JobContext): Promise<number> {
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
  throw new UserError("it is neither a PDF nor a picture. Export it as a PDF from its own program");
}
