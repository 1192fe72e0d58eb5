import type { JobGroup } from "../jobs/group.ts";
import type { Backlog, RecognitionQueue, WaitingAt } from "./recognition_queue.ts";
import { IN_FIGURES, type Waiting } from "./scan.ts";

const WAIT_MS = 5000;
/** To wait for more figures would slow every search of typed PDFs, and not finish them. */
const FIGURES_WAITED_FOR = 12;

/** Gives recognition a few seconds, once a search's other work is done. */
export function recogniseBriefly(
  queue: Pick<RecognitionQueue, "recognise">,
  waiting: WaitingAt[],
  call: JobGroup,
): Promise<Backlog> {
  return queue.recognise(waiting, call, WAIT_MS, worthWaitingFor(waiting));
}

/** What a search waits for: the scans, and the figures of typed PDFs if they are few. */
export function worthWaitingFor<One extends Waiting>(waiting: One[]): One[] {
  const figures = waiting.filter(isInFigures).reduce((sum, one) => sum + one.pages, 0);
  return figures <= FIGURES_WAITED_FOR ? waiting : waiting.filter((one) => !isInFigures(one));
}

function isInFigures({ likelihood }: Waiting): boolean {
  return likelihood === IN_FIGURES;
}
