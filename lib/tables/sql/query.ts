/** A query that SQLite has accepted, with the tables that it reads. */
import type { TableInfo } from "../catalogue.ts";
import type { Database } from "../loading/database.ts";
import type { NamedColumn } from "../loading/stored_table.ts";
import type { Note } from "../note.ts";
import { folded } from "../vocabulary.ts";
import { Outline } from "./outline.ts";
import type { Edit, Piece } from "./pieces.ts";

export interface TableColumn extends NamedColumn {
  table: TableInfo;
  /** Its name in the stored table. */
  storedAs: string;
}

/** How a query has to change to mean what its writer meant, and what is to be said of that. */
export interface Correction {
  edits: Edit[];
  notes: Note[];
}

interface Origins {
  sources: Piece[];
  calls: Piece[];
  columns: TableColumn[];
}

export const SUMS: string[] = ["sum", "total"];

export class Query {
  readonly outline: Outline;
  readonly columns: TableColumn[];
  #byKey: Map<string, TableColumn[]>;
  #counts = new Map<string, number>();

  constructor(sql: string, tables: TableInfo[], private db: Database) {
    this.columns = tables.flatMap((table) =>
      table.columns.map((column, place) => ({ ...column, table, storedAs: `c${place}` }))
    );
    this.#byKey = Map.groupBy(this.columns, ({ name }) => folded(name));
    this.outline = new Outline(sql, (key) => this.#byKey.has(key));
  }

  /** The tables' columns among some operands. */
  columnsAmong(operands: Piece[]): TableColumn[] {
    const names = operands.filter((piece) =>
      piece.kind === "name" && this.outline.resolve(piece).length === 0
    );
    return [...new Set(names.flatMap(({ key }) => this.#byKey.get(key) ?? []))];
  }

  /** Where a value comes from. It looks into the calls of some functions, and gives any other as it is. */
  trace(value: Piece[], through: string[]): Origins {
    const isOpaque = (piece: Piece): boolean => piece.kind === "call" && !isCall(piece, ...through);
    const sources = this.outline.sourcesOf(value, isOpaque);
    return { sources, calls: sources.filter(isOpaque), columns: this.columnsAmong(sources) };
  }

  /** Every call of one of some functions. */
  callsOf(...names: string[]): Piece[] {
    return this.outline.lists.flat().filter((piece) => isCall(piece, ...names));
  }

  /** The first values of a stored column of text, each once. */
  distinctValues({ storedAs }: TableInfo, column: string, most: number): (string | null)[] {
    const sql = `SELECT DISTINCT ${column} AS value FROM ${storedAs} LIMIT ${most}`;
    return this.db.prepare(sql).all().map(({ value }) => value === null ? null : String(value));
  }

  /** How many rows of a table meet a condition on its stored columns. */
  countRows({ storedAs }: TableInfo, condition: string): number {
    const sql = `SELECT count(*) AS rows FROM ${storedAs} WHERE ${condition}`;
    if (!this.#counts.has(sql)) this.#counts.set(sql, Number(this.db.prepare(sql).get()!.rows));
    return this.#counts.get(sql)!;
  }
}

export function isCall(piece: Piece | undefined, ...names: string[]): boolean {
  return piece?.kind === "call" && names.includes(piece.key);
}
