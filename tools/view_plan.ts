import * as z from "zod";
import { drawPlanned, listMarked } from "../lib/app/planned_files.ts";
import { shownPlan } from "../lib/app/proposal.ts";
import { type Context, defineTool, type Tool } from "../lib/app/tool.ts";
import { ifPossible, UserError } from "../lib/base/errors.ts";
import type { PlannedPages } from "../lib/base/view_data.ts";
import type { PlanPage } from "../lib/views/data.ts";
import { emptyPage, hasPages, pendingPage, reportPage } from "../lib/views/plan_pages.ts";
import * as field from "./support/fields.ts";

const PAGE = 2000;
const WAIT_MS = 20_000;

/** The plan whose later pages a view is about to ask for, so that they all tell of one moment. */
let paged: { id: string; whole: PlanPage } | undefined;

/** Every client that has views is told of their tools, so one serves all that the plan view asks. */
export const viewPlan: Tool = defineTool({
  name: "view_plan",
  title: "Data for the plan view",
  description: "For a view only.",
  input: {
    plan_id: z.string().optional(),
    operation_id: z.string().optional(),
    offset: field.offset,
    unticked: z.array(z.int()).optional(),
    reply: z.string().optional(),
    /** The arguments of a call, in JSON, of which the view was told only that it was cancelled. */
    cancelled: z.string().optional(),
    since: z.number().optional(),
    picture: field.path.optional(),
    size: z.number().optional(),
    /** An action's place in the plan. Its output's pages are listed, or one `page` is drawn. */
    output: z.int().min(0).optional(),
    page: z.int().min(1).optional(),
  },
  effect: "reads",
  isForViews: true,
  async run(args, context) {
    const { plan_id = "", operation_id, offset = 0, since = 0, unticked, reply, picture } = args;
    const { viewMemory } = context;
    if (reply !== undefined) return JSON.stringify(await viewMemory.dataOf(reply) ?? null);
    if (args.cancelled) return await findEnding(args.cancelled, context);
    if (picture !== undefined) return await thumbnail(picture, args.size, context);
    if (args.output !== undefined) {
      return await showOutput(plan_id, args.output, args.page, context);
    }
    if (unticked) return await viewMemory.keepUnticked(plan_id, unticked).then(() => "Kept.");
    const id = operation_id ?? plan_id;
    const kept = offset > 0 && paged?.id === id && paged.whole;
    const whole = kept ||
      await (operation_id ? operationPage(id, context) : planPage(id, since, context));
    const end = offset + PAGE;
    const next = end < Math.max(whole.rows.length, whole.stays.length) ? end : undefined;
    paged = next === undefined ? undefined : { id, whole };
    const rows = whole.rows.slice(offset, end);
    return JSON.stringify({ ...whole, rows, stays: whole.stays.slice(offset, end), next });
  },
});

async function operationPage(operation: string, { jobs }: Context): Promise<PlanPage> {
  const report = await jobs.run("reportOn", { operation });
  if (!report) throw new UserError("This operation is no longer in the folder's history.");
  return reportPage(report);
}

/** The journal comes first, since another server may have applied what this one showed. */
async function planPage(
  id: string,
  previewedAt: number,
  { previews, jobs, viewMemory }: Context,
): Promise<PlanPage> {
  const shown = previews.get(id);
  const appliedAt = previews.whenApplied(id);
  const since = Math.max(previewedAt, shown?.time ?? appliedAt ?? 0);
  const report = await jobs.run("reportOn", { plan: id, since });
  if (report) return reportPage(report);
  if (shown) {
    const problems = await jobs.run("checkPlan", shown.plan);
    return pendingPage(shown.plan, problems, await viewMemory.unticked(id));
  }
  if (appliedAt !== undefined && appliedAt >= since) return emptyPage("applying", "Working…");
  return emptyPage("expired", "This plan has expired");
}

/** It waits for the call to end, since a cancelled one stops only between two files. */
async function findEnding(json: string, { viewMemory }: Context): Promise<string> {
  const args = z.record(z.string(), z.unknown()).safeParse(ifPossible(() => JSON.parse(json)));
  const ending = args.data && await viewMemory.endingOf(args.data);
  return JSON.stringify(ending ? { text: ending.text, data: ending.viewData } : null);
}

/** In base64. It is empty if there is none, or if a file of another `size` now has the name. */
async function thumbnail(
  path: string,
  size: number | undefined,
  { paths, jobs }: Context,
): Promise<string> {
  const file = await paths.existing(path, "file", "show");
  return await jobs.run("makeThumbnail", { file, size }) ?? "";
}

/** It is `null` while the file is still being made. */
async function showOutput(
  id: string,
  place: number,
  page: number | undefined,
  context: Context,
): Promise<string> {
  const action = shownPlan(id, context).actions[place];
  if (!action || !hasPages(action)) throw new UserError("This has no pages to show.");
  const made = await context.plannedFiles.make(`${id} ${place}`, action.order, WAIT_MS, context);
  if (!made) return "null";
  const { shapes, caveat } = made;
  if (page === undefined) {
    return JSON.stringify({ shapes, marked: listMarked(made), caveat } satisfies PlannedPages);
  }
  if (page > shapes.length) throw new UserError(`It has no page ${page}.`);
  return JSON.stringify(await drawPlanned(made, page, context.jobs));
}
