import { UserError } from "../base/errors.ts";
import type { JobContext } from "../jobs/context.ts";
import { MAIN_TABLE, type TableInfo } from "./catalogue.ts";
import { newDatabase } from "./loading/database.ts";
import { type GivenTable, storeGiven, storeRepeats } from "./loading/given.ts";
import type { Loaded } from "./loading/load.ts";
import { type TablesRequest, withTables } from "./loading/reuse.ts";
import { type RowRange, select, type SelectedRows } from "./sql/select.ts";

export interface QueryRequest extends TablesRequest, RowRange {
  /** Without it, the main table's rows are given. */
  sql?: string;
  /** With these, the files are loaded only if the query needs one of their tables too. */
  given?: GivenTable[];
}

export interface QueryResult extends SelectedRows {
  /** The main table, any other sheets, and last the list of what was set aside. */
  tables: TableInfo[];
}

/** Job: loads some files as tables, unless that was done before, and runs one SELECT over them. */
export async function queryTables(
  { given, ...request }: QueryRequest,
  job: JobContext,
): Promise<QueryResult> {
  const { sql = `SELECT * FROM ${MAIN_TABLE} LIMIT ${request.offset + request.limit}` } = request;
  const run = (loaded: Loaded): QueryResult => {
    return { ...select(loaded, sql, request, job), tables: loaded.tables };
  };
  if (!given) return await withTables(request, job, run);

  const db = newDatabase();
  try {
    return run({
      db,
      tables: [...given.map((table) => storeGiven(db, table)), storeRepeats(db, given)],
    });
  } catch (error) {
    const lacksTable = error instanceof UserError && error.message.includes("no such table");
    if (!lacksTable || request.files.length === 0) throw error;
  } finally {
    db.close();
  }
  return await withTables({ ...request, mayKeepOpen: false }, job, ({ db, tables }) => {
    db.setAuthorizer(null);
    db.exec("PRAGMA query_only = OFF");
    return run({
      db,
      tables: tables.toSpliced(-1, 0, ...given.map((table) => storeGiven(db, table))),
    });
  });
}
