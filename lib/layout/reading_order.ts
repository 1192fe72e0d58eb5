/** A page's words as the lines that a reader sees, whether they were typed or recognised. */
import { runsOf } from "../base/runs.ts";
import { RIGHT_TO_LEFT } from "../text/direction.ts";
import { type Block, gatherRows } from "./cells.ts";
import { separateColumns, sortIntoLines } from "./columns.ts";
import type { PlacedWords } from "./page_layout.ts";
import { groupIntoPhrases, SPLIT_MARK } from "./phrases.ts";

const CELL_SEPARATOR = "  ";

/** The order of drawing is right for most pages, so where there is one it is kept as far as it can be. */
export function readInOrder(page: PlacedWords): string {
  const isDrawn = page.order === "drawn";
  const phrases = groupIntoPhrases(page);
  const across = isDrawn ? runsOf(phrases, (one) => one.followsInLine) : sortIntoLines(phrases);
  const lines = separateColumns(across);
  const rows = isDrawn ? gatherRows(lines) : lines.map((line) => line.map((phrase) => [phrase]));
  return rows.map(printRow).join("\n")
    .replaceAll(`${SPLIT_MARK}\n`, "")
    .replaceAll(SPLIT_MARK, "-");
}

function printRow(row: Block[]): string {
  const listLines = (block: Block): string[] => block.map(({ text }) => text);
  if (row.length === 1) return listLines(row[0]!).join("\n");
  const cells = row.map((block) => listLines(block).join(" ").replaceAll(`${SPLIT_MARK} `, ""));
  const isBackward = cells.filter((cell) => RIGHT_TO_LEFT.test(cell)).length * 2 >= cells.length;
  return (isBackward ? cells.reverse() : cells).join(CELL_SEPARATOR);
}
