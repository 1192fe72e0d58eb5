/** Goes through a grid once: finds its table, gives that table's rows, and counts what they hold. */
import { HOURS } from "../../formats/table.ts";
import { tooLarge } from "../../parsing/problem.ts";
import { columnReader, parseCell, type ParsedCell } from "../cells/parsed_cell.ts";
import { type Grid, type GridCell, type GridRow } from "../grid.ts";
import { MAX_COLUMNS } from "../limits.ts";
import { type Reason, RowSorter } from "./body.ts";
import { type Conventions, settleColumns } from "./columns.ts";
import { findLayout, fits, type Layout, ParsedRow } from "./layout.ts";
import { findRoles, type Roles } from "./roles.ts";
import { StatementRows } from "./statement_rows.ts";
import type { UnsureRow } from "./summaries.ts";
import { type Profile, Tally } from "./tally.ts";
import { readTitle, startsWithLabel, type Title } from "./titles.ts";

/** How many rows are looked at to find the table. */
const SAMPLE_ROWS = 300;
/** The first batch has this many, so that it can show how the columns are written. */
const HEAD_ROWS = 2000;

export interface Batch {
  rows: ParsedRow[];
  setAside: { row: ParsedRow; reason: Reason }[];
}

export interface FoundTable {
  header?: ParsedRow;
  roles: Roles;
  /** It grows as the batches are taken. */
  profile: Profile;
  batches: AsyncIterable<Batch>;
  /** These three are complete once the batches are. */
  unsure: Iterable<UnsureRow>;
  titles: Title[];
  /** The rows of another table below this one that look like payments. */
  strays: { rows: number; amount: number };
}

export interface FindOptions extends Conventions {
  /** Overrules the search, with 0 for no header. */
  headerRow?: number;
}

/** Gives nothing for an empty grid. */
export async function findTable(grid: Grid, options: FindOptions): Promise<FoundTable | undefined> {
  const { headerRow } = options;
  const source = filledRows(grid);
  const head: GridRow[] = [];
  while (head.length < HEAD_ROWS || head.at(-1)!.number < (headerRow ?? 0) + SAMPLE_ROWS) {
    const { done, value } = await source.next();
    if (done) break;
    // Copies, for the reason given at `ParsedRow`.
    for (const { number, cells } of value) head.push({ number, cells: cells.slice() });
  }
  if (head.length === 0) return undefined;
  const firstRows = head.filter(({ number }) => number >= (headerRow ?? 0)).slice(0, SAMPLE_ROWS);
  const unheaded = firstRows.map(({ number, cells }) =>
    new ParsedRow(number, cells.map(parseCell))
  );
  const found = findLayout(unheaded, headerRow);
  const headings = readHeadings(found, unheaded);
  const profile: Profile = { headings, tallies: [], separator: grid.separator };
  const readers: ((cell: GridCell) => ParsedCell)[] = [];
  const readCell = (cell: GridCell, column: number): ParsedCell => {
    readers[column] ??= columnReader(headings[column] ?? "");
    return readers[column](cell);
  };

  const sample = firstRows.filter(({ number }) => number >= found.firstRow)
    .map(({ number, cells }) => new ParsedRow(number, cells.map(readCell)));
  const layout = { ...found, kinds: withHeadedDates(found.kinds, sample) };
  const fitting = sample.filter((row) => fits(row, layout.kinds));
  const likely: Profile = { ...profile, tallies: [] };
  for (const row of sample) noteLongClocks(row, likely.tallies);
  for (const row of fitting) tally(row, likely.tallies);
  const columns = settleColumns([likely], options)[0]!;
  const roles = findRoles(columns, fitting);

  let batch: Batch = { rows: [], setAside: [] };
  const table = new StatementRows(roles, columns);
  const titles: Title[] = [];
  const strays = { rows: 0, amount: 0 };
  const sorter = new RowSorter(layout, table, sample, {
    setAside(row, reason) {
      batch.setAside.push({ row, reason });
      if (reason === "total or balance") noteLongClocks(row, profile.tallies);
      if (reason === "above the table" || startsWithLabel(row)) titles.push(readTitle(row));
      const stray = reason === "another table" && table.isDated(row) && table.net(row);
      if (!stray) return;
      strays.rows++;
      strays.amount += stray;
    },
    keep(row) {
      batch.rows.push(row);
      tally(row, profile.tallies);
    },
  });
  async function* batches(): AsyncGenerator<Batch> {
    for (let rows: GridRow[] | undefined = head; rows;) {
      for (const { number, cells } of rows) sorter.add(new ParsedRow(number, cells.map(readCell)));
      rows = (await source.next()).value;
      if (!rows) sorter.end();
      // The first batch has to show how the columns are written.
      if (rows && batch.rows.length === 0 && batch.setAside.length < HEAD_ROWS) continue;
      yield batch;
      batch = { rows: [], setAside: [] };
    }
  }
  const { unsure } = sorter;
  return { header: found.header, roles, profile, batches: batches(), unsure, titles, strays };
}

function tally({ entries }: ParsedRow, tallies: Tally[]): void {
  for (let column = 0; column < entries.length; column++) {
    (tallies[column] ??= new Tally()).add(entries[column]!);
  }
}

/** A total of `39:30` shows that the cells above it are no times of day. */
function noteLongClocks({ entries }: ParsedRow, tallies: Tally[]): void {
  for (const [column, { unit, usual }] of entries.entries()) {
    tallies[column] ??= new Tally();
    if (unit === HOURS && Number(usual) > 24) tallies[column].hasLongClock = true;
  }
}

/** `20250214` is a date only once its heading is known. */
function withHeadedDates(kinds: Layout["kinds"], rows: ParsedRow[]): Layout["kinds"] {
  return kinds.map((kind, column) => {
    const count = (wanted: string): number =>
      rows.filter(({ entries }) => entries[column]?.kind === wanted).length;
    return kind === "number" && count("date") > count("number") ? "date" : kind;
  });
}

async function* filledRows({ batches }: Grid): AsyncGenerator<GridRow[], undefined> {
  const isFilled = (cell: GridCell): boolean =>
    typeof cell === "string" ? cell.trim() !== "" : cell !== undefined;
  for await (const rows of batches) {
    for (const { cells } of rows) {
      if (cells.length <= MAX_COLUMNS) continue;
      if (cells.findLastIndex(isFilled) >= MAX_COLUMNS) throw tooLarge(`${MAX_COLUMNS} columns`);
      cells.length = MAX_COLUMNS;
    }
    yield rows.filter(({ cells }) => cells.some(isFilled));
  }
}

/** A heading that is missing may stand in the row above, as in a header of two rows. */
function readHeadings({ header, kinds }: Layout, sample: ParsedRow[]): string[] {
  if (!header) return [];
  const above = sample.find(({ number }) => number === header.number - 1)?.entries ?? [];
  const isHeaderToo = above.filter(({ text }) => text).length > 1;
  return header.entries.map(({ text }, column) => {
    const heading = text || (isHeaderToo && kinds[column] && above[column]?.text) || "";
    return heading.toWellFormed().normalize().replace(/[\s\p{Cc}]+/gu, " ").trim();
  });
}
