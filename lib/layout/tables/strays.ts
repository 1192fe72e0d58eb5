/** Amounts that stand in line with a table's and are not in it. Each may be a row that was missed. */
import type { PlacedWords } from "../page_layout.ts";
import type { WholeTable } from "./continued.ts";
import { groupIntoLines, overlap } from "./lines.ts";
import { listBodyWords } from "./mod.ts";

const AMOUNT = /\d[.,]\d\d(?![\d.,/%])/;

export interface Stray {
  page: number;
  /** All of its line. */
  text: string;
}

/** From the table's top to the end of the page after its last. `others` are the document's other tables. */
export function findStrays(table: WholeTable, others: WholeTable[], pages: PlacedWords[]): Stray[] {
  const columns = table.columns.filter((_, at) => {
    const filled = table.rows.map(({ cells }) => cells[at]!).filter(Boolean);
    return filled.filter((text) => AMOUNT.test(text)).length * 2 >= filled.length;
  });
  if (columns.length === 0) return [];
  const [first, last] = [table.rows[0]!.page, table.rows.at(-1)!.page];
  const near = others.filter(({ rows }) => rows[0]!.page <= last + 1 && rows.at(-1)!.page >= first);
  const settled = new Set(
    [table, ...near.filter(({ hasHeader }) => hasHeader)].flatMap(({ words }) => words),
  );
  return pages.slice(first - 1, last + 1).flatMap((layout, index) => {
    const words = listBodyWords(layout).filter(({ word, baseline }) => {
      return !settled.has(word) && (index > 0 || baseline > table.top);
    });
    const lines = groupIntoLines(words, []).filter(({ pieces }) =>
      pieces.some((piece) =>
        AMOUNT.test(piece.text) && piece.words.length < 4 &&
        columns.some((column) => overlap(column, piece) > 0)
      )
    );
    return lines.map(({ pieces }) => ({
      page: first + index,
      text: pieces.map(({ text }) => text).join(" "),
    }));
  });
}
