import * as z from "zod";
import { Proposal } from "../lib/app/proposal.ts";
import { type Context, defineTool, type Tool } from "../lib/app/tool.ts";
import { ifPossible, UserError } from "../lib/base/errors.ts";
import type { Language } from "../lib/text/categories.ts";
import { CHART_KINDS, findChart, objectToKind } from "../lib/writers/chart/shape.ts";
import { convertFiles, planConversion } from "./convert_files.ts";
import { answerQuery, QUERY_INPUT } from "./query_table.ts";
import * as field from "./support/fields.ts";
import { describeOutcome } from "./support/plan_words.ts";

const FONT_SIZE = 12;
const NAMES: Record<Language, string> = { en: "figures", es: "cifras", pt: "valores" };

const cell = z.union([z.string(), z.number()]).nullable();
const CHART = z.object({
  header: z.array(z.string()),
  rows: z.array(z.array(cell)),
  units: z.array(z.union([z.string(), z.array(cell)]).nullable()),
  kind: z.enum(CHART_KINDS),
  width: z.number().min(200).max(2000),
  theme: z.enum(["light", "dark"]),
  locale: z.string(),
});
const SOURCE = z.object({
  file: field.path,
  place: z.string(),
  figure: z.number().optional(),
  cells: z.array(cell),
});

/** It takes the query's own arguments and keeps nothing, so it works after a restart too. */
export const viewFigures: Tool = defineTool({
  name: "view_figures",
  title: "Data for the figures view",
  description: "For a view only.",
  input: {
    ...QUERY_INPUT,
    /** These two are JSON, which no lenient reading of arguments may turn from text into numbers. */
    chart: z.string().optional(),
    source: z.string().optional(),
    save: z.boolean().optional(),
  },
  effect: "reads",
  isForViews: true,
  async run({ chart, source, save, ...query }, context) {
    if (chart) return await drawChart(parse(chart, CHART), context);
    const { path, sql, sheet, header_row, decimal, date_order } = query;
    if (source) {
      const { file: typed, ...row } = parse(source, SOURCE);
      const { file, inner } = await context.paths.location(typed, "show");
      const request = { ...row, location: { file, inner }, decimal, dateOrder: date_order };
      return JSON.stringify(await context.jobs.run("showSource", request));
    }
    if (!save) return JSON.stringify(await answerQuery(query, context));
    const inputs = [{ path, sql, sheet: sheet || undefined, headerRow: header_row }];
    const args = { inputs, to: `${NAMES[context.language]}.xlsx`, decimal, date_order };
    const build = () => planConversion(args, context);
    const proposal = new Proposal(convertFiles.name, JSON.stringify(args), build, context);
    return JSON.stringify(describeOutcome(await proposal.preview(), context));
  },
});

async function drawChart(
  { kind, width, theme, locale, ...result }: z.output<typeof CHART>,
  { jobs }: Context,
): Promise<string> {
  const chart = findChart(result);
  const objection = typeof chart === "string" ? chart : objectToKind(chart, kind);
  if (objection || typeof chart === "string") throw new UserError(`Cannot draw it: ${objection}.`);
  const { svg } = await jobs.run("drawChart", {
    chart,
    kind,
    width,
    theme,
    locale,
    fontSize: FONT_SIZE,
  });
  return svg;
}

function parse<T>(json: string, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(ifPossible(() => JSON.parse(json)));
  if (!parsed.success) throw new UserError("The view's request cannot be read.");
  return parsed.data;
}
