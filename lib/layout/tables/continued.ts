/** The tables of a document's pages to whole tables, where one goes on over a gap or a page. */
import type { PageTable } from "./cells.ts";
import { isFigure, overlap } from "./lines.ts";

export interface WholeTable extends Omit<PageTable, "rows" | "filledRows"> {
  rows: { cells: string[]; page: number }[];
  hasHeader: boolean;
}

/** In points: rows with no header to vouch for them must have their figures this well in line. */
const IN_LINE = 3;
/** A table that goes on has come this far down its page. */
const FULL_PAGE = 0.7;

/** `pages` are in order. */
export function joinContinued(pages: { tables: PageTable[]; height: number }[]): WholeTable[] {
  const tables: WholeTable[] = [];
  let recent: WholeTable[] = [];
  for (const [index, { tables: parts, height }] of pages.entries()) {
    const page = index + 1;
    recent = recent.filter(({ rows }) => rows.at(-1)!.page >= page - 1);
    for (const part of parts) {
      // A header whose first row is on the next page is a fragment too.
      const open = recent.filter(({ isFragment, hasHeader }) => !isFragment || hasHeader)
        .filter((table) => !isFollowedByAnother(table, part, height));
      if (open.reverse().some((table) => append(table, part, page))) continue;
      const rows = part.filledRows.map((cells) => ({ cells, page }));
      const table = {
        ...part,
        rows,
        words: [...part.words],
        hasHeader: startsWithHeader(part.rows),
      };
      tables.push(table);
      recent.push(table);
    }
  }
  return tables.filter(({ isFragment }) => !isFragment);
}

/** A table that leaves room on its page has ended, if the next has its own header and title. */
function isFollowedByAnother(table: WholeTable, part: PageTable, pageHeight: number): boolean {
  const [own, next] = [table.title, part.title].map((title = "") => title.replace(/\P{L}/gu, ""));
  const isRetitled = next !== "" && next !== own && !/\bcont(inu|\b)/i.test(part.title!);
  return isRetitled && startsWithHeader(part.rows) && table.bottom < pageHeight * FULL_PAGE;
}

/** Whether rows have figures of the same shapes in the same columns, wherever those are drawn. */
function hasLikeRows({ rows, hasHeader }: WholeTable, part: PageTable): boolean {
  const readShape = (cells: string[]): string =>
    cells.map((text) => isFigure({ text }) ? /(\D\d+)?\D*$/.exec(text)![0].replace(/\d/g, "0") : "")
      .join("|");
  const shapes = new Set(rows.map(({ cells }) => readShape(cells)));
  const alike = part.rows.filter((cells) => hasData(cells) && shapes.has(readShape(cells)));
  return hasHeader && part.columns.length > 2 && alike.length * 2 > part.rows.length;
}

/** Adds a part's rows, if they go on with the table. */
function append(table: WholeTable, part: PageTable, page: number): boolean {
  const repeated = countRepeatedHeader(table, part);
  // Under the same header on one page, another table begins, such as another account's.
  if (repeated > 0 && table.rows.at(-1)!.page === page) return false;
  if (repeated === 0 && startsWithHeader(part.rows)) return false;
  const hasAllColumns = part.columns.length === table.columns.length &&
    (repeated > 0 || (table.rows.at(-1)!.page < page && hasLikeRows(table, part)));
  const places = hasAllColumns ? [...part.columns.keys()] : matchColumns(table, part);
  if (!places) return false;
  for (const row of part.filledRows.slice(repeated)) {
    const cells = table.columns.map((_, column) =>
      row.filter((text, at) => text && places[at] === column).join(" ")
    );
    table.rows.push({ cells, page });
  }
  table.words.push(...part.words);
  table.bottom = part.bottom;
  table.isFragment &&= part.isFragment;
  return true;
}

function countRepeatedHeader({ rows }: WholeTable, part: PageTable): number {
  const firstData = rows.findIndex(({ cells }) => hasData(cells));
  const header = rows.slice(0, firstData < 0 ? 1 : firstData).map(({ cells }) => cells);
  const spell = (cells: string[]): string => cells.filter(Boolean).join("\n");
  const headings = new Set(header.filter(hasSeveral).map(spell));
  return part.rows.slice(0, header.length + 1).findLastIndex((cells) =>
    headings.has(spell(cells))
  ) + 1;
}

/** For each column of a part, the table's that it is in. */
function matchColumns(table: WholeTable, part: PageTable): number[] | undefined {
  const places = part.columns.map((column) => {
    const fitting = [...table.columns.keys()].filter((at) =>
      overlap(table.columns[at]!, column) > 0
    );
    return fitting.length === 1 ? fitting[0]! : -1;
  });
  if (places.includes(-1) || new Set(places).size * 2 < table.columns.length) return undefined;
  const areInLine = [...part.columns.entries()]
    .filter(([at]) => at > 0 && part.rows.some((row) => isFigure({ text: row[at]! })))
    .map(([at, { left, right }]) => {
      const own = table.columns[places[at]!]!;
      return Math.min(Math.abs(own.right - right), Math.abs(own.left - left)) < IN_LINE;
    });
  const isSure = areInLine.includes(true) && !(part.isFragment && areInLine.includes(false));
  return isSure ? places : undefined;
}

function startsWithHeader(rows: string[][]): boolean {
  const first = rows.find(hasSeveral);
  return first !== undefined && !hasData(first) && first.filter(Boolean).length * 2 > first.length;
}

function hasSeveral(cells: string[]): boolean {
  return cells.filter(Boolean).length > 1;
}

function hasData(cells: string[]): boolean {
  return cells.slice(1).some((text) => isFigure({ text }) && !/^(19|20)\d\d$/.test(text));
}
