/** Reads all that a search of a folder would, and waits for all of its recognition. */
import type { Backlog, RecognitionQueue } from "../content/recognition_queue.ts";
import type { JobGroup } from "../jobs/group.ts";
import type { CheckedPath } from "../sandbox/checked_path.ts";
import type { Coverage } from "../walk/scan.ts";
import { search, type SearchJobs } from "./search.ts";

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
  jobs: SearchJobs,
  { start, everyPicture, queue, quietJobs, onProgress }: ReadAhead,
): Promise<Coverage & { pages: number }> {
  let pages = 0;
  // A search for what no text holds reads everything, and names what it could not.
  const result = await search(jobs, {
    start,
    everyPicture,
    query: { text: "\uffff", isRegex: false, isExact: true },
    includeIgnored: false,
    page: { skip: 0, take: 0, context: 0 },
  }, {
    backlogOf: (waiting) => queue.backlogOf(waiting, jobs),
    async recognise(waiting) {
      pages = waiting.reduce((sum, one) => sum + one.pages, 0);
      const timer = setInterval(() => onProgress(queue.backlogOf(waiting, jobs), pages), REPORT_MS);
      return await queue.recognise(waiting, quietJobs, Infinity).finally(() =>
        clearInterval(timer)
      );
    },
  });
  return { ...result, pages };
}
