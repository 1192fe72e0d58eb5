import type { JobContext } from "../jobs/context.ts";
import { MAIN_TABLE, type TableInfo } from "./catalogue.ts";
import { type TablesRequest, withTables } from "./loading/reuse.ts";
import { type RowRange, select, type SelectedRows } from "./sql/select.ts";

export interface QueryRequest extends TablesRequest, RowRange {
  /** Without it, the main table's rows are given. */
  sql?: string;
}

export interface QueryResult extends SelectedRows {
  /** The main table, any other sheets, and last the list of what was set aside. */
  tables: TableInfo[];
}

/** Job: loads some files as tables, unless that was done before, and runs one SELECT over them. */
export function queryTables(request: QueryRequest, job: JobContext): Promise<QueryResult> {
  const { sql = `SELECT * FROM ${MAIN_TABLE} LIMIT ${request.offset + request.limit}` } = request;
  return withTables(
    request,
    job,
    (loaded) => ({ ...select(loaded, sql, request, job), tables: loaded.tables }),
  );
}
