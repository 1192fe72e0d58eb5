/** Goes through a grid once: finds its table, gives that table's rows, and counts what they hold. */
import { tooLarge } from "../formats/problem.ts";
import { type Reason, RowSorter } from "./body.ts";
import { columnReader, type Entry, entryOf } from "./entry.ts";
import type { Grid, GridCell, GridRow } from "./grid.ts";
import { EntryRow, findLayout, type Layout } from "./layout.ts";
import { MAX_COLUMNS } from "./limits.ts";
import { Tally } from "./tally.ts";

/** How many rows are looked at to find the table. */
const SAMPLE_ROWS = 300;
/** The first batch has this many, so that it can show how the columns are written. */
const HEAD_ROWS = 2000;

/** What has been seen of one table so far. */
export interface Profile {
  /** By column. Empty where there is none. */
  headings: string[];
  tallies: Tally[];
  separator?: string;
}

export interface Batch {
  rows: EntryRow[];
  setAside: { row: EntryRow; reason: Reason }[];
}

export interface Scan {
  header?: EntryRow;
  /** It grows as the batches are taken. */
  profile: Profile;
  batches: AsyncIterable<Batch>;
}

/** Gives nothing for an empty grid. `headerRow` overrules the search, with 0 for no header. */
export async function scan(grid: Grid, headerRow?: number): Promise<Scan | undefined> {
  const source = filledRows(grid);
  const head: GridRow[] = [];
  while (head.length < HEAD_ROWS || head.at(-1)!.number < (headerRow ?? 0) + SAMPLE_ROWS) {
    const { done, value } = await source.next();
    if (done) break;
    // Copies, for the reason given at `EntryRow`.
    for (const { number, cells } of value) head.push({ number, cells: cells.slice() });
  }
  if (head.length === 0) return undefined;
  const sample = head.filter(({ number }) => number >= (headerRow ?? 0)).slice(0, SAMPLE_ROWS)
    .map(({ number, cells }) => new EntryRow(number, cells.map(entryOf)));
  const found = findLayout(sample, headerRow);
  const headings = headingsOf(found, sample);
  const profile: Profile = { headings, tallies: [], separator: grid.separator };
  const readers: ((cell: GridCell) => Entry)[] = [];
  const readCell = (cell: GridCell, column: number): Entry => {
    readers[column] ??= columnReader(headings[column] ?? "");
    return readers[column](cell);
  };

  async function* batches(): AsyncGenerator<Batch> {
    let batch: Batch = { rows: [], setAside: [] };
    const sorter = new RowSorter(found, {
      setAside: (row, reason) => batch.setAside.push({ row, reason }),
      keep(row) {
        batch.rows.push(row);
        row.entries.forEach((entry, column) =>
          (profile.tallies[column] ??= new Tally()).add(entry)
        );
      },
    });
    for (let rows: GridRow[] | undefined = head; rows;) {
      for (const { number, cells } of rows) sorter.add(new EntryRow(number, cells.map(readCell)));
      rows = (await source.next()).value;
      if (!rows) sorter.end();
      yield batch;
      batch = { rows: [], setAside: [] };
    }
  }
  return { header: found.header, profile, batches: batches() };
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
function headingsOf({ header, kinds }: Layout, sample: EntryRow[]): string[] {
  if (!header) return [];
  const above = sample.find(({ number }) => number === header.number - 1)?.entries ?? [];
  const isHeaderToo = above.filter(({ text }) => text).length > 1;
  return header.entries.map(({ text }, column) => {
    const heading = text || (isHeaderToo && kinds[column] && above[column]?.text) || "";
    return heading.toWellFormed().normalize().replace(/[\s\p{Cc}]+/gu, " ").trim();
  });
}
