import type { Context } from "../../lib/app/tool.ts";
import { UserError } from "../../lib/base/errors.ts";
import { READING_MS } from "../../lib/recognition/waiting.ts";
import { type Location, nameOf } from "../../lib/sandbox/checked_path.ts";
import { hasTableName } from "../../lib/text/file_names.ts";
import { backlogNote } from "./recognition.ts";

/** Waits for the scans among some files. A table that lacked a page would give a wrong total. */
export async function requireRecognised(locations: Location[], context: Context): Promise<void> {
  const { jobs, recognition } = context;
  const mayBeScans = locations.filter(({ file, inner }) => !hasTableName(inner || nameOf(file)));
  if (mayBeScans.length === 0) return;
  const waiting = await jobs.run("findUnrecognised", mayBeScans);
  const note = backlogNote(await recognition.recognise(waiting, jobs, READING_MS), context);
  if (note) throw new UserError(note);
}
