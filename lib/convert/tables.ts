/** Reads tables, or the results of queries, as sheets to write. */
import { Buffer } from "node:buffer";
import { UserError } from "../base/errors.ts";
import { count, quote } from "../base/words.ts";
import type { JobContext } from "../jobs/context.ts";
import { currencyKey } from "../math/currency.ts";
import { type Assumption, MAIN_TABLE, type Omission } from "../tables/catalogue.ts";
import { type Value, valueOf } from "../tables/columns.ts";
import { csvGrid } from "../tables/csv.ts";
import { MAX_ROWS } from "../tables/limits.ts";
import { gridsOf } from "../tables/open.ts";
import { assumptionsOf, remarksOf } from "../tables/remarks.ts";
import { typedRows, type TypedTable } from "../tables/typed_rows.ts";
import { splitName } from "../text/file_names.ts";
import { withLineFeeds } from "../text/lines.ts";
import { looksLikeFormula, writeCsv } from "./csv.ts";
import { withInput } from "./open.ts";
import type { Recipe, TableSource, Write } from "./recipe.ts";
import type { Sheet } from "./sheet.ts";
import { requireFit, writeXlsx } from "./xlsx.ts";

type TableRecipe = Extract<Recipe, { tables: unknown }>;

/** `notes` say whatever was assumed or left out. */
interface Reading {
  sheets: Sheet[];
  notes: string[];
}

const EXAMPLES = 3;
const CHUNK_CHARS = 256 * 1024;

export async function writeTables(
  recipe: TableRecipe,
  write: Write,
  job: JobContext,
): Promise<void> {
  const { sheets } = await readTables(recipe, job);
  if (recipe.make === "xlsx") await writeXlsx(sheets, write);
  else writeCsv(sheets[0]!, recipe.hasDecimalComma, write);
}

/** The sheets that a recipe writes. */
export async function readTables({ make, tables }: TableRecipe, job: JobContext): Promise<Reading> {
  const sheets: Sheet[] = [];
  const notes: string[] = [];
  for (const source of tables) {
    const isQuery = source.sql !== undefined || source.namesFiles;
    const reading = await (isQuery ? queried(source, job) : whole(source, make === "csv", job));
    sheets.push(...reading.sheets);
    notes.push(...reading.notes);
  }
  if (make === "xlsx") sheets.forEach(requireFit);
  if (make === "csv" && sheets[0]!.rows.some((row) => row.some(looksLikeFormula))) {
    notes.push("Text that a spreadsheet would run as a formula gets a ' in front");
  }
  return { sheets, notes };
}

/** A workbook of CSV text. Titles and totals were put there on purpose, so every row stays. */
export async function workbookOf(
  name: string,
  text: string,
): Promise<{ bytes: Uint8Array; notes: string[] }> {
  const table = await typedRows(
    await csvGrid(chunksOf(withLineFeeds(text.replace(/^\ufeff/, "")))),
  );
  const sheet = table ? everyRowOf(table) : { rows: [] };
  const blocks: Uint8Array[] = [];
  await writeXlsx([{ name, ...sheet }], (block) => blocks.push(block));
  const doubts = assumptionsOf(table ? [table] : []).map(({ column, text, value }) =>
    `${quote(column)} is ambiguous: ${quote(text)} was read as ${value}. ` +
    "Dates such as 2025-01-31, and numbers such as 1234.50, have only one reading"
  );
  return { bytes: Buffer.concat(blocks), notes: [...doubts, ...table ? unitNotes(table) : []] };
}

async function* chunksOf(text: string): AsyncGenerator<{ text: string }> {
  for (let at = 0; at < text.length; at += CHUNK_CHARS) {
    yield { text: text.slice(at, at + CHUNK_CHARS) };
  }
}

function everyRowOf(table: TypedTable): Omit<Sheet, "name"> {
  const { kept, setAside, profile, headerRow } = table;
  const columns = new Map(table.columns.map((column) => [column.index, column]));
  const rows: Value[][] = [];
  if (headerRow) rows[headerRow - 1] = profile.headings.map((heading) => heading || null);
  for (const { number, entries } of [...kept, ...setAside.map(({ row }) => row)]) {
    rows[number - 1] = entries.map((entry, index) => {
      const column = columns.get(index);
      const value = column && !mixesUnits(table, index) ? valueOf(entry, column) : undefined;
      return value ?? (entry.text || null);
    });
  }
  return {
    rows: Array.from(rows, (row) => row ?? []),
    header: headerRow ? headerRow - 1 : undefined,
    percentages: [...columns.keys()].filter((index) => unitsOf(table, index).join() === "%"),
  };
}

