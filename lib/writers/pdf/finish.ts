/** What a conversion may do to a PDF once it has its pages: recognise, shrink and lock. */
import type { Source } from "../../fs/source.ts";
import type { JobContext } from "../../jobs/context.ts";
import type { Keyring } from "../../jobs/keyring.ts";
import { Team } from "../../jobs/team.ts";
import type { Write } from "../write.ts";
import { EditablePdf } from "./editable.ts";
import type { PdfTeam } from "./pixels/jobs.ts";
import { makeSearchable } from "./searchable.ts";
import { shrinkToSide, shrinkToSize } from "./shrinking/shrink.ts";
import { withinLimits } from "./source_pdf.ts";

export interface Finish {
  isSearchable?: boolean;
  /** The most pixels that a picture's longer side may have. */
  side?: number;
  maxBytes?: number;
  password?: string;
}

export async function finishPdf(
  source: Source,
  keyring: Keyring | undefined,
  { isSearchable, side, maxBytes, password }: Finish,
  write: Write,
  job: JobContext,
): Promise<void> {
  const pdf = await EditablePdf.open(source, keyring);
  const team: PdfTeam = new Team(job);
  withinLimits(() => pdf.removeSignatures());
  withinLimits(() => pdf.removeMetadata());
  // Recognition comes first, while the pictures are at their best.
  if (isSearchable) await makeSearchable(pdf, team);
  await pdf.prune(job);
  if (side) await shrinkToSide(pdf, side, team);
  if (maxBytes) await shrinkToSize(pdf, { bytes: maxBytes, willBeLocked: Boolean(password) }, team);
  await pdf.save(write, job, password);
}
