/** A page's words as the lines that a reader sees, whether they were typed or recognised. */
import { runsOf } from "../base/runs.ts";
import { RIGHT_TO_LEFT } from "../text/direction.ts";
import { printCells } from "../text/lines.ts";
import { type Block, gatherRows } from "./cells.ts";
import { separateColumns, sortIntoLines } from "./columns.ts";
import type { PlacedWords, Segment, Word } from "./page_layout.ts";
import { groupIntoPhrases, SPLIT_MARK } from "./phrases.ts";
import type { PageTable } from "./tables/cells.ts";
import { findTables } from "./tables/mod.ts";

const CELL_SEPARATOR = "  ";

/** A page's text, with each table as lines of `| a | b |` where it begins. */
export function printPage(page: PlacedWords, findRules: () => Segment[]): string {
  const tables = findTables(page, findRules).filter(({ isFragment }) => !isFragment);
  if (tables.length === 0) return readInOrder(page);
  const owners = new Map(tables.flatMap((table) => table.words.map((word) => [word, table])));
  const words = page.order === "drawn" ? page.words : sortLinesDownwards(page.words);
  const blocks: (Word[] | PageTable)[] = [];
  for (const word of words) {
    const table = owners.get(word);
    const last = blocks.at(-1);
    if (table && !blocks.includes(table)) blocks.push(table);
    else if (!table && Array.isArray(last)) last.push(word);
    else if (!table) blocks.push([word]);
  }
  return blocks.map((block, at) => {
    if (Array.isArray(block)) return readInOrder({ ...page, words: block });
    const followsTable = at > 0 && !Array.isArray(blocks[at - 1]);
    return (followsTable ? "\n" : "") + block.rows.map(printCells).join("\n");
  }).join("\n");
}

function sortLinesDownwards(words: Word[]): Word[] {
  const lines = runsOf(words, (word) => !word.startsLine);
  return lines.sort(([a], [b]) => a!.box.bottom - b!.box.bottom).flat();
}

/** The order of drawing is right for most pages, so where there is one it is kept as far as it can be. */
function readInOrder(page: PlacedWords): string {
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
