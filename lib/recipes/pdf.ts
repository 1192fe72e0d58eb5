/** One PDF out of pages of PDFs, and pictures. */
import { UserError } from "../base/errors.ts";
import { count, formatSize, quote } from "../base/words.ts";
import type { Order } from "../changes/plan.ts";
import type { Output } from "../changes/producer.ts";
import type { Origin } from "../content/locate.ts";
import type { Input } from "../formats/input.ts";
import { memorySource } from "../fs/source.ts";
import type { JobContext } from "../jobs/context.ts";
import { MAX_PAGES } from "../parsing/limits.ts";
import { pictureKind } from "../parsing/signatures.ts";
import { nameOf } from "../sandbox/checked_path.ts";
import { Assembly } from "../writers/pdf/assembly.ts";
import { describeExcerpt, type Description } from "../writers/pdf/describe.ts";
import { Excerpt } from "../writers/pdf/excerpt.ts";
import type { Finish } from "../writers/pdf/finish.ts";
import { requireRecognition } from "../writers/pdf/pixels/sight.ts";
import { readBack } from "../writers/pdf/read_back.ts";
import { gatherBytes } from "../writers/pdf/save.ts";
import { withinLimits } from "../writers/pdf/source_pdf.ts";
import { findHalves } from "../writers/pdf/spreads.ts";
import type { Write } from "../writers/write.ts";
import { eachFile, type Recipe } from "./recipe.ts";
import { type Draft, LOCKED } from "./support/draft.ts";
import { pathTo, withInput } from "./support/open.ts";
import { MAX_JOINED_BYTES, openPdf } from "./support/open_pdf.ts";
import { choosePages, countPages, listParts, NO_TAGS, type Pages } from "./support/pages.ts";
import { gatherParts, type Part } from "./support/pdf_parts.ts";

const TITLES_SHOWN = 8;
const TITLE_CHARS = 60;
/** Enough to find a paper's edges by. */
const EDGE_PIXELS = 1200;
const SEARCHABLE =
  "Scanned pages are turned upright and get invisible text, by recognition, which can misread";
const AS_PICTURES =
  "A page that is cropped from one drawing with a page that is left out becomes a picture";

export interface PdfOrder extends Order, Finish {
  inputs: Pages[];
  asScan?: boolean;
}

interface Joining {
  assembly: Assembly;
  side?: number;
  asScan?: boolean;
  /** Its pages are all from one file. */
  isAlone: boolean;
  job: JobContext;
}

export async function describe(draft: Draft): Promise<void> {
  const { largest, isSearchable, asScan, password } = draft.request;
  noteFinish(draft);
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
        if (pictureKind(input.head)) return await notePicture(location, input, draft);
        if (asScan) {
          draft.lose("scan is for photos, so these stay as they look", quote(pathTo(location)));
        }
        const pdf = await openPdf(location, input, draft.job);
        const halves = withinLimits(() => findHalves(pdf, numbers));
        if (halves.length > 0) draft.lose(AS_PICTURES, quote(pathTo(location)));
        const copied = numbers.filter((number) => !halves.includes(number));
        const excerpt = new Excerpt(pdf, copied, parts.length === 1);
        noteExtras(withinLimits(() => describeExcerpt(excerpt)), location, draft);
      });
    }
    const finish = { maxBytes: largest.bytes, side: largest.pixels, isSearchable, password };
    const order: PdfOrder = { recipe: "pdf", inputs, asScan, ...finish };
    const detail = count(countPages(inputs), "page");
    draft.make(to, { order, sources: inputs, detail, parts: listParts(inputs) });
  }
}

function noteFinish(draft: Draft): void {
  const { largest: { bytes }, isSearchable, password } = draft.request;
  if (isSearchable) requireRecognition(draft.job);
  if (isSearchable) draft.mention(SEARCHABLE);
  if (bytes) {
    draft.mention(`Pictures lose only as much quality as it takes to fit ${formatSize(bytes)}`);
  }
  if (password) draft.mention(LOCKED);
}

async function notePicture(location: Origin, input: Input, draft: Draft): Promise<void> {
  draft.mention(NO_TAGS);
  if (!draft.request.asScan) return;
  const { decodePicture } = await import("../image/pixels.ts");
  const { findCorners } = await import("../image/paper_edges.ts");
  const corners = findCorners(await decodePicture(await input.bytes(), { side: EDGE_PIXELS }));
  if (!corners) {
    draft.mention("The paper has no clear edge, so these are not cropped", quote(pathTo(location)));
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

export const produce: Recipe<PdfOrder>["produce"] = eachFile(makePdf);

/** Gives `write` the output's bytes, and touches no file. */
export async function makePdf(order: PdfOrder, write: Write, job: JobContext): Promise<void> {
  if (!needsFinish(order)) return await join(order, write, job);
  const { finishPdf } = await import("../writers/pdf/finish.ts");
  const { location } = order.inputs[0]!;
  // A long scan is read from its file as it is needed, where a join would be held in memory.
  const isDone = isOneWholeFile(order.inputs) &&
    await withInput(location, job, async ({ input }) => {
      if (pictureKind(input.head)) return false;
      await finishPdf(await input.source(), input.keyring, order, write, job);
      return true;
    });
  if (isDone) return;
  const joined = gatherBytes();
  await join(order, joined.write, job);
  await finishPdf(memorySource("", joined.join()), undefined, order, write, job);
}

function needsFinish({ maxBytes, side, isSearchable, password }: Finish): boolean {
  return Boolean(maxBytes || side || isSearchable || password);
}

function isOneWholeFile([first, second]: Pages[]): boolean {
  const { numbers, of, turns } = first!;
  return !second && turns === 0 && numbers.length === of &&
    numbers.every((one, at) => one === at + 1);
}

async function join(order: PdfOrder, write: Write, job: JobContext): Promise<void> {
  const { side, asScan } = order;
  const parts = gatherParts(order.inputs);
  const assembly = new Assembly(countPages(order.inputs), write);
  for (const [index, part] of parts.entries()) {
    await job.checkpoint(() => `Joined ${index} of ${count(parts.length, "file")}`);
    const joining = { assembly, side, asScan, isAlone: parts.length === 1, job };
    await withInput(part.location, job, ({ input }) => {
      return pictureKind(input.head)
        ? addPictures(part, input, joining)
        : addPages(part, input, joining);
    });
  }
  assembly.end();
}

async function addPictures(
  { numbers, placings }: Part,
  input: Input,
  { assembly, side, asScan, job }: Joining,
): Promise<void> {
  const { makePicturePage } = await import("../writers/pdf/picture_page.ts");
  const bytes = await input.bytes();
  for (const [at, page] of numbers.entries()) {
    await job.checkpoint();
    assembly.addPage(
      await makePicturePage(bytes, { page, side, asScan }, assembly.writer),
      placings[at]!,
    );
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
  const { inputs, password, maxBytes = Infinity } = order;
  if (Deno.lstatSync(path).size > maxBytes) throw new UserError("it is larger than max_size");
  return readBack(path, { pages: countPages(inputs), password }, job);
}
