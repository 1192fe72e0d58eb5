/** One SQL table, which the tables of one or more files are added to. */
import type { DatabaseSync, StatementSync } from "node:sqlite";
import { tooLarge } from "../../parsing/problem.ts";
import { type ColumnType, freeName, type Value } from "../finding/columns.ts";
import { MAX_COLUMNS } from "../limits.ts";
import { folded } from "../vocabulary.ts";

const AFFINITY = { text: "TEXT", date: "TEXT", integer: "INTEGER", number: "REAL" };
/** Many rows in one statement go in several times as fast as one at a time. */
const VALUES_AT_ONCE = 200;

export interface NamedColumn {
  name: string;
  type: ColumnType;
  /** The unit of all its numbers that have one. */
  unit?: string;
  /** Where all its numbers are whole cents: the size of the largest. */
  centsUpTo?: number;
  /** Some of its dates have a time of day. */
  hasTimes?: boolean;
  /** A sheet hides it, and it is to stay out of a result unless it is asked for. */
  isHidden?: boolean;
  /** The column whose marks say which of its amounts are debits, and the one that applies them. */
  signs?: { marks: string; signed: string };
  /** Where its amounts are in several currencies: the column that says which, and how they are written. */
  currencies?: { column: string; written: string[] };
}

export interface Inserter {
  /** Takes the values of one row after another. */
  add(value: Value): void;
  end(): void;
}

/** It is stored under a name that no query can know, and its columns as `c0`, `c1` and so on. */
export class StoredTable {
  readonly storedAs: string = `s${crypto.randomUUID().replaceAll("-", "")}`;
  readonly columns: NamedColumn[] = [];
  rows = 0;

  constructor(readonly db: DatabaseSync) {
    db.exec(`CREATE TABLE ${this.storedAs} (id INTEGER PRIMARY KEY)`);
  }

  /** Adds the columns that are new, and gives a way to add rows of them. */
  inserter(columns: NamedColumn[]): Inserter {
    const targets = columns.map((column) => `c${this.#place(column)}`).join();
    const marks = `(${columns.map(() => "?").join()})`;
    const prepare = (rows: number): StatementSync =>
      this.db.prepare(
        `INSERT INTO ${this.storedAs} (${targets}) VALUES ${Array(rows).fill(marks).join()}`,
      );
    const rowsAtOnce = Math.ceil(VALUES_AT_ONCE / (columns.length || 1));
    const waiting: Value[] = Array(rowsAtOnce * columns.length).fill(null);
    let length = 0;
    let full: StatementSync | undefined;
    return {
      add: (value) => {
        waiting[length++] = value;
        if (length < waiting.length) return;
        full ??= prepare(rowsAtOnce);
        full.run(...waiting);
        this.rows += rowsAtOnce;
        length = 0;
      },
      end: () => {
        if (length === 0) return;
        prepare(length / columns.length).run(...waiting.slice(0, length));
        this.rows += length / columns.length;
      },
    };
  }

  /** Adds a column that is worked out from others, under a free name. Gives its place. */
  derive(column: NamedColumn): number {
    const taken = new Set(this.columns.map(({ name }) => folded(name)));
    return this.#place({ ...column, name: freeName(column.name, taken) });
  }

  /** Where the column of this name is, or -1. */
  placeOf(name: string): number {
    const key = folded(name);
    return this.columns.findIndex((column) => folded(column.name) === key);
  }

  #place(column: NamedColumn): number {
    const { name, type } = column;
    const known = this.placeOf(name);
    if (known >= 0) return known;
    const place = this.columns.length;
    if (place > MAX_COLUMNS) throw tooLarge(`${MAX_COLUMNS} columns`);
    this.db.exec(`ALTER TABLE ${this.storedAs} ADD c${place} ${AFFINITY[type]}`);
    this.columns.push({ ...column });
    return place;
  }
}
