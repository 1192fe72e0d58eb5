/** Tables whose rows were worked out elsewhere, as a query sees any other. */
import { currencyKey } from "../../math/currency.ts";
import { SET_ASIDE_TABLE, type TableInfo } from "../catalogue.ts";
import type { ColumnType, Value } from "../finding/columns.ts";
import type { Note } from "../note.ts";
import type { Database } from "./database.ts";
import { SetAside } from "./set_aside.ts";
import { type NamedColumn, StoredTable } from "./stored_table.ts";

export interface GivenColumn extends NamedColumn {
  /** Its currency is in the column `currency`. */
  isMoney: boolean;
}

export interface GivenTable {
  name: string;
  columns: GivenColumn[];
  rows: (Value | undefined)[][];
  notes: Note[];
  /** The rows that were left out since another file has them too. */
  repeats?: { file: string; text: string }[];
}

const CURRENCY = "currency";

export function defineColumns(types: Record<string, ColumnType | "money">): GivenColumn[] {
  return Object.entries(types).map(([name, type]) => {
    return { name, type: type === "money" ? "number" : type, isMoney: type === "money" };
  });
}

export function storeGiven(db: Database, { name, columns, rows, notes }: GivenTable): TableInfo {
  const stored = new StoredTable(db);
  const currencyAt = columns.findIndex((column) => column.name === CURRENCY);
  const written = [...new Set(rows.flatMap((row) => row[currencyAt] ?? []).map(String))];
  const isMixed = new Set(written.map(currencyKey)).size > 1;
  const money = isMixed ? { currencies: { column: CURRENCY, written } } : { unit: written[0] };
  const inserter = stored.inserter(
    columns.map(({ isMoney, ...column }) => isMoney ? { ...column, ...money } : column),
  );
  for (const row of rows) for (const value of row) inserter.add(value ?? null);
  inserter.end();
  return { ...describeStored(stored, name), notes };
}

/** The list of what some given tables left out. */
export function storeRepeats(db: Database, tables: GivenTable[]): TableInfo {
  const setAside = new SetAside(db);
  for (const { file, text } of tables.flatMap(({ repeats = [] }) => repeats)) {
    setAside.addRepeat(file, text);
  }
  setAside.end();
  return describeStored(setAside.stored, SET_ASIDE_TABLE);
}

export function describeStored({ storedAs, columns, rows }: StoredTable, name: string): TableInfo {
  return {
    names: [name],
    storedAs,
    columns,
    rows,
    sheets: [],
    omissions: [],
    assumptions: [],
    notes: [],
  };
}
