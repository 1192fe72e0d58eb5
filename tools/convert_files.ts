import * as z from "zod";
import type { Context, Tool } from "../lib/app/tool.ts";
import { UserError } from "../lib/base/errors.ts";
import type { Plan } from "../lib/changes/plan.ts";
import { codePageNamed } from "../lib/formats/support/zip_names.ts";
import type { ConvertInput, Largest } from "../lib/recipes/request.ts";
import { findRecordTables } from "../lib/records/names.ts";
import type { Location } from "../lib/sandbox/checked_path.ts";
import { unwrap } from "../lib/sandbox/spelling.ts";
import type { Conventions } from "../lib/tables/finding/columns.ts";
import { hasTableName } from "../lib/text/file_names.ts";
import { parseSize } from "../lib/walk/conditions.ts";
import { CHART_KINDS } from "../lib/writers/chart/shape.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";
import { findInput } from "./support/inputs.ts";
import { requireRecognised } from "./support/scanned_tables.ts";

const INPUT = {
  inputs: z.array(z.object({
    path: field.path,
    pages: z.string().optional().describe('For a PDF or picture, in order: "3, 1, 5-7, 9-"'),
    rotate: z.number().optional().describe("Degrees clockwise"),
    sql: z.string().optional().describe("As in query_table"),
  })).optional(),
  to: field.path.optional().describe("A name with its ending, or a folder/"),
  max_size: z.string().optional().describe("1600px or 2MB"),
  chart: z.enum(CHART_KINDS).optional().describe("Of sql's labels and numbers, as .png or .svg"),
  searchable: z.boolean().optional().describe("Add OCR text to a .pdf"),
  scan: z.boolean().optional().describe("Crop and flatten photos of paper"),
  password: field.password,
  new_password: z.string().optional().describe(
    "Locks a .pdf or .zip. Empty unlocks a .docx or .xlsx",
  ),
  ...field.conventions,
  encoding: z.string().optional().describe("Of a ZIP's names, if garbled"),
};

/** The figures view also says which sheet and header its query had. */
type Conversion = Omit<z.output<z.ZodObject<typeof INPUT>>, "inputs"> & {
  inputs: Pick<ConvertInput, "path" | "pages" | "rotate" | "sql" | "sheet" | "headerRow">[];
  to: string;
};

export const convertFiles: Tool = defineChangingTool({
  name: "convert_files",
  title: "Convert, zip or unzip",
  description:
    "Use it to zip, unzip, join, split or shrink PDFs, and convert pictures or tables. The " +
    "ending of `to` picks the job: .zip, folder/ (unpack), .pdf, .jpg, .png, .xlsx, .csv; " +
    "{name} or {page} in it makes many. A .pdf also takes Markdown, text, mail and sql. " +
    "A path may be a glob or folder. Previews until confirmed.",
  input: INPUT,
  needs: ["inputs", "to"],
  effect: "adds",
  view: "plan",
  plan: planConversion,
});

export async function planConversion(
  { inputs: typed, to, max_size, decimal, date_order, encoding, ...more }: Conversion,
  context: Context,
): Promise<Plan> {
  const { paths, jobs } = context;
  if (typed.length === 0 || typed.length > field.MAX_BATCH) {
    throw new UserError(`Give from 1 to ${field.MAX_BATCH} inputs. A folder or a glob is one.`);
  }
  const codePage = encoding ? codePageNamed(encoding) : undefined;
  const inputs: ConvertInput[] = [];
  for (const { path, pages, rotate, sql, ...table } of typed) {
    const options = { pages: pages?.trim() || undefined, rotate, sql: sql?.trim() || undefined };
    const input = {
      path,
      ...await findInput(path, { verb: "convert", encoding: codePage }, context),
      ...options,
      ...table,
    };
    inputs.push(await addRecords(input, { decimal, dateOrder: date_order }, context));
  }
  const target = await paths.target(to, "convert to", inputs[0]!.location.file);
  if (hasTableName(target.typedName) || more.chart || inputs.some(({ sql }) => sql)) {
    const files = inputs.filter(({ records }) => !records).flatMap<{ location: Location }>((
      input,
    ) => input.glob?.matches ?? input);
    await requireRecognised(files.map(({ location }) => location), context);
  }
  const { freeSpaceFor } = await import("../lib/recipes/support/space.ts");
  return await jobs.run("planConvert", {
    inputs,
    to: target.path,
    toIs: /[\\/]$/.test(unwrap(to))
      ? "typed as a folder"
      : target.info?.isDirectory
      ? "a folder"
      : undefined,
    largest: largestOf(max_size?.trim()),
    chart: more.chart,
    isSearchable: more.searchable,
    asScan: more.scan,
    password: more.new_password || undefined,
    isUnlocking: more.new_password === "",
    encoding: codePage,
    decimal,
    dateOrder: date_order,
    hasDecimalComma: (0.5).toLocaleString().includes(","),
    freeBytes: freeSpaceFor(target.path),
  });
}

async function addRecords(
  input: ConvertInput,
  conventions: Conventions,
  context: Context,
): Promise<ConvertInput> {
  const named = findRecordTables(input.sql ?? "");
  if (named.length === 0) return input;
  const { prepareRecords } = await import("./support/records.ts");
  return await prepareRecords(input, named, conventions, context);
}

/** A bare number is pixels. */
function largestOf(typed?: string): Largest {
  if (!typed) return {};
  const pixels = /^(\d+) *(px|pixels?)?$/i.exec(typed)?.[1];
  const size = pixels ? Number(pixels) : parseSize(typed);
  if (size === 0) throw new UserError("max_size must be more than 0.");
  return pixels ? { pixels: size } : { bytes: size };
}
