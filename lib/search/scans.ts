/** The last stage of a search: gives recognition a few seconds, and counts what it has added. */
import type { JobGroup } from "../jobs/group.ts";
import type { Backlog, RecognitionQueue, WaitingAt } from "../recognition/queue.ts";
import { recogniseBriefly } from "../recognition/waiting.ts";
import { below, type CheckedPath } from "../sandbox/checked_path.ts";
import type { Provisional } from "./counter.ts";
import type { Assignment } from "./documents.ts";
import { UNSEARCHED } from "./unsearched.ts";

export type Recognition = Pick<RecognitionQueue, "recognise" | "backlogOf">;

export interface ScanSearch {
  start: CheckedPath;
  everyPicture?: boolean;
  /** Searches files again, and gives those that still wait. */
  recount(files: Assignment[]): Promise<Provisional[]>;
}

/** Gives the files whose provisional counts must stand, and what is left to recognise in them. */
export async function searchScans(
  jobs: JobGroup,
  queue: Recognition,
  provisional: Provisional[],
  { start, everyPicture, recount }: ScanSearch,
): Promise<{ unfinished: Provisional[]; backlog: Backlog }> {
  const waitingAt = ({ hit: { file, inner }, waiting }: Provisional): WaitingAt => {
    return { ...waiting, location: { file: below(start, file), inner }, isForced: everyPicture };
  };
  const asked = provisional.map(waitingAt);
  const { advanced, failed } = await recogniseBriefly(queue, asked, jobs);
  const unfinished: Provisional[] = [];
  const again: Assignment[] = [];
  for (const [index, one] of provisional.entries()) {
    if (advanced.has(asked[index]!) && !jobs.interruption) {
      again.push({ path: one.hit.file, inner: one.hit.inner, isAlone: true });
    } else {
      one.unsearched.push(failed.get(asked[index]!) ?? UNSEARCHED.waiting);
      unfinished.push(one);
    }
  }
  for (const one of await recount(again)) {
    one.unsearched.push(UNSEARCHED.waiting);
    unfinished.push(one);
  }
  return { unfinished, backlog: queue.backlogOf(unfinished.map(waitingAt), jobs) };
}
