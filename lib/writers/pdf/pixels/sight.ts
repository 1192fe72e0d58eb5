/** Recognition for an edit, which a preview, the change and its check all ask for. */
import { hash } from "node:crypto";
import { UserError } from "../../../base/errors.ts";
import { entryKey, memoryOnlyKey } from "../../../cache/keys.ts";
import type { JobContext } from "../../../jobs/context.ts";
import type { PdfTeam, Sight } from "./jobs.ts";

/** `file` is a PDF of one page. What it says may be about to be redacted, so it stays off the disk. */
export async function seePage(file: Uint8Array, withText: boolean, team: PdfTeam): Promise<Sight> {
  const { cache } = team.job;
  requireRecognition(team.job);
  const key = memoryOnlyKey(entryKey(hash("sha256", file), "sight", withText));
  const known = await cache.get(key);
  if (known) return JSON.parse(new TextDecoder().decode(known));
  const sight = await team.share("recognisePage", { file, withText });
  await cache.put(key, new TextEncoder().encode(JSON.stringify(sight)));
  return sight;
}

export function requireRecognition({ scope }: JobContext): void {
  if (!scope.noOcr) return;
  throw new UserError("That takes text recognition, and FileClerk was started with --no-ocr.");
}
