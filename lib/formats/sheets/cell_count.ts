/** Counts a workbook's cells before its parser makes an object of each. */
import { utils } from "@e965/xlsx";
import { MAX_CELLS } from "../limits.ts";
import { tooLarge } from "../problem.ts";
import type { Zip } from "../support/zip.ts";

/** Refuses a workbook with too many cells, which a few bytes of markup can ask for. */
export function checkCellCount(zip: Zip): void {
  let cells = cellsInOds(zip.text("content.xml"));
  for (const name of zip.names(/^xl\/.*\.xml$/)) cells += cellsInXlsx(zip.text(name));
  if (cells > MAX_CELLS) throw tooLarge(`${MAX_CELLS / 1e6} million cells`);
}

function cellsInXlsx(xml: string): number {
  let cells = 0;
  const marks = /<(?:\w+:)?(?:(?:v|is)[ >]|hyperlink [^<>]*?\bref=["']([\w:]+))/g;
  for (const [, linked] of xml.matchAll(marks)) {
    // The parser makes a cell for every place that a link covers.
    const { s: start, e: end } = utils.decode_range(linked ?? "A1");
    cells += Math.abs((end.r - start.r + 1) * (end.c - start.c + 1));
  }
  return cells;
}

function cellsInOds(xml: string): number {
  let cells = 0;
  let rows = 1;
  for (const [tag, kind] of xml.matchAll(/<table:(?:covered-)?table-(row|cell)\b[^<>]*>/g)) {
    const repeats = Number(/-repeated=["'](\d+)/.exec(tag)?.[1] ?? 1);
    if (kind === "row") rows = repeats;
    else if (!tag.endsWith("/>") || tag.includes("value-type")) cells += rows * repeats;
  }
  return cells;
}
