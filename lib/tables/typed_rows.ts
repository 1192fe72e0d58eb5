import { tooLarge } from "../formats/problem.ts";
import type { Interruptible } from "../fs/source.ts";
import { columnsOf, type Conventions } from "./columns.ts";
import type { Grid } from "./grid.ts";
import type { EntryRow } from "./layout.ts";
import { MAX_TYPED_CELLS } from "./limits.ts";
import type { Reading } from "./portion.ts";
import { type Batch, scan } from "./scan.ts";

/** A grid's table in memory. Every list of rows is in the grid's order. */
export interface TypedTable extends Reading {
  header?: EntryRow;
  kept: EntryRow[];
  setAside: Batch["setAside"];
}

/** A grid's table, with its columns as a query would see them, or nothing if it is empty. */
export async function typedRows(
  grid: Grid,
  conventions: Conventions = {},
  work?: Interruptible,
): Promise<TypedTable | undefined> {
  const table = await scan(grid, conventions);
  if (!table) return undefined;
  const batches: Batch[] = [];
  let cells = 0;
  for await (const batch of table.batches) {
    await work?.checkpoint();
    batches.push(batch);
    for (const { entries } of batch.rows) cells += entries.length;
    if (cells > MAX_TYPED_CELLS) {
      throw tooLarge(`${MAX_TYPED_CELLS / 1e6} million cells without sql`);
    }
  }
  const { profile, header } = table;
  const columns = columnsOf([profile], conventions)[0]!;
  const kept = batches.flatMap((batch) => batch.rows);
  const setAside = batches.flatMap((batch) => batch.setAside);
  return { file: "", grid, profile, header, columns, kept, setAside };
}
