/** The list of every row and cell that was left out of a table. */
import type { DatabaseSync } from "node:sqlite";
import type { Omission } from "../catalogue.ts";
import type { TableReading } from "./file_table.ts";
import { type Inserter, StoredTable } from "./stored_table.ts";

const EXAMPLES_KEPT = 8;
const EXAMPLE_CHARS = 200;

export type Cause = Pick<Omission, "reason" | "column">;

export class SetAside {
  readonly stored: StoredTable;
  #inserter: Inserter;
  /** By the table that they were left out of, and then by their reason. */
  #omissions = new Map<StoredTable, Map<string, Omission>>();

  constructor(db: DatabaseSync) {
    this.stored = new StoredTable(db);
    this.#inserter = this.stored.inserter([
      { name: "file", type: "text" },
      { name: "sheet", type: "text" },
      { name: "row", type: "integer" },
      { name: "reason", type: "text" },
      { name: "text", type: "text" },
    ]);
  }

  add(
    table: StoredTable,
    { file, grid }: TableReading,
    cause: Cause,
    row: number,
    text: string,
  ): void {
    const why = cause.column === undefined ? cause.reason : `${cause.reason} in ${cause.column}`;
    [file, grid.sheet ?? null, row, why, text].forEach(this.#inserter.add);
    const omissions = this.#omissions.get(table) ?? new Map<string, Omission>();
    const omission = omissions.get(why) ?? { ...cause, count: 0, first: [] };
    this.#omissions.set(table, omissions.set(why, omission));
    omission.count++;
    if (omission.first.length < EXAMPLES_KEPT) {
      omission.first.push({ file, row, text: text.slice(0, EXAMPLE_CHARS) });
    }
  }

  /** For a table that is no file's grid. */
  addRepeat(file: string, text: string): void {
    [file, null, null, "also in another file", text].forEach(this.#inserter.add);
  }

  omissionsOf(table: StoredTable): Omission[] {
    return [...this.#omissions.get(table)?.values() ?? []];
  }

  end(): void {
    this.#inserter.end();
  }
}
