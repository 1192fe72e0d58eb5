/** The words at the head and the foot of a page, where a text may go on from or to another. */
import type { Box } from "../../../layout/box.ts";
import type { AnyWord, Occurrence } from "../finding/on_page.ts";
import { listRows } from "../finding/orders.ts";

/** The most rows at each end of a page that are kept, with those that every page repeats. */
const KEPT_ROWS = 30;

/** A row's cells, or its columns' lines. */
export type Row = AnyWord[][];

/** The two ends of a page, as it is typed or as it is seen. */
export interface PageEnds {
  how: "typed" | "seen";
  /** Each from the page's edge inwards. */
  head: Row[];
  foot: Row[];
  /** In the page's own coordinates. */
  locate(part: Occurrence): Box[];
}

export function keepEnds(
  words: AnyWord[],
  how: PageEnds["how"],
  locate: PageEnds["locate"],
): PageEnds {
  const rows = listRows(words);
  return { how, head: rows.slice(0, KEPT_ROWS), foot: rows.slice(-KEPT_ROWS).reverse(), locate };
}
