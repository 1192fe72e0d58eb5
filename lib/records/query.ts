/** Runs a query over the tables that are built from files' records. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { JobContext } from "../jobs/context.ts";
import { type QueryRequest, type QueryResult, queryTables } from "../tables/query.ts";
import { type NamedFinding, nameFindings } from "./finding.ts";
import { buildInvoiceTable } from "./invoices/table.ts";
import type { RecordTable } from "./names.ts";
import { readRecords } from "./read.ts";
import { buildLedgerTables } from "./statements/tables.ts";

export interface RecordsRequest extends Omit<QueryRequest, "given"> {
  findings: NamedFinding[];
  /** The tables to build. */
  names: RecordTable[];
}

/**
 * Job: like `queryTables`, with `files` loaded only if the query names one of their tables too.
 * Without `sql`, it gives the first rows of the first table that has any.
 */
export function queryRecords(
  { findings, names, ...request }: RecordsRequest,
  job: JobContext,
): Promise<QueryResult> {
  const given = [
    ...names.some((name) => name !== "invoices") ? buildLedgerTables(findings) : [],
    ...names.includes("invoices") ? [buildInvoiceTable(findings)] : [],
  ].filter(({ name }) => names.some((one) => one === name));
  const shown = given.find(({ rows }) => rows.length > 0) ?? given[0]!;
  const { sql = `SELECT * FROM ${shown.name} LIMIT ${request.limit}` } = request;
  return queryTables({ ...request, sql, given }, job);
}

/** Like {@link queryRecords}, for `files` whose scans have all been recognised. */
export async function readAndQuery(
  request: Omit<RecordsRequest, "findings">,
  job: JobContext,
): Promise<QueryResult> {
  const { files, decimal, dateOrder } = request;
  const locations = files.map(({ location }) => location);
  const read = await readRecords({ locations, decimal, dateOrder }, job);
  await job.checkpoint();
  const findings = files.flatMap(({ name, location }, at) => {
    const outer = location.inner ? name.slice(0, -location.inner.length - 1) : name;
    return nameFindings(outer, read[at]!);
  });
  const unread = findings.find(({ waiting }) => waiting);
  if (unread) throw new UserError(`${quote(unread.file)} has not been recognised yet. Ask again.`);
  return await queryRecords({ ...request, findings }, job);
}
