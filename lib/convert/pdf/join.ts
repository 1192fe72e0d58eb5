/** Joins pages of PDFs, and pictures, into one PDF. */
import { count } from "../../base/words.ts";
import { pictureKind } from "../../formats/signatures.ts";
import type { JobContext } from "../../jobs/context.ts";
import { withInput } from "../open.ts";
import type { Largest, Pages, Verify, Write } from "../recipe.ts";
import { Assembly } from "./assembly.ts";
import { Excerpt } from "./excerpt.ts";
import { openPdf } from "./open.ts";
import { gatherParts } from "./parts.ts";
import { withinLimits } from "./source_pdf.ts";
import { verifyPdf } from "./verify.ts";

export async function joinPages(
  inputs: Pages[],
  { pixels: side }: Largest,
  write: Write,
  job: JobContext,
): Promise<Verify> {
  const parts = gatherParts(inputs);
  const pages = inputs.reduce((sum, { numbers }) => sum + numbers.length, 0);
  const assembly = new Assembly(pages, write);
  for (const [index, { location, numbers, placings }] of parts.entries()) {
    await job.checkpoint(() => `Joined ${index} of ${count(parts.length, "file")}`);
    await withInput(location, job, async ({ input }) => {
      if (!pictureKind(input.head)) {
        const excerpt = new Excerpt(
          await openPdf(location, input, job),
          numbers,
          parts.length === 1,
        );
        return withinLimits(() => assembly.addExcerpt(excerpt, placings, input.name));
      }
      const { makePicturePage } = await import("./picture_page.ts");
      const bytes = await input.bytes();
      for (const [at, page] of numbers.entries()) {
        await job.checkpoint();
        assembly.addPage(
          await makePicturePage(bytes, { page, side }, assembly.writer),
          placings[at]!,
        );
      }
    });
  }
  assembly.end();
  return (path) => verifyPdf(path, pages, job);
}
