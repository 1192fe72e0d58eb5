/** A workbook or a CSV file, of tables or of the results of queries. */
import { UserError } from "../base/errors.ts";
import { count } from "../base/words.ts";
import type { Order } from "../changes/plan.ts";
import type { Output } from "../changes/producer.ts";
import type { JobContext } from "../jobs/context.ts";
import { type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { extensionOf } from "../text/categories.ts";
import { separatorFor, writeCsv } from "../writers/sheets/csv.ts";
import { countRows } from "../writers/sheets/sheet.ts";
import { writeXlsx } from "../writers/sheets/xlsx.ts";
import { eachFile, type Recipe } from "./recipe.ts";
import type { Draft } from "./support/draft.ts";
import { mayBeTable, readTables, type TableSource, toSource } from "./support/sheets.ts";
import { verifyCsv, verifyXlsx } from "./support/verify_tables.ts";

type Make = "xlsx" | "csv";

interface TableOrder extends Order {
  make: Make;
  tables: TableSource[];
  hasDecimalComma: boolean;
  /** Of each sheet, as the preview counted them. */
  rows: number[];
}

/** Each input is a sheet, or all the sheets of its workbook. A glob's files are joined into one. */
export async function describe(draft: Draft): Promise<void> {
  const { request } = draft;
  const { inputs, to } = request;
  const make = extensionOf(nameOf(to)) as Make;
  if (make === "csv" && inputs.length > 1 && !draft.isForEach) {
    throw new UserError(
      'A CSV holds one table. Join files with a glob, make an .xlsx, or make many with "{name}.csv".',
    );
  }
  const tables: TableSource[] = [];
  for (const input of inputs) {
    const files = await draft.files(input, "tables", (name) => mayBeTable(input, name));
    if (!draft.isForEach) {
      tables.push(toSource(files, request));
      continue;
    }
    await draft.each(
      files,
      (one) => add(draft.destination(one.entry.name), [toSource([one], request)], draft, make),
    );
  }
  if (!draft.isForEach) await add(to, tables, draft, make);
}

async function add(
  to: CheckedPath,
  tables: TableSource[],
  draft: Draft,
  make: Make,
): Promise<void> {
  const hasDecimalComma = make === "csv" && draft.request.hasDecimalComma;
  const { sheets, notes, coverage = [] } = await readTables({ make, tables }, draft.job);
  for (const note of notes) draft.plan.warn(`${note}.`);
  for (const line of coverage) draft.mention(line);
  if (make === "xlsx" && tables.some(isWholeWorkbook)) {
    draft.mention("Only values carry over from a workbook, and not its formulas, look or charts");
  }
  let rows = 0;
  for (const sheet of sheets) rows += countRows(sheet) - (sheet.header === undefined ? 0 : 1);
  const details = [
    sheets.length > 1 && count(sheets.length, "sheet"),
    count(rows, "row"),
    hasDecimalComma && "with semicolons and decimal commas, as in this computer's region",
  ];
  const order: TableOrder = {
    recipe: "table",
    make,
    tables,
    hasDecimalComma,
    rows: sheets.map(countRows),
  };
  const sources = tables.flatMap(({ files }) => files);
  draft.make(to, { order, sources, detail: details.filter(Boolean).join(", "), parts: [] });
}

function isWholeWorkbook({ files, sql }: TableSource): boolean {
  return !sql && files.some(({ name }) => /^(xls[xmb]?|ods|numbers)$/.test(extensionOf(name)));
}

export const produce: Recipe<TableOrder>["produce"] = eachFile(async (order, write, job) => {
  const { sheets } = await readTables(order, job);
  if (order.make === "xlsx") await writeXlsx(sheets, write);
  else writeCsv(sheets[0]!, order.hasDecimalComma, write);
});

export function verify({ order, path }: Output<TableOrder>, job: JobContext): Promise<void> {
  const { make, rows, hasDecimalComma } = order;
  if (make === "xlsx") return verifyXlsx(path, rows, job);
  return verifyCsv(path, separatorFor(hasDecimalComma), rows[0]!, job);
}
