import { UserError } from "../base/errors.ts";
import type { Waiting } from "../content/scan.ts";
import type { JobGroup } from "../jobs/group.ts";
import type { Backlog, RecognitionQueue, WaitingAt } from "./queue.ts";

const WAIT_MS = 5000;
/** A reading waits this long, and is then given as far as it is known. */
export const READING_MS = 25_000;
/** To wait for more figures would slow every search of typed PDFs, and not finish them. */
const FIGURES_WAITED_FOR = 12;
/** More unchecked pictures than these are an album, and its call waits only until it is this old. */
const ALBUM = { pictures: 60, answerMs: 3000 };

/** Gives recognition a few seconds, once a search's other work is done. */
export function recogniseBriefly(
  queue: Pick<RecognitionQueue, "recognise">,
  waiting: WaitingAt[],
  call: JobGroup,
): Promise<Backlog> {
  return queue.recognise(
    waiting,
    call,
    chooseWait(waiting, call, WAIT_MS),
    worthWaitingFor(waiting),
  );
}

/** A photo album cannot be got through in one call, so the typed documents' answer does not wait for it. */
export function chooseWait(waiting: WaitingAt[], call: JobGroup, usual: number): number {
  const pictures = waiting.filter(({ textPresence }) => textPresence === "unchecked");
  return pictures.length > ALBUM.pictures ? Math.max(1, ALBUM.answerMs - call.age) : usual;
}

/** What a job gives in place of a reading, if it may wait and some pages are not recognised yet. */
export interface Unready {
  needed: WaitingAt[];
}

/** Has the pages recognised that each attempt at a reading needs, while there is time. */
export async function readOnceRecognised<Reading extends object>(
  queue: Pick<RecognitionQueue, "recognise">,
  call: JobGroup,
  attempt: (mayWait: boolean) => Promise<Reading | Unready>,
): Promise<Reading> {
  const end = Date.now() + READING_MS;
  let asked = "";
  let mayWait = true;
  while (true) {
    const result = await attempt(mayWait);
    if (!("needed" in result)) return result;
    const { failed } = await queue.recognise(result.needed, call, Math.max(1, end - Date.now()));
    for (const reason of failed.values()) throw new UserError(reason);
    mayWait = Date.now() < end && JSON.stringify(result.needed) !== asked;
    asked = JSON.stringify(result.needed);
  }
}

/** What a search waits for: the scans, and the figures of typed PDFs if they are few. */
export function worthWaitingFor<One extends Waiting>(all: One[]): One[] {
  const waiting = all.filter(({ textPresence }) => textPresence !== "incidental");
  const figures = waiting.filter(isInFigures).reduce((sum, one) => sum + one.pages, 0);
  return figures <= FIGURES_WAITED_FOR ? waiting : waiting.filter((one) => !isInFigures(one));
}

function isInFigures({ textPresence }: Waiting): boolean {
  return textPresence === "figuresOnly";
}
