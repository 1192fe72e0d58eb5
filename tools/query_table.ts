import * as z from "zod";
import { type Context, defineTool, type Tool } from "../lib/app/tool.ts";
import { count, printable, quote } from "../lib/base/words.ts";
import type { TableInfo } from "../lib/tables/catalogue.ts";
import { findTableFiles } from "../lib/tables/files.ts";
import type { Value } from "../lib/tables/finding/columns.ts";
import type { QueryResult } from "../lib/tables/query.ts";
import { sqlName } from "../lib/tables/wording.ts";
import * as field from "./support/fields.ts";
import { fitting, lines, paragraphs, sample, section } from "./support/layout.ts";
import { requireRecognised } from "./support/scanned_tables.ts";
import { wordBriefly, wordFully } from "./support/table_notes.ts";

const MAX_ROWS = 500;
const SAMPLE_ROWS = 5;
const CELL_CHARS = 500;
const ROWS_CHARS = 20_000;
const SCHEMA_CHARS = 10_000;

export const queryTable: Tool = defineTool({
  name: "query_table",
  title: "Query a table",
  description:
    "Runs one SQLite SELECT over a CSV, spreadsheet, or the longest table of a PDF, scan or document, as t (other sheets by name), with " +
    "exact sums and ISO dates. Use it to total or filter statements. Without sql it describes " +
    "the table. Act on, or pass on, each Check: line.",
  input: {
    path: field.path.describe("A glob joins files, adding the column file"),
    sql: z.string().optional().describe('Quote names: sum("Unit price")'),
    sheet: z.string().optional().describe("The name of the one to be t"),
    ...field.conventions,
    header_row: z.int().min(0).optional().describe("From 1; 0 for none"),
    offset: field.offset,
  },
  effect: "reads",
  command: {
    name: "query",
    summary: "Run SQL over a CSV file or a spreadsheet",
    operands: { path: "FILE", sql: "[SQL]" },
  },
  async run(args, context) {
    const { decimal, offset = 0 } = args;
    const sql = args.sql?.trim() || undefined;
    const { files, namesFiles } = await findTableFiles(args.path, context);
    await requireRecognised(files.map(({ location }) => location), context);
    const result = await context.jobs.run("queryTables", {
      files,
      namesFiles,
      mayKeepOpen: context.hasCache,
      sheet: args.sheet || undefined,
      headerRow: args.header_row,
      decimal,
      dateOrder: args.date_order,
      sql,
      offset,
      limit: sql ? MAX_ROWS : SAMPLE_ROWS,
    });
    const origin = {
      files: namesFiles ? files.map(({ name }) => name) : [],
      isSheetChosen: Boolean(args.sheet),
    };
    return sql
      ? paragraphs(answerOf(result, offset, context), wordBriefly(result, origin, context))
      : paragraphs(descriptionOf(result, context), wordFully(result, origin, context));
  },
});

function answerOf(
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

function descriptionOf({ tables, header, rows }: QueryResult, { spell }: Context): string {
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
