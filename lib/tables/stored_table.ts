/** One SQL table, which the tables of one or more files are added to. */
import type { DatabaseSync, StatementSync } from "node:sqlite";
import { tooLarge } from "../formats/problem.ts";
import type { ColumnType, Value } from "./columns.ts";
import { MAX_COLUMNS } from "./limits.ts";
import { folded } from "./vocabulary.ts";

const AFFINITY = { text: "TEXT", date: "TEXT", integer: "INTEGER", number: "REAL" };
/** Many rows in one statement go in several times as fast as one at a time. */
const VALUES_AT_ONCE = 500;

export interface NamedColumn {
  name: string;
  type: ColumnType;
}

/** It is stored under a name that no query can know, and its columns as `c0`, `c1` and so on. */
export class StoredTable {
  readonly storedAs: string = `s${crypto.randomUUID().replaceAll("-", "")}`;
  readonly columns: NamedColumn[] = [];
  rows = 0;

  constructor(private db: DatabaseSync) {
    db.exec(`CREATE TABLE ${this.storedAs} (id INTEGER PRIMARY KEY)`);
  }

  /** Adds the columns that are new, and gives a function that takes their values, row after row. */
  inserter(columns: NamedColumn[]): (values: Value[]) => void {
    const targets = columns.map((column) => `c${this.#place(column)}`).join();
    const marks = `(${columns.map(() => "?").join()})`;
    const prepare = (rows: number): StatementSync =>
      this.db.prepare(
        `INSERT INTO ${this.storedAs} (${targets}) VALUES ${Array(rows).fill(marks).join()}`,
      );
    const width = columns.length;
    const rowsAtOnce = Math.ceil(VALUES_AT_ONCE / width);
    const [many, one] = [prepare(rowsAtOnce), prepare(1)];
    return (values) => {
      for (let at = 0; at < values.length;) {
        const rows = values.length - at >= rowsAtOnce * width ? rowsAtOnce : 1;
        (rows === 1 ? one : many).run(...values.slice(at, at + rows * width));
        at += rows * width;
        this.rows += rows;
      }
    };
  }

  #place({ name, type }: NamedColumn): number {
    const key = folded(name);
    const known = this.columns.findIndex((column) => folded(column.name) === key);
    if (known >= 0) return known;
    const place = this.columns.length;
    if (place > MAX_COLUMNS) throw tooLarge(`${MAX_COLUMNS} columns`);
    this.db.exec(`ALTER TABLE ${this.storedAs} ADD c${place} ${AFFINITY[type]}`);
    this.columns.push({ name, type });
    return place;
  }
}
