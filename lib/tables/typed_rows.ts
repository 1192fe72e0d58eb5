import { columnsOf, type Conventions, type Value, valueOf } from "./columns.ts";
import type { Grid } from "./grid.ts";
import type { EntryRow } from "./layout.ts";
import { scan } from "./scan.ts";
import type { NamedColumn } from "./stored_table.ts";

/**
 * A grid's table in memory, read as a query would see it. A cell that is not of its column's type
 * keeps its text.
 */
export async function typedRows(
  grid: Grid,
  options: Conventions & { headerRow?: number } = {},
): Promise<{ columns: NamedColumn[]; rows: Value[][]; setAside: EntryRow[] }> {
  const table = await scan(grid, options.headerRow);
  if (!table) return { columns: [], rows: [], setAside: [] };
  const batches = await Array.fromAsync(table.batches);
  const columns = columnsOf([table.profile], options)[0]!;
  const rows = batches.flatMap((batch) => batch.rows).map(({ entries }) =>
    columns.map((column) => {
      const value = valueOf(entries[column.index], column);
      return value === undefined ? entries[column.index]!.text : value;
    })
  );
  const setAside = batches.flatMap((batch) => batch.setAside).map(({ row }) => row);
  return { columns: columns.map(({ name, type }) => ({ name, type })), rows, setAside };
}
