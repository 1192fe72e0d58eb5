import type { Interruptible } from "../fs/source.ts";
import { tooLarge } from "../parsing/problem.ts";
import { type Conventions, settleColumns } from "./finding/columns.ts";
import { type Batch, findTable, type FoundTable } from "./finding/find_table.ts";
import type { ParsedRow } from "./finding/layout.ts";
import type { UnsureRow } from "./finding/summaries.ts";
import type { Grid } from "./grid.ts";
import { MAX_TYPED_CELLS } from "./limits.ts";
import type { TableReading } from "./loading/file_table.ts";

/** A grid's table in memory. Every list of rows is in the grid's order. */
export interface TypedTable extends TableReading, Pick<FoundTable, "roles" | "titles" | "strays"> {
  unsure: UnsureRow[];
  header?: ParsedRow;
  kept: ParsedRow[];
  setAside: Batch["setAside"];
}

export interface TypingOptions {
  work?: Interruptible;
  isWanted?(table: FoundTable): boolean;
  /** Is given each batch of the table's rows, which are then not `kept`. */
  take?(rows: ParsedRow[]): void;
}

/** A grid's table, with its columns as a query would see them, or nothing if it is empty or unwanted. */
export async function typedRows(
  grid: Grid,
  conventions: Conventions = {},
  { work, isWanted = () => true, take }: TypingOptions = {},
): Promise<TypedTable | undefined> {
  const table = await findTable(grid, conventions);
  if (!table || !isWanted(table)) return undefined;
  const batches: Batch[] = [];
  let cells = 0;
  for await (const batch of table.batches) {
    await work?.checkpoint();
    take?.(batch.rows);
    batches.push(take ? { ...batch, rows: [] } : batch);
    for (const { entries } of batch.rows) cells += entries.length;
    if (cells > MAX_TYPED_CELLS) {
      throw tooLarge(`${MAX_TYPED_CELLS / 1e6} million cells without sql`);
    }
  }
  const { profile, header, roles, titles, strays } = table;
  const columns = settleColumns([profile], conventions)[0]!;
  const kept = batches.flatMap((batch) => batch.rows);
  const setAside = batches.flatMap((batch) => batch.setAside);
  const unsure = [...table.unsure];
  return {
    file: "",
    grid,
    profile,
    header,
    columns,
    kept,
    setAside,
    roles,
    titles,
    strays,
    unsure,
  };
}
