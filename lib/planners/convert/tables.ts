/** Plans that make workbooks and CSV files. */
import { UserError } from "../../base/errors.ts";
import { count } from "../../base/words.ts";
import type { TableSource } from "../../convert/recipe.ts";
import { countRows } from "../../convert/sheet.ts";
import { readTables } from "../../convert/tables.ts";
import type { CheckedPath } from "../../sandbox/checked_path.ts";
import { MAX_FILES } from "../../tables/limits.ts";
import { type Draft, type Found, refusal } from "./draft.ts";

type Make = "xlsx" | "csv";

const TABLE_NAME = /\.(csv|tsv|txt|xls[xmb]?|ods)(\.gz)?$/i;

/** Each input is a sheet, or all the sheets of its workbook. A glob's files are joined into one. */
export async function planTables(draft: Draft, make: Make): Promise<void> {
  const { inputs, to, decimal, dateOrder } = draft.request;
  const sourceOf = (files: Found[]): TableSource => ({
    files: files.map(({ entry: { location, name } }) => ({ location, name })),
    namesFiles: files.length > 1,
    sql: files[0]!.input.sql,
    decimal,
    dateOrder,
  });
  if (make === "csv" && inputs.length > 1 && !draft.isForEach) {
    throw new UserError(
      'A CSV holds one table. Join files with a glob, make an .xlsx, or make many with "{name}.csv".',
    );
  }
  const tables: TableSource[] = [];
  for (const input of inputs) {
    const files = await draft.files(input, "tables", (name) => TABLE_NAME.test(name));
    if (files.length > MAX_FILES) {
      throw refusal(input, `it is over the limit of ${MAX_FILES} files`);
    }
    if (!draft.isForEach) {
      tables.push(sourceOf(files));
      continue;
    }
    await draft.each(
      files,
      (one) => add(draft.destination(one.entry), [sourceOf([one])], draft, make),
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
  const recipe = { make, tables, hasDecimalComma };
  const { sheets, notes } = await readTables(recipe, draft.job);
  for (const note of notes) draft.plan.warn(`${note}.`);
  let rows = 0;
  for (const sheet of sheets) rows += countRows(sheet) - (sheet.header === undefined ? 0 : 1);
  const details = [
    sheets.length > 1 && count(sheets.length, "sheet"),
    count(rows, "row"),
    hasDecimalComma && "with semicolons and decimal commas, as in this computer's region",
  ];
  draft.make(to, recipe, details.filter(Boolean).join(", "));
}
