import { IN_FIGURES, type Waiting } from "./scan.ts";

/** How long a search gives recognition, once its other work is done. */
export const SEARCH_WAIT_MS = 5000;
/** To wait for more figures would slow every search of typed PDFs, and not finish them. */
const FIGURES_WAITED_FOR = 12;

/** What a search waits for: the scans, and the figures of typed PDFs if they are few. */
export function worthWaitingFor<One extends Waiting>(waiting: One[]): One[] {
  const figures = waiting.filter(isInFigures).reduce((sum, one) => sum + one.pages, 0);
  return figures <= FIGURES_WAITED_FOR ? waiting : waiting.filter((one) => !isInFigures(one));
}

function isInFigures({ likelihood }: Waiting): boolean {
  return likelihood === IN_FIGURES;
}
