import * as z from "zod";
import { type Context, defineTool, type Tool } from "../lib/app/tool.ts";
import { count, printable, quote } from "../lib/base/words.ts";
import type { Assumption, Omission, TableInfo } from "../lib/tables/catalogue.ts";
import type { Value } from "../lib/tables/columns.ts";
import { tableFiles } from "../lib/tables/files.ts";
import type { QueryResult } from "../lib/tables/query.ts";
import { fitting, lines, paragraphs, sample, section } from "./support/layout.ts";
import * as field from "./support/fields.ts";

const MAX_ROWS = 500;
const SAMPLE_ROWS = 5;
const CELL_CHARS = 500;
const EXAMPLE_CHARS = 70;
const ROWS_CHARS = 20_000;
const NOTES_CHARS = 5000;
const SCHEMA_CHARS = 10_000;

export const queryTable: Tool = defineTool({
  name: "query_table",
  title: "Query a table",
  description:
    "Runs one SQLite SELECT over a CSV or spreadsheet as table t (other sheets by name), with " +
    "exact sums and ISO dates. Use it to total or filter statements. Without sql it describes " +
    "the table.",
  input: {
    path: field.path.describe("A glob joins files, adding the column file"),
    sql: z.string().optional(),
    sheet: z.string().optional(),
    decimal: z.enum(["point", "comma"]).optional(),
    date_order: z.enum(["dmy", "mdy"]).optional(),
    header_row: z.int().min(0).optional().describe("0: none"),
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
    const { files, namesFiles } = await tableFiles(args.path, context.paths, context.jobs);
    const result = await context.jobs.run("queryTables", {
      files,
      namesFiles,
      mayLinger: context.hasCache,
      sheet: args.sheet || undefined,
      headerRow: args.header_row,
      decimal,
      dateOrder: args.date_order,
      sql,
      offset,
      limit: sql ? MAX_ROWS : SAMPLE_ROWS,
    });
    const names = sample(files, 24, ({ name }) => printable(name), 2000).join(", ");
    return paragraphs(
      sql ? answerOf(result, offset, context) : descriptionOf(result, context),
      namesFiles && `From ${count(files.length, "file")}: ${names}`,
      section("Notes", notesOf(result, { namesFiles, isAnswer: sql !== undefined }, context)),
    );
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

function notesOf(
  { tables, used, skipped }: QueryResult,
  { namesFiles, isAnswer }: { namesFiles: boolean; isAnswer: boolean },
  context: Context,
): string[] {
  const [main, ...others] = tables.slice(0, -1) as [TableInfo, ...TableInfo[]];
  const listing = `SELECT * FROM ${tables.at(-1)!.names[0]}`;
  const notes = used.flatMap(({ names, assumptions, omissions, remarks }) =>
    [
      ...assumptions.map((assumption) => assumptionNote(assumption, context)),
      ...omissions.toSorted((a, b) => Number(!a.column) - Number(!b.column))
        .map((omission) => omissionNote(omission, namesFiles, listing)),
      ...remarks,
    ].map((note) => names[0] === main.names[0] ? note : `In ${sqlName(names[0]!)}: ${note}`)
  );
  if (skipped.count > 0) {
    const values = count(
      skipped.count,
      "value that is not a number",
      "values that are not numbers",
    );
    notes.unshift(
      `A sum or average left out ${values}: ${[...skipped.first].map(example).join(", ")}`,
    );
  }
  if (isAnswer && others.length > 0 && used.length === 1 && used[0]!.storedAs === main.storedAs) {
    const rest = sample(others, 12, ({ names }) => sqlName(names[0]!)).join(", ");
    notes.push(`t is the sheet ${main.sheets.map(quote).join(", ")}. Not in it: ${rest}`);
  }
  return sample(notes, Infinity, (note) => `${note}.`, NOTES_CHARS);
}

function assumptionNote(
  { column, text, value, otherwise }: Assumption,
  { spell }: Context,
): string {
  const [assumed, argument] = {
    point: ["a decimal comma", "decimal"],
    comma: ["a decimal point", "decimal"],
    dmy: ["the month first", "date_order"],
    mdy: ["the day first", "date_order"],
  }[otherwise];
  return `${sqlName(column)} is ambiguous: assumed ${assumed}, so ${quote(text)} is ${value}. ` +
    `${spell(argument!, otherwise)} changes that`;
}

function omissionNote(omission: Omission, namesFiles: boolean, listing: string): string {
  const { reason, column, count: total, first } = omission;
  const places = first.map(({ file, row, text }) =>
    `${namesFiles ? `${printable(file)} ` : ""}row ${row} ${example(text)}`
  );
  if (total > first.length) places.push(`and ${total - first.length} more (${listing})`);
  const what = column === undefined
    ? `Set aside ${count(total, "row")} (${reason})`
    : `${count(total, "cell")} of ${sqlName(column)} left out as NULL (${reason})`;
  return `${what}: ${places.join(", ")}`;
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

function example(text: string): string {
  return quote(clipped(text.replace(/\s+/g, " "), EXAMPLE_CHARS));
}

function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;
}

/** A name as a query has to write it. */
function sqlName(name: string): string {
  return `"${printable(name).replaceAll('"', '""')}"`;
}
