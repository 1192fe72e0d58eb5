import { formatSize } from "../../base/words.ts";
import type { Input } from "../../formats/input.ts";
import type { JobContext } from "../../jobs/context.ts";
import { tooLarge } from "../../parsing/problem.ts";
import type { Location } from "../../sandbox/checked_path.ts";
import { SourcePdf } from "../../writers/pdf/source_pdf.ts";
import { identifyInput } from "./open.ts";

/** An input is held in memory while its pages are copied, and an output while it is checked. */
export const MAX_JOINED_BYTES = 600_000_000;

/** A file that is split is asked for once a page. A plan checks by itself that none has changed. */
const lastOpened = new WeakMap<JobContext, { id: string; pdf: SourcePdf }>();

/** `input` is what is at the location. */
export async function openPdf(
  location: Location,
  input: Input,
  job: JobContext,
): Promise<SourcePdf> {
  const id = identifyInput(location);
  const last = lastOpened.get(job);
  if (last?.id === id) return last.pdf;
  const source = await input.source();
  if (source.size > MAX_JOINED_BYTES) throw tooLarge(formatSize(MAX_JOINED_BYTES));
  const pdf = await SourcePdf.open(source, input.keyring);
  lastOpened.set(job, { id, pdf });
  return pdf;
}
