/** One PDF out of pages of PDFs, and pictures. */
import { UserError } from "../base/errors.ts";
import { count, formatSize, quote } from "../base/words.ts";
import type { Order } from "../changes/plan.ts";
import type { Output } from "../changes/producer.ts";
import type { Origin } from "../content/locate.ts";
import type { Input } from "../formats/input.ts";
import type { JobContext } from "../jobs/context.ts";
import { MAX_PAGES } from "../parsing/limits.ts";
import { pictureKind } from "../parsing/signatures.ts";
import { nameOf } from "../sandbox/checked_path.ts";
import { Assembly } from "../writers/pdf/assembly.ts";
import { describeExcerpt, type Description } from "../writers/pdf/describe.ts";
import { Excerpt } from "../writers/pdf/excerpt.ts";
import { readBack } from "../writers/pdf/read_back.ts";
import { withinLimits } from "../writers/pdf/source_pdf.ts";
import { findHalves } from "../writers/pdf/spreads.ts";
import { eachFile, type Recipe } from "./recipe.ts";
import type { Draft } from "./support/draft.ts";
import { pathTo, withInput } from "./support/open.ts";
import { MAX_JOINED_BYTES, openPdf } from "./support/open_pdf.ts";
import { choosePages, countPages, listParts, NO_TAGS, type Pages } from "./support/pages.ts";
import { gatherParts, type Part } from "./support/pdf_parts.ts";

const TITLES_SHOWN = 8;
const TITLE_CHARS = 60;
const AS_PICTURES =
  "A page that is cropped from one drawing with a page that is left out becomes a picture";

interface PdfOrder extends Order {
  inputs: Pages[];
  /** The most pixels that a picture's longer side may have. */
  side?: number;
}

interface Joining {
  assembly: Assembly;
  side?: number;
  /** Its pages are all from one file. */
  isAlone: boolean;
  job: JobContext;
}

export async function describe(draft: Draft): Promise<void> {
  for (const { to, inputs } of await choosePages(draft, { holdsMany: true })) {
    const size = inputs.reduce((sum, one) => sum + one.size, 0);
    if (countPages(inputs) > MAX_PAGES || size > MAX_JOINED_BYTES) {
      const limit = `${MAX_PAGES} pages or ${formatSize(MAX_JOINED_BYTES)}`;
      throw new UserError(`Cannot make ${quote(nameOf(to))}: it is over the limit of ${limit}.`);
    }
    const parts = gatherParts(inputs);
    for (const { location, numbers } of parts) {
      await draft.job.checkpoint();
      await withInput(location, draft.job, async ({ input }) => {
        if (pictureKind(input.head)) return draft.mention(NO_TAGS);
        const pdf = await openPdf(location, input, draft.job);
        const halves = withinLimits(() => findHalves(pdf, numbers));
        if (halves.length > 0) draft.lose(AS_PICTURES, quote(pathTo(location)));
        const copied = numbers.filter((number) => !halves.includes(number));
        const excerpt = new Excerpt(pdf, copied, parts.length === 1);
        noteExtras(withinLimits(() => describeExcerpt(excerpt)), location, draft);
      });
    }
    const order: PdfOrder = { recipe: "pdf", inputs, side: draft.request.largest.pixels };
    const detail = count(countPages(inputs), "page");
    draft.make(to, { order, sources: inputs, detail, parts: listParts(inputs) });
  }
}

/** Has the preview say what goes along with a file's pages, and what cannot. */
function noteExtras(description: Description, location: Origin, draft: Draft): void {
  const { attachments, bookmarks, warnings } = description;
  const file = quote(pathTo(location));
  for (const warning of warnings) draft.lose(warning, file);
  for (const name of attachments) {
    draft.mention("Attachments that go along", `${quote(name)} of ${file}`);
  }
  if (bookmarks.count === 0) return;
  const titles = bookmarks.topTitles.slice(0, TITLES_SHOWN)
    .map((title) => quote(title.slice(0, TITLE_CHARS).toWellFormed()));
  if (bookmarks.count > titles.length) titles.push(`${count(bookmarks.count, "bookmark")} in all`);
  draft.mention("Bookmarks that go along", `${file} (${titles.join(", ")})`);
}

export const produce: Recipe<PdfOrder>["produce"] = eachFile(async (order, write, job) => {
  const parts = gatherParts(order.inputs);
  const assembly = new Assembly(countPages(order.inputs), write);
  for (const [index, part] of parts.entries()) {
    await job.checkpoint(() => `Joined ${index} of ${count(parts.length, "file")}`);
    const joining = { assembly, side: order.side, isAlone: parts.length === 1, job };
    await withInput(part.location, job, ({ input }) => {
      return pictureKind(input.head)
        ? addPictures(part, input, joining)
        : addPages(part, input, joining);
    });
  }
  assembly.end();
});

async function addPictures(
  { numbers, placings }: Part,
  input: Input,
  { assembly, side, job }: Joining,
): Promise<void> {
  const { makePicturePage } = await import("../writers/pdf/picture_page.ts");
  const bytes = await input.bytes();
  for (const [at, page] of numbers.entries()) {
    await job.checkpoint();
    assembly.addPage(await makePicturePage(bytes, { page, side }, assembly.writer), placings[at]!);
  }
}

async function addPages(
  { location, numbers, placings }: Part,
  input: Input,
  { assembly, isAlone, job }: Joining,
): Promise<void> {
  const pdf = await openPdf(location, input, job);
  const halves = withinLimits(() => findHalves(pdf, numbers));
  for (const number of halves) {
    await job.checkpoint();
    const { drawAsPage } = await import("../writers/pdf/picture_page.ts");
    const page = await drawAsPage(input, number, assembly.writer);
    assembly.addPage(page, placings[numbers.indexOf(number)]!);
  }
  const isCopied = (_: unknown, at: number): boolean => !halves.includes(numbers[at]!);
  if (halves.length === numbers.length) return;
  const excerpt = new Excerpt(pdf, numbers.filter(isCopied), isAlone);
  withinLimits(() => assembly.addExcerpt(excerpt, placings.filter(isCopied), input.name));
}

export function verify({ order, path }: Output<PdfOrder>, job: JobContext): Promise<void> {
  return readBack(path, countPages(order.inputs), job);
}
