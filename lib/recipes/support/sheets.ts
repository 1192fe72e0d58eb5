/** Reads tables, or the results of queries, as sheets to write. */
import { UserError } from "../../base/errors.ts";
import { count, quote } from "../../base/words.ts";
import type { ColumnTest } from "../../formats/table.ts";
import type { JobContext } from "../../jobs/context.ts";
import type { RecordTable } from "../../records/names.ts";
import { layOutConverted } from "../../tables/as_sheet.ts";
import { MAIN_TABLE } from "../../tables/catalogue.ts";
import type { Column, Conventions } from "../../tables/finding/columns.ts";
import { MAX_FILES, MAX_ROWS } from "../../tables/limits.ts";
import type { TableFile } from "../../tables/loading/load.ts";
import { readGrids } from "../../tables/open.ts";
import { notesBearingOn, notesOnQuery } from "../../tables/query_notes.ts";
import { listAssumptions, listRemarks } from "../../tables/remarks.ts";
import type { SelectedRows } from "../../tables/sql/select.ts";
import type { TypedTable } from "../../tables/typed_rows.ts";
import { wordAssumption, wordOmission } from "../../tables/wording.ts";
import { extensionOf } from "../../text/categories.ts";
import { hasTableName, splitName } from "../../text/file_names.ts";
import { looksLikeFormula } from "../../writers/sheets/csv.ts";
import { figureIn } from "../../writers/sheets/figure.ts";
import type { Sheet, SheetCell } from "../../writers/sheets/sheet.ts";
import { requireFit } from "../../writers/sheets/xlsx.ts";
import { type ConvertInput, refusal } from "../request.ts";
import type { Found } from "./draft.ts";
import { withInput } from "./open.ts";

export interface TableSource extends Conventions {
  files: TableFile[];
  /** Adds a column with each row's file. */
  namesFiles: boolean;
  sql?: string;
  sheet?: string;
  headerRow?: number;
  /** The tables of records that `sql` names. */
  records?: RecordTable[];
}

/** For the files of one input. */
export function toSource(found: Found[], { decimal, dateOrder }: Conventions): TableSource {
  const { input } = found[0]!;
  const { sql, records, sheet, headerRow } = input;
  if (found.length > MAX_FILES && !records) {
    throw refusal(input, `it is over the limit of ${MAX_FILES} files`);
  }
  const files = found.map(({ entry: { location, name } }) => ({ location, name }));
  return {
    files,
    namesFiles: files.length > 1,
    sql,
    records,
    sheet,
    headerRow,
    decimal,
    dateOrder,
  };
}

/** Any format may have tables, so a glob that names an ending is taken at its word. */
export function mayBeTable({ path, records }: ConvertInput, name: string): boolean {
  const asked = extensionOf(path);
  return Boolean(records) || hasTableName(name) || (asked !== "" && extensionOf(name) === asked);
}

/** `notes` say whatever was assumed or left out. */
interface Reading {
  sheets: Sheet[];
  notes: string[];
  /** Which papers the rows are from. It is no cause for doubt. */
  coverage?: string[];
}

/** The sheets that a recipe writes. */
export async function readTables(
  { make, tables }: { make: "xlsx" | "csv"; tables: TableSource[] },
  job: JobContext,
): Promise<Reading> {
  const sheets: Sheet[] = [];
  const notes: string[] = [];
  const coverage: string[] = [];
  for (const source of tables) {
    const isQuery = source.sql !== undefined || source.namesFiles;
    const reading = await (isQuery ? queried(source, job) : whole(source, make === "csv", job));
    sheets.push(...reading.sheets);
    notes.push(...reading.notes);
    coverage.push(...reading.coverage ?? []);
  }
  if (make === "xlsx") sheets.forEach(requireFit);
  if (make === "csv" && sheets[0]!.rows.some((row) => row.some(looksLikeFormula))) {
    notes.push("Text that a spreadsheet would run as a formula gets a ' in front");
  }
  return { sheets, notes, coverage };
}

