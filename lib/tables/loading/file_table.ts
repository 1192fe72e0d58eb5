/** What one file, or one sheet of it, gives to a table. */
import type { ColumnTest } from "../../formats/table.ts";
import type { Column } from "../finding/columns.ts";
import type { FoundTable } from "../finding/find_table.ts";
import type { Roles } from "../finding/roles.ts";
import type { UnsureRow } from "../finding/summaries.ts";
import type { Profile } from "../finding/tally.ts";
import type { Title } from "../finding/titles.ts";
import type { Grid } from "../grid.ts";
import type { RowNumbers } from "./row_numbers.ts";
import type { StoredTable } from "./stored_table.ts";

/** How a grid was read. */
export interface TableReading {
  file: string;
  grid: Grid;
  profile: Profile;
  columns: Column[];
}

/** A reading whose rows were stored. */
export interface FileTable extends TableReading {
  /** The same each time that the files are read. */
  id: string;
  headerRow?: number;
  roles: Roles;
  /** The name of the column that holds the file's name, if there is one. */
  fileColumn?: string;
  /** Given only where hidden columns are to be left out. */
  isHidden?: ColumnTest;
  /** The stored id of its first row. The others follow. */
  firstId: number;
  rowNumbers: RowNumbers;
  /** By a column's place in the grid, and then by row: the unit that a cell has. */
  units: string[][];
  titles: Title[];
  unsure: UnsureRow[];
  strays: FoundTable["strays"];
  /** The file that this one is a copy of. */
  copyOf?: string;
}

/** Stored rows of one file's table that are under the same titles. */
export interface Stretch extends Omit<Title, "number"> {
  fileTable: FileTable;
  firstId: number;
  lastId: number;
}

export function findStretches(fileTable: FileTable): Stretch[] {
  const { firstId, rowNumbers, titles } = fileTable;
  const stretches: Stretch[] = [];
  let current: Omit<Title, "number"> = {};
  let at = 0;
  const closeAt = (number: number): void => {
    const start = at;
    while (at < rowNumbers.length && rowNumbers.at(at) < number) at++;
    if (at === start) return;
    stretches.push({ ...current, fileTable, firstId: firstId + start, lastId: firstId + at - 1 });
  };
  for (const { number, account, currency } of titles.toSorted((a, b) => a.number - b.number)) {
    closeAt(number);
    current = { account: account ?? current.account, currency: currency ?? current.currency };
  }
  closeAt(Infinity);
  return stretches;
}

/** The SQL condition that picks a file's rows from the stored table. */
export function ownRows({ firstId, rowNumbers }: FileTable): string {
  return `id BETWEEN ${firstId} AND ${firstId + rowNumbers.length - 1}`;
}

/** The place in the stored table of a file's column, if it has one at that place in its grid. */
export function storedPlace(
  stored: StoredTable,
  { columns }: TableReading,
  index: number | undefined,
): number | undefined {
  const column = columns.find((column) => column.index === index);
  return column && stored.placeOf(column.name);
}
