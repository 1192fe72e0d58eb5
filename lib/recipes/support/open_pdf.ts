import { formatSize } from "../../base/words.ts";
import type { Input } from "../../formats/input.ts";
import type { Source } from "../../fs/source.ts";
import type { JobContext } from "../../jobs/context.ts";
import { tooLarge } from "../../parsing/problem.ts";
import type { Location } from "../../sandbox/checked_path.ts";
import { SourcePdf } from "../../writers/pdf/source_pdf.ts";
import { identifyInput } from "./open.ts";

/** A locked or damaged input is held in memory, and so is a join that is to be shrunk. */
export const MAX_JOINED_BYTES = 600_000_000;

/** A file that is split is asked for once a page. A plan checks by itself that none has changed. */
const lastOpened = new WeakMap<JobContext, { id: string; pdf: SourcePdf; file: Source }>();

/** `input` is what is at the location. */
export async function openPdf(
  location: Location,
  input: Input,
  job: JobContext,
): Promise<SourcePdf> {
  const id = identifyInput(location);
  const last = lastOpened.get(job);
  const source = await input.source();
  const read: Source["read"] = (position, length) => source.read(position, length);
  if (last?.id === id) {
    // A large file is read as it is needed, and has been closed and opened again since.
    last.file.read = read;
    return last.pdf;
  }
  if (source.size > MAX_JOINED_BYTES) throw tooLarge(formatSize(MAX_JOINED_BYTES));
  const file = { name: source.name, size: source.size, read };
  const pdf = await SourcePdf.open(file, input.keyring);
  lastOpened.set(job, { id, pdf, file });
  return pdf;
}
