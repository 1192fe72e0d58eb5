/** A chart of a table, or of the result of a query, as a PNG or an SVG. */
import { DOMParser, onErrorStopParsing } from "@xmldom/xmldom";
import { UserError } from "../base/errors.ts";
import { count, quote } from "../base/words.ts";
import type { Order } from "../changes/plan.ts";
import type { Output } from "../changes/producer.ts";
import { photoFacts } from "../formats/media/photo.ts";
import { withFile } from "../fs/open_file.ts";
import { type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { MAIN_TABLE } from "../tables/catalogue.ts";
import { extensionOf } from "../text/categories.ts";
import { findChart, objectToKind, type Result, wordLeftOut } from "../writers/chart/shape.ts";
import type { Drawing } from "../writers/chart/svg.ts";
import type { Sheet, SheetCell } from "../writers/sheets/sheet.ts";
import type { Write } from "../writers/write.ts";
import { eachFile, type Recipe } from "./recipe.ts";
import type { Draft, Found } from "./support/draft.ts";
import { mayBeTable, readTables, toSource } from "./support/sheets.ts";

const LOOK = { width: 1200, fontSize: 22, theme: "paper" } as const;

export interface ChartOrder extends Order {
  drawing: Drawing;
  isSvg: boolean;
}

export async function describe(draft: Draft): Promise<void> {
  const [input, other] = draft.request.inputs;
  if (other) throw new UserError("A chart is made of one input. A glob joins several files.");
  const files = await draft.files(input!, "tables", (name) => mayBeTable(input!, name));
  if (!draft.isForEach) return await add(draft.request.to, files, draft);
  await draft.each(files, (file) => add(draft.destination(file.entry.name), [file], draft));
}

async function add(to: CheckedPath, files: Found[], draft: Draft): Promise<void> {
  const { request, job } = draft;
  const refuse = (reason: string): UserError =>
    new UserError(`Cannot make ${quote(nameOf(to))}: ${reason}.`);
  const kind = request.chart;
  if (!kind) throw refuse("an .svg is a chart, so it needs chart: bar, line or pie");
  const source = toSource(files, request);
  // A query leaves out the table's own totals, which would be drawn as one more bar.
  source.sql ??= `SELECT * FROM ${MAIN_TABLE}`;
  const { sheets, notes, coverage = [] } = await readTables(
    { make: "xlsx", tables: [source] },
    job,
  );
  const chart = findChart(toResult(sheets[0]!));
  if (typeof chart === "string") throw refuse(chart);
  const objection = objectToKind(chart, kind);
  if (objection) throw refuse(objection);
  for (const note of notes) draft.plan.warn(`${note}.`);
  for (const line of coverage) draft.mention(line);
  if (chart.leftOut.length > 0) draft.plan.warn(wordLeftOut(chart));
  const drawing = {
    ...LOOK,
    chart,
    kind,
    locale: new Intl.NumberFormat().resolvedOptions().locale,
  };
  const isSvg = extensionOf(nameOf(to)) === "svg";
  if (!isSvg) await (await import("../writers/chart/png.ts")).requireLetters(drawing);
  const order: ChartOrder = { recipe: "chart", drawing, isSvg };
  const detail = `${kind} chart of ${count(chart.labels.length, "label")}`;
  draft.make(to, { order, sources: source.files, detail, parts: [] });
}

function toResult({ rows: [names = [], ...cells] }: Sheet): Result {
  const isFigure = (cell?: SheetCell): cell is Extract<SheetCell, object> =>
    typeof cell === "object" && cell !== null;
  return {
    header: names.map(String),
    rows: cells.map((row) => row.map((cell) => isFigure(cell) ? cell.value : cell)),
    units: names.map((_, place) =>
      cells.map((row) => isFigure(row[place]) ? row[place].unit ?? null : null)
    ),
  };
}

export const produce: Recipe<ChartOrder>["produce"] = eachFile(makeChart);

export async function makeChart({ drawing, isSvg }: ChartOrder, write: Write): Promise<void> {
  if (!isSvg) return write(await (await import("../writers/chart/png.ts")).drawChartAsPng(drawing));
  const { drawChart } = await import("../writers/chart/svg.ts");
  write(new TextEncoder().encode(drawChart(drawing).svg));
}

export async function verify({ order, path }: Output<ChartOrder>): Promise<void> {
  if (!order.isSvg) {
    const { width } = await withFile(path, "", photoFacts);
    if (width !== order.drawing.width) throw new UserError("it is not the picture that was drawn");
    return;
  }
  new DOMParser({ onError: onErrorStopParsing }).parseFromString(
    Deno.readTextFileSync(path),
    "image/svg+xml",
  );
}
