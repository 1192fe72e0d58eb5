/** Plans that make PDFs and pictures out of PDFs and pictures. */
import { UserError } from "../../base/errors.ts";
import { count, formatSize, quote } from "../../base/words.ts";
import { withInput } from "../../convert/open.ts";
import { hasPagedName, inspectPaged } from "../../convert/paged.ts";
import { type Entry, MAX_JOINED_BYTES, type Pages } from "../../convert/recipe.ts";
import { MAX_PAGES } from "../../formats/limits.ts";
import { pagesIn } from "../../formats/page_range.ts";
import { below, type CheckedPath, nameOf, parentOf } from "../../sandbox/checked_path.ts";
import { splitName } from "../../text/file_names.ts";
import type { Draft, Found } from "./draft.ts";
import { noteExtras } from "./pdf_notes.ts";

const NO_TAGS = "The place where a photo was taken (GPS), its camera and its owner are removed";

type Make = "pdf" | "jpg" | "png";

interface Chosen {
  entry: Entry;
  pages: Pages;
  /** How many pages its file has. */
  of: number;
}

export async function planPages(draft: Draft, make: Make): Promise<void> {
  const chosen: Chosen[] = [];
  for (const input of draft.request.inputs) {
    const files = await draft.files(input, "PDFs or pictures", hasPagedName);
    await draft.each(files, async (file) => void chosen.push(await choose(file, draft, make)));
  }
  if (!draft.isForEach) {
    return await add(
      draft.request.to,
      chosen.map(({ pages }) => pages),
      draft,
      make,
    );
  }
  const hasPageField = draft.request.to.relative.includes("{page}");
  for (const { entry, pages, of } of chosen) {
    if (!hasPageField && (make === "pdf" || pages.numbers.length === 1)) {
      await add(draft.destination(entry), [pages], draft, make);
      continue;
    }
    for (const number of pages.numbers) {
      // Padded, so that the names sort in the order of the pages.
      const page = String(number).padStart(String(of).length, "0");
      const to = draft.destination(entry, page);
      const [stem, ending] = splitName(nameOf(to));
      const own = hasPageField ? to : below(parentOf(to), `${stem}-${page}${ending}`);
      await add(own, [{ ...pages, numbers: [number] }], draft, make);
    }
  }
}

function choose({ input, entry }: Found, draft: Draft, make: Make): Promise<Chosen> {
  const { location, size } = entry;
  return withInput(location, draft.job, async (at) => {
    const { pages: of, isPicture } = await inspectPaged(location, at.input, draft.job);
    const numbers = pagesIn(input.pages ?? "1-", of);
    if (isPicture || make !== "pdf") draft.mention(NO_TAGS);
    const turns = ((input.rotate ?? 0) / 90 % 4 + 4) % 4;
    return { entry, pages: { location, size, numbers, turns }, of };
  });
}

async function add(to: CheckedPath, pages: Pages[], draft: Draft, make: Make): Promise<void> {
  const total = pages.reduce((sum, { numbers }) => sum + numbers.length, 0);
  const size = pages.reduce((sum, one) => sum + one.size, 0);
  const refusal = (why: string): UserError =>
    new UserError(`Cannot make ${quote(nameOf(to))}: ${why}.`);
  if (make !== "pdf" && total > 1) {
    throw refusal(
      `a picture holds one page, and there are ${total}. Choose one with pages, or make many ` +
        `with a pattern such as "${make}/{name}.${make}"`,
    );
  }
  if (total > MAX_PAGES || size > MAX_JOINED_BYTES) {
    throw refusal(`it is over the limit of ${MAX_PAGES} pages or ${formatSize(MAX_JOINED_BYTES)}`);
  }
  if (make === "pdf") {
    const { describeJoin } = await import("../../convert/pdf/describe.ts");
    for await (const [location, extras] of describeJoin(pages, draft.job)) {
      noteExtras(extras, location, draft);
    }
  }
  const detail = make === "pdf" ? count(total, "page") : "";
  draft.make(to, { make, pages, largest: draft.request.largest }, detail);
}