function whole(source: TableSource, isOneSheet: boolean, job: JobContext): Promise<Reading> {
  const { location, name } = source.files[0]!;
  return withInput(location, job, async (at) => {
    const sheets: Sheet[] = [];
    const notes: string[] = [];
    for await (const grid of gridsOf(at)) {
      const table = await typedRows(grid, source, job);
      if (!table) continue;
      if (grid.isHidden || (isOneSheet && sheets.length > 0)) {
        const why = grid.isHidden ? "it is hidden" : "a CSV holds one table";
        notes.push(
          `The sheet ${quote(grid.sheet!)} is left out, as ${why}. sql can select from it`,
        );
        continue;
      }
      sheets.push({ name: grid.sheet ?? stemOf(name), ...sheetOf(table) });
      notes.push(...notesOn(table).map((note) => `In ${quote(grid.sheet ?? name)}: ${note}`));
    }
    if (sheets.length === 0) throw new UserError("it has no table that is not empty or hidden");
    return { sheets, notes };
  });
}

function sheetOf(table: TypedTable): Omit<Sheet, "name"> {
  const { columns, rows, kept, headerRow } = table;
  const percentages: number[] = [];
  for (const [place, { index }] of columns.entries()) {
    if (unitsOf(table, index).join() === "%") percentages.push(place);
    if (!mixesUnits(table, index)) continue;
    for (const [at, row] of rows.entries()) row[place] = kept[at]!.entries[index]?.text || null;
  }
  if (!headerRow) return { rows, percentages };
  return { rows: [columns.map(({ name }) => name), ...rows], header: 0, percentages };
}

function unitsOf({ profile, columns }: TypedTable, index: number): string[] {
  const isText = columns.find((column) => column.index === index)?.type === "text";
  return isText ? [] : [...profile.tallies[index]?.units ?? []].filter((unit) => unit !== "D/C");
}

/** As bare numbers, such amounts could no longer be told apart. */
function mixesUnits(table: TypedTable, index: number): boolean {
  if ((table.profile.tallies[index]?.units.size ?? 0) < 2) return false;
  return new Set(unitsOf(table, index).map(currencyKey)).size > 1;
}

function unitNotes(table: TypedTable): string[] {
  return table.columns.flatMap(({ name, index }) => {
    const [unit = "%"] = unitsOf(table, index);
    if (mixesUnits(table, index)) return [`${quote(name)} stays text, to keep each cell's unit`];
    return unit === "%" ? [] : [`${quote(name)} becomes plain numbers, without ${quote(unit)}`];
  });
}

function notesOn(table: TypedTable): string[] {
  const omissions = Array.from(
    Map.groupBy(table.setAside, ({ reason }) => reason),
    ([reason, rows]): Omission => {
      const first = rows.slice(0, EXAMPLES).map(({ row: { number, entries } }) => {
        const text = entries.map((entry) => entry.text).filter(Boolean).join(" ");
        return { file: "", row: number, text };
      });
      return { reason, count: rows.length, first };
    },
  );
  return [
    ...assumptionsOf([table]).map(assumptionNote),
    ...omissions.map(omissionNote),
    ...remarksOf([table]),
    ...unitNotes(table),
  ];
}

async function queried(source: TableSource, job: JobContext): Promise<Reading> {
  const { queryTables } = await import("../tables/query.ts");
  const { files, sql = `SELECT * FROM ${MAIN_TABLE}` } = source;
  const request = { ...source, sql, mayLinger: false, offset: 0, limit: MAX_ROWS };
  const { header, rows, total, used, skipped } = await queryTables(request, job);
  if (total !== rows.length) {
    throw new UserError(`The query gives over ${MAX_ROWS} rows, which is the limit.`);
  }
  const notes = used.flatMap(({ assumptions, omissions, remarks }) => [
    ...assumptions.map(assumptionNote),
    ...omissions.map(omissionNote),
    ...remarks,
  ]);
  if (skipped.count > 0) {
    notes.push(`A sum or average leaves out ${count(skipped.count, "value")} that is no number`);
  }
  const name = files.length === 1 ? stemOf(files[0]!.name) : "";
  return { sheets: [{ name, rows: [header, ...rows], header: 0 }], notes };
}

function assumptionNote({ column, text, value, otherwise }: Assumption): string {
  const argument = otherwise === "point" || otherwise === "comma" ? "decimal" : "date_order";
  return `${quote(column)} is ambiguous: ${quote(text)} is read as ${value}. ` +
    `To change that, set ${argument} to ${otherwise}`;
}

function omissionNote({ reason, column, count: total, first }: Omission): string {
  const what = column === undefined
    ? `${count(total, "row is", "rows are")} left out`
    : `${count(total, "cell")} of ${quote(column)} will be empty`;
  const examples = first.slice(0, EXAMPLES).map(({ row, text }) =>
    `row ${row} ${quote(text.slice(0, 60).toWellFormed())}`
  );
  return `${what} (${reason}): ${examples.join(", ")}${total > EXAMPLES ? "…" : ""}`;
}

function stemOf(path: string): string {
  return splitName(path.split("/").at(-1)!)[0];
}
