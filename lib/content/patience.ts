import { IN_FIGURES, type Waiting } from "./scan.ts";

const WAIT_MS = 5000;
/** To wait for more figures would slow every search of typed PDFs, and not finish them. */
const FIGURES_WAITED_FOR = 12;

/** How long a search gives recognition, once its other work is done. */
export function patienceFor(waiting: Waiting[]): number {
  const pages = waiting.reduce((sum, one) => sum + one.pages, 0);
  const hasScans = waiting.some(({ likelihood }) => likelihood !== IN_FIGURES);
  return hasScans || pages <= FIGURES_WAITED_FOR ? WAIT_MS : 0;
}