function whole(source: TableSource, isOneSheet: boolean, job: JobContext): Promise<Reading> {
  const { location, name } = source.files[0]!;
  return withInput(location, job, async (at) => {
    const sheets: Sheet[] = [];
    const notes: string[] = [];
    for await (const grid of readGrids(at)) {
      const converted = await layOutConverted(grid, source, job);
      if (!converted) continue;
      if (grid.isHidden || (isOneSheet && (sheets.length > 0 || grid.isMinor))) {
        const why = grid.isHidden ? "it is hidden" : "a CSV holds one table";
        notes.push(
          `The sheet ${quote(grid.sheet!)} is left out, as ${why}. sql can select from it`,
        );
        continue;
      }
      const { table, layout, isHidden } = converted;
      sheets.push({ name: grid.sheet ?? stemOf(name), ...layout });
      notes.push(
        ...notesOn(table, isHidden).map((note) => `In ${quote(grid.sheet ?? name)}: ${note}`),
      );
    }
    if (sheets.length === 0) throw new UserError("it has no table that is not empty or hidden");
    return { sheets, notes };
  });
}

function notesOn(table: TypedTable, isHidden: ColumnTest = () => false): string[] {
  const shown = { ...table, columns: table.columns.filter(({ index }) => !isHidden(index)) };
  return [
    ...hiddenNotes(nameHidden(table, isHidden)),
    ...listAssumptions([shown]).map((one) => wordAssumption(one)),
    ...shown.columns.flatMap((column) => noteTexts(column, table)),
    ...listRemarks([shown]).map(({ text }) => text),
  ];
}

/** A spreadsheet's sum passes over text in silence. */
function noteTexts({ index, name, type }: Column, { profile }: TypedTable): string[] {
  const { texts = 0, clocks = 0 } = profile.tallies[index] ?? {};
  if (type === "text" || type === "date" || texts === clocks) return [];
  return [
    `${quote(name)} has ${
      count(texts - clocks, "cell that is", "cells that are")
    } no number, and will be text`,
  ];
}

/** The hidden columns that hold something. One beside the table has only its number. */
function nameHidden({ columns, setAside }: TypedTable, isHidden: ColumnTest): string[] {
  const names = new Map(columns.map(({ index, name }) => [index, name]));
  for (const { row } of setAside) {
    for (const [index, { text }] of row.entries.entries()) {
      if (text && !names.has(index)) names.set(index, `c${index + 1}`);
    }
  }
  return [...names].filter(([index]) => isHidden(index)).map(([, name]) => name);
}

function hiddenNotes(names: string[]): string[] {
  if (names.length === 0) return [];
  const subject = count(names.length, "hidden column is", "hidden columns are");
  return [`${subject} left out: ${names.map(quote).join(", ")}. sql that names one gets it`];
}

async function queried(source: TableSource, job: JobContext): Promise<Reading> {
  const { files, records, sql = `SELECT * FROM ${MAIN_TABLE}` } = source;
  const request = {
    ...source,
    sql,
    leavesHiddenOut: true,
    mayKeepOpen: false,
    offset: 0,
    limit: MAX_ROWS,
  };
  const result = records
    ? await (await import("../../records/query.ts")).readAndQuery(
      { ...request, names: records },
      job,
    )
    : await (await import("../../tables/query.ts")).queryTables(request, job);
  if (result.total !== result.rows.length) {
    throw new UserError(`The query gives over ${MAX_ROWS} rows, which is the limit.`);
  }
  const framing = { namesFiles: source.namesFiles, listing: result.tables.at(-1)!.names[0]! };
  const bearing = notesBearingOn(result);
  const notes = [
    ...hiddenNotes(result.hidden),
    ...notesOnQuery(result).map(({ text }) => text),
    ...bearing.flatMap(({ assumptions, omissions, notes }) => [
      ...assumptions.map((one) => wordAssumption(one)),
      ...omissions.map((omission) => wordOmission(omission, framing)),
      ...notes.filter(({ standsAlone }) => !standsAlone).map(({ text }) => text),
    ]),
  ];
  const coverage = bearing.flatMap(({ notes }) => notes).filter(({ standsAlone }) => standsAlone);
  const name = records?.[0] ?? (files.length === 1 ? stemOf(files[0]!.name) : "");
  const sheet = { name, rows: [result.header, ...withUnits(result)], header: 0 };
  return { sheets: [sheet], notes, coverage: coverage.map(({ text }) => text) };
}

function withUnits({ rows, units }: SelectedRows): SheetCell[][] {
  return rows.map((row, at) =>
    row.map((value, place) => {
      const known = units[place];
      const unit = Array.isArray(known) ? known[at] : known;
      // A column of currencies is the file's own text, and must not get into a format as it is.
      const isUnit = typeof unit === "string" &&
        (unit === known || /^[\p{L}\p{Sc}]{1,4}$/u.test(unit));
      return isUnit && typeof value === "number" ? figureIn(value, unit) : value;
    })
  );
}

function stemOf(path: string): string {
  return splitName(path.split("/").at(-1)!)[0];
}
