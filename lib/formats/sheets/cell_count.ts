/** Keeps a workbook within the limit on cells. */
import { MAX_CELLS } from "../../parsing/limits.ts";
import { tooLarge } from "../../parsing/problem.ts";

/** Refuses an ODS with too many cells, which a few bytes of markup can ask for. */
export function checkCellCount(xml: string): void {
  let cells = 0;
  let rows = 1;
  for (const [tag, kind] of xml.matchAll(/<table:(?:covered-)?table-(row|cell)\b[^<>]*>/g)) {
    const repeats = Number(/-repeated=["'](\d+)/.exec(tag)?.[1] ?? 1);
    if (kind === "row") rows = repeats;
    else if (!tag.endsWith("/>") || tag.includes("value-type")) cells += rows * repeats;
  }
  check(cells);
}

/** A function to call for each cell as it is read. */
export function cellCounter(most = MAX_CELLS): () => void {
  let cells = 0;
  return () => check(++cells, most);
}

function check(cells: number, most = MAX_CELLS): void {
  if (cells > most) throw tooLarge(`${most / 1e6} million cells`);
}
