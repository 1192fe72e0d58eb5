/** The job that does a little recognition at a time. */
import { isSystemError, reasonOf, UserError } from "../base/errors.ts";
import { visitContents } from "../content/driver.ts";
import { unreadReason } from "../content/item.ts";
import { locate } from "../content/locate.ts";
import type { Scan, Waiting } from "../content/scan.ts";
import type { Place } from "../formats/place.ts";
import type { JobContext } from "../jobs/context.ts";
import { DocumentProblem } from "../parsing/problem.ts";
import type { CheckedPath } from "../sandbox/checked_path.ts";
import { pathsTo } from "../text/file_names.ts";

/** A job begins no page after this long. */
const JOB_MS = 1000;
/** Unless reaching its first page took long, as it does far into a compressed archive. */
const WORK_PER_APPROACH = 4;

export interface RecognitionRequest {
  file: CheckedPath;
  /** The paths inside it to work on, and whether to read each even if it seems to hold no text. */
  members: Map<string, boolean>;
  /** Only check the pictures for text, of those that have not been checked. */
  isCheck: boolean;
  /** Only these pages. */
  places?: Place[];
}

export interface RecognitionResult {
  /** What now waits in each member that the job reached. */
  left: Map<string, Waiting | undefined>;
  pagesRead: number;
  milliseconds: number;
  /** Why the members that are not in `left` cannot be reached, if that is so. */
  failure?: string;
}

/** Job: checks pictures for text or reads pages of one file on disk, for a second or one page. */
export async function recogniseSome(
  { file, members, isCheck, places }: RecognitionRequest,
  job: JobContext,
): Promise<RecognitionResult> {
  const result: RecognitionResult = { left: new Map(), pagesRead: 0, milliseconds: 0 };
  const began = performance.now();
  let end: number | undefined;
  const goesOn = (): boolean => performance.now() < end!;
  const onTheWay = new Set([...members.keys()].flatMap(pathsTo));
  const selection = { wants: (inner: string) => onTheWay.has(inner), everyPicture: true };
  try {
    await locate({ file, inner: "" }, job, async (start) => {
      for await (const { inner = "", content } of visitContents(start, selection)) {
        if (content.kind !== "waiting" || !content.scan || !members.has(inner)) continue;
        const { input, textPresence } = content;
        const scan = places ? content.scan.only(places) : content.scan;
        end ??= endFor(began);
        if (!isCheck) result.pagesRead += await scan.recognise(input, goesOn);
        else if (textPresence === "unchecked") await scan.checkForText(input);
        result.left.set(inner, await waitingIn(scan, members.get(inner)!));
        if (result.left.size === members.size || !goesOn()) return;
      }
      // The others have been read by someone else, or are no longer there.
      for (const inner of members.keys()) {
        if (!result.left.has(inner)) result.left.set(inner, undefined);
      }
    });
  } catch (error) {
    const isExpected = error instanceof UserError || isSystemError(error);
    result.failure = isExpected ? reasonOf(error) : unreadReason(error);
  }
  return { ...result, milliseconds: performance.now() - began };
}

function endFor(began: number): number {
  const now = performance.now();
  return now + Math.max(JOB_MS, (now - began) * WORK_PER_APPROACH);
}

async function waitingIn(scan: Scan, isForced: boolean): Promise<Waiting | undefined> {
  try {
    const { pages, textPresence } = await scan.recognised();
    return pages > 0 && (textPresence !== "none" || isForced) ? { pages, textPresence } : undefined;
  } catch (error) {
    if (error instanceof DocumentProblem) return undefined;
    throw error;
  }
}
