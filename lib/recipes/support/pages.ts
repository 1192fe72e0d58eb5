/** Which pages of which files go into each output. */
import type { Product } from "../../changes/plan.ts";
import { pagesIn } from "../../formats/page_range.ts";
import { detectFormat } from "../../formats/registry.ts";
import { below, type CheckedPath, nameOf, parentOf } from "../../sandbox/checked_path.ts";
import { extensionOf } from "../../text/categories.ts";
import { hasTableName, splitName } from "../../text/file_names.ts";
import type { ConvertInput } from "../request.ts";
import type { Draft, Found } from "./draft.ts";
import { naming, withInput } from "./open.ts";
import { countOwnPages, hasPagedName, noPages, type PagedFile } from "./paged_file.ts";

export const NO_TAGS =
  "The place where a photo was taken (GPS), its camera and its owner are removed";

/** Some pages of a file. */
export interface Pages extends PagedFile {
  /** From 1, in the order wanted. */
  numbers: number[];
  /** Clockwise quarter turns, from 0 to 3. */
  turns: number;
}

/** What is taken of one input file, and all that it has. */
interface Chosen {
  name: string;
  inputs: Pages[];
  paged: PagedFile[];
}

interface PagedOutput {
  to: CheckedPath;
  inputs: Pages[];
}

/** `holdsMany` tells that an output is a PDF, which has several pages and takes printed ones. */
export async function choosePages(
  draft: Draft,
  { holdsMany }: { holdsMany: boolean },
): Promise<PagedOutput[]> {
  const chosen: Chosen[] = [];
  for (const input of draft.request.inputs) {
    chosen.push(...await chooseFrom(input, draft, holdsMany));
  }
  if (!draft.isForEach) {
    return [{
      to: draft.request.to,
      inputs: chosen.flatMap(({ inputs }) => inputs),
    }];
  }
  const hasPageField = draft.request.to.relative.includes("{page}");
  return chosen.flatMap(({ name, inputs, paged }) => {
    if (!hasPageField && (holdsMany || countPages(inputs) === 1)) {
      return [{ to: draft.destination(name), inputs }];
    }
    const sumPages = (files: PagedFile[]): number => files.reduce((sum, { of }) => sum + of, 0);
    return inputs.flatMap((pages) =>
      pages.numbers.map((number) => {
        const earlier = paged.slice(
          0,
          paged.findIndex(({ location }) => location === pages.location),
        );
        // Padded, so that the names sort in the order of the pages.
        const page = String(sumPages(earlier) + number).padStart(
          String(sumPages(paged)).length,
          "0",
        );
        const filled = draft.destination(name, page);
        const [stem, ending] = splitName(nameOf(filled));
        const to = hasPageField ? filled : below(parentOf(filled), `${stem}-${page}${ending}`);
        return { to, inputs: [{ ...pages, numbers: [number] }] };
      })
    );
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
export function describeRange(numbers: number[]): string {
  const firsts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const lasts = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  return firsts.map((first, at) => first === lasts[at] ? first : `${first}-${lasts[at]}`).join(
    ", ",
  );
}

/** A folder gives only its PDFs and pictures, and a glob that names another ending gives that. */
async function chooseFrom(input: ConvertInput, draft: Draft, mayPrint: boolean): Promise<Chosen[]> {
  const asked = mayPrint && input.glob ? extensionOf(input.path) : "";
  const suits = (name: string): boolean =>
    (input.sql ? Boolean(input.records) || hasTableName(name) : hasPagedName(name)) ||
    (asked !== "" && extensionOf(name) === asked);
  const files = await draft.files(input, input.sql ? "tables" : "PDFs or pictures", suits);
  const chosen: Chosen[] = [];
  const isJoined = input.sql && !draft.isForEach;
  await draft.each(isJoined ? files.slice(0, 1) : files, async (file) => {
    const paged = input.sql
      ? await (await import("../printing/mod.ts")).printTable(isJoined ? files : [file], draft)
      : await openPaged(file, draft, mayPrint);
    const inputs = await naming(
      file.entry.location,
      () => Promise.resolve(pickPages(paged, input)),
    );
    chosen.push({ name: file.entry.name, inputs, paged });
  });
  return chosen;
}

async function openPaged(file: Found, draft: Draft, mayPrint: boolean): Promise<PagedFile[]> {
  const { location, size } = file.entry;
  const of = await withInput(location, draft.job, async ({ input }) => {
    const own = await countOwnPages(location, input, draft.job);
    if (!own && !mayPrint) throw noPages(input.name, await detectFormat(input));
    return own;
  });
  if (of) return [{ location, size, of }];
  return await (await import("../printing/mod.ts")).printFile(file, draft);
}

/** The pages of a mail's attachments count on from its own. */
function pickPages(
  paged: PagedFile[],
  { pages = "1-", rotate = 0 }: Partial<ConvertInput>,
): Pages[] {
  const all = paged.flatMap((file) =>
    Array.from({ length: file.of }, (_, at) => ({ file, number: at + 1 }))
  );
  const turns = (rotate / 90 % 4 + 4) % 4;
  const inputs: Pages[] = [];
  for (const picked of pagesIn(pages, all.length)) {
    const { file, number } = all[picked - 1]!;
    if (inputs.at(-1)?.location !== file.location) inputs.push({ ...file, numbers: [], turns });
    inputs.at(-1)!.numbers.push(number);
  }
  return inputs;
}
