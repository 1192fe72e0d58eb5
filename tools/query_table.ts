import * as z from "zod";
import { type Context, defineTool, type Reply, type Tool } from "../lib/app/tool.ts";
import { UserError } from "../lib/base/errors.ts";
import type { Figures } from "../lib/base/view_data.ts";
import { count, printable, quote } from "../lib/base/words.ts";
import { findRecordTables, RECORD_TABLES, type RecordTable } from "../lib/records/names.ts";
import type { TableInfo } from "../lib/tables/catalogue.ts";
import { findTableFiles } from "../lib/tables/files.ts";
import type { Value } from "../lib/tables/finding/columns.ts";
import type { QueryRequest, QueryResult } from "../lib/tables/query.ts";
import { sqlName, TRY_RECORDS } from "../lib/tables/wording.ts";
import * as field from "./support/fields.ts";
import { fitting, lines, paragraphs, sample, section } from "./support/layout.ts";
import { requireRecognised } from "./support/scanned_tables.ts";
import { wordBriefly, wordFully } from "./support/table_notes.ts";

const MAX_ROWS = 500;
const SAMPLE_ROWS = 5;
const CELL_CHARS = 500;
const ROWS_CHARS = 20_000;
const SCHEMA_CHARS = 10_000;
/** Clients limit a result's size, so the view asks for larger figures itself. */
const FIGURES_CHARS = 60_000;

/** The time after the deadline for the query itself, on what was read until then. */
const QUERY_GRACE_MS = 3000;

type Question = Omit<QueryRequest, "files" | "namesFiles">;

export const QUERY_INPUT = {
  path: field.path.describe(
    "File, folder or glob. A glob joins files into t, adding the column file",
  ),
  sql: z.string().optional().describe('Quote names: sum("Unit price")'),
  sheet: z.string().optional().describe("The name of the one to be t"),
  ...field.conventions,
  header_row: z.int().min(0).optional().describe("From 1; 0 for none"),
  offset: field.offset,
  password: field.password,
};

export const queryTable: Tool = defineTool({
  name: "query_table",
  title: "Query a table",
  description: "Use it for any total or count: one SQLite SELECT, with exact sums and ISO dates. " +
    "t is a CSV, a spreadsheet (other sheets by name), or the longest table of a PDF, scan or " +
    "document. From all files in path, of any format: transactions(date, description, amount, " +
    "currency, balance, category, account, file, place), where money out is negative; statements; " +
    "invoices(date, due, number, issuer, issuer_tax_id, customer, net, tax, withheld, total, " +
    "currency, kind, status, detail, file, place), receipts too. Without sql it describes them. " +
    "Act on, or pass on, each Check: line.",
  input: QUERY_INPUT,
  view: "figures",
  effect: "reads",
  command: {
    name: "query",
    summary: "Run SQL over a table, or over a folder of statements or invoices",
    operands: { path: "PATH", sql: "[SQL]" },
  },
  async run(args, context) {
    const { text, figures } = await answerQuery(args, context);
    const mayGoAlong = context.hasViews && JSON.stringify(figures ?? "").length <= FIGURES_CHARS;
    return { text, figures: mayGoAlong ? figures : undefined };
  },
});

export async function answerQuery(
  args: z.output<z.ZodObject<typeof QUERY_INPUT>>,
  context: Context,
): Promise<Reply> {
  const { path, decimal, offset = 0 } = args;
  const sql = args.sql?.trim() || undefined;
  const request = {
    mayKeepOpen: context.hasCache,
    sheet: args.sheet || undefined,
    headerRow: args.header_row,
    decimal,
    dateOrder: args.date_order,
    sql,
    offset,
    limit: sql ? MAX_ROWS : SAMPLE_ROWS,
  };
  const named = sql ? findRecordTables(sql) : [];
  const onRecords = named.length > 0 && await askRecords(path, named, request, context);
  if (onRecords) return replyWith(onRecords.result, onRecords.notes, offset, context);
  try {
    return await askTables(path, request, context);
  } catch (error) {
    if (sql || !(error instanceof UserError) || !error.message.includes(TRY_RECORDS)) throw error;
    return { text: await describeRecords(path, request, error, context) };
  }
}

async function askTables(path: string, request: Question, context: Context): Promise<Reply> {
  const { files, namesFiles } = await findTableFiles(path, context);
  await requireRecognised(files.map(({ location }) => location), context);
  const result = await context.jobs.run("queryTables", { ...request, files, namesFiles });
  const origin = {
    files: namesFiles ? files.map(({ name }) => name) : [],
    isSheetChosen: Boolean(request.sheet),
  };
  return request.sql
    ? replyWith(result, wordBriefly(result, origin, context), request.offset, context)
    : { text: paragraphs(wordDescription(result, context), wordFully(result, origin, context)) };
}

