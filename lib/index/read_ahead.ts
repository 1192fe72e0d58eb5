/** Indexes a folder, and waits for all of its recognition. */
import type { JobGroup } from "../jobs/group.ts";
import type { Backlog, RecognitionQueue } from "../recognition/queue.ts";
import type { CheckedPath } from "../sandbox/checked_path.ts";
import type { Coverage } from "../walk/parallel.ts";
import type { IndexContext } from "./context.ts";
import { type FindContext, findDocuments } from "./find.ts";

const REPORT_MS = 500;

export interface ReadAhead {
  start: CheckedPath;
  everyPicture: boolean;
  queue: RecognitionQueue;
  /** For waiting, since `onProgress` says more than the background's own progress. */
  quietJobs: JobGroup;
  /** `total` is the pages and pictures that waited at first. */
  onProgress(backlog: Backlog, total: number): void;
}

/** `pages` is how many pages and pictures had not been looked at before. */
export async function readAhead(
  context: IndexContext,
  { start, everyPicture, queue, quietJobs, onProgress }: ReadAhead,
): Promise<Coverage & { pages: number }> {
  let pages = 0;
  const { jobs } = context;
  const recognition: FindContext["recognition"] = {
    backlogOf: (waiting) => queue.backlogOf(waiting, jobs),
    async recognise(waiting) {
      pages = waiting.reduce((sum, one) => sum + one.pages, 0);
      const timer = setInterval(() => onProgress(queue.backlogOf(waiting, jobs), pages), REPORT_MS);
      return await queue.recognise(waiting, quietJobs, Infinity).finally(() =>
        clearInterval(timer)
      );
    },
  };
  // A question with no words reads everything, and names what it could not.
  const question = { query: "", filter: {}, keep: 0, everyPicture };
  const result = await findDocuments({ ...context, recognition }, start, question);
  return { ...result, pages };
}