function replyWith(result: QueryResult, notes: string, offset: number, context: Context): Reply {
  const { header, units, total } = result;
  const clip = (value: Value): Value =>
    typeof value === "string" ? clipped(value, CELL_CHARS) : value;
  const figures: Figures = {
    kind: "figures",
    header,
    rows: result.rows.map((row) => row.map(clip)),
    units,
    offset,
    total,
    notes: notes.split("\n").filter(Boolean),
    canSave: !context.scope.readOnly,
  };
  return { text: paragraphs(wordAnswer(result, offset, context), notes), figures };
}

/** Nothing if the tables that are asked for are a workbook's own sheets. */
async function askRecords(
  path: string,
  asked: readonly RecordTable[],
  request: Question,
  context: Context,
): Promise<{ result: QueryResult; notes: string; isPending: boolean } | undefined> {
  const { findRecords } = await import("./support/records.ts");
  const found = await findRecords(path, asked, request, context);
  if (!found) return undefined;
  const { names, findings, covered, skipped, pending } = found;
  const own = covered.kind === "folder"
    ? undefined
    : await findTableFiles(path, context).catch(() => undefined);
  const result = await context.jobs.extended(QUERY_GRACE_MS).run("queryRecords", {
    ...request,
    files: own?.files ?? [],
    namesFiles: own?.namesFiles ?? false,
    findings,
    names,
  });
  const notes = wordBriefly(result, { files: [], isSheetChosen: true }, context);
  return {
    result,
    notes: lines(notes, skipped, pending),
    isPending: pending !== "",
  };
}

/** For what is no table itself. With no records either, the `refusal` that says so stands. */
async function describeRecords(
  path: string,
  request: Question,
  refusal: UserError,
  context: Context,
): Promise<string> {
  const asked = await askRecords(path, RECORD_TABLES, request, context);
  if (!asked) throw refusal;
  const { tables, used, header, rows } = asked.result;
  if (!asked.isPending && tables.every(({ rows }) => rows === 0)) {
    throw new UserError(lines(refusal.message, asked.notes));
  }
  const tableLine = (table: TableInfo): string =>
    `Table ${table.names[0]}: ${count(table.rows, "row")}; ${columnList(table, SCHEMA_CHARS)}`;
  return paragraphs(
    lines(...tables.slice(0, -1).map(tableLine)),
    rows.length > 0 &&
      lines(`First rows of ${used[0]!.names[0]}:`, ...[header, ...rows].map(rowLine)),
    asked.notes,
  );
}

function wordAnswer(
  { header, rows, total }: QueryResult,
  offset: number,
  { spell }: Context,
): string {
  const shown = fitting(rows.map(rowLine), ROWS_CHARS);
  const end = offset + shown.length;
  const isPastEnd = offset > 0 && shown.length === 0;
  const extent = `rows ${offset + 1}-${end} of ${total ?? "very many"}`;
  return lines(
    rowLine(header),
    ...shown,
    total === 0 && "[No rows.]",
    isPastEnd && `[Nothing at offset ${offset}: the result has ${count(total!, "row")}.]`,
    end < (total ?? Infinity) &&
      `[Showing ${extent}. Continue with ${spell("offset", end)}, or narrow the query.]`,
  );
}

function wordDescription({ tables, header, rows }: QueryResult, { spell }: Context): string {
  const [main, ...others] = tables.slice(0, -1) as [TableInfo, ...TableInfo[]];
  const sheets = main.sheets.length > 0 ? ` (sheet ${main.sheets.map(quote).join(", ")})` : "";
  const start = main.headerRow ? `The header is row ${main.headerRow}` : "It has no header";
  const sheetLine = (table: TableInfo): string =>
    `${sqlName(table.names[0]!)}: ${count(table.rows, "row")}; ${columnList(table, 1000)}`;
  return paragraphs(
    lines(
      `Table t${sheets}: ${count(main.rows, "row")}, ${count(main.columns.length, "column")}`,
      `Columns: ${columnList(main, SCHEMA_CHARS)}`,
      main.headerRow !== 1 && `${start}; ${spell("header_row", 1)} or another row changes that.`,
    ),
    rows.length > 0 &&
      lines("First rows:", ...fitting([header, ...rows].map(rowLine), SCHEMA_CHARS)),
    section("Other sheets, which a query can name", sample(others, 50, sheetLine, SCHEMA_CHARS)),
  );
}

function columnList({ columns }: TableInfo, room: number): string {
  return sample(columns, Infinity, ({ name, type }) => `${sqlName(name)} ${type}`, room).join(", ");
}

function rowLine(values: Value[]): string {
  return values.map(cellText).join(" | ");
}

/** On one line, and with no bar that could pass for the end of the cell. */
function cellText(value: Value): string {
  if (typeof value !== "string") return value === null ? "NULL" : String(value);
  const flat = clipped(value.replace(/\r?\n|\t/g, " "), CELL_CHARS);
  return printable(flat).replace(/(?<!\S)\|(?!\S)/g, "\\|");
}

function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;
}
