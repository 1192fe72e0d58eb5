import * as z from "zod";
import { type Context, defineTool, type Tool } from "../lib/app/tool.ts";
import { UserError } from "../lib/base/errors.ts";
import type { PlanPage } from "../lib/views/data.ts";
import { emptyPage, pendingPage, reportPage } from "../lib/views/plan_pages.ts";
import * as field from "./support/fields.ts";

const PAGE = 2000;

/** The plan whose later pages a view is about to ask for, so that they all tell of one moment. */
let paged: { id: string; whole: PlanPage } | undefined;

/** Every client that has views is told of their tools, so one serves all that the plan view asks. */
export const viewPlan: Tool = defineTool({
  name: "view_plan",
  title: "Data for the plan view",
  description: "For the plan view only.",
  input: {
    plan_id: z.string().optional(),
    operation_id: z.string().optional(),
    offset: field.offset,
    unticked: z.array(z.int()).optional(),
    reply: z.string().optional(),
    picture: field.path.optional(),
  },
  effect: "reads",
  isForViews: true,
  async run({ plan_id = "", operation_id, offset = 0, unticked, reply, picture }, context) {
    const { viewMemory } = context;
    if (reply !== undefined) return JSON.stringify(await viewMemory.dataOf(reply) ?? null);
    if (picture !== undefined) return await thumbnail(picture, context);
    if (unticked) return await viewMemory.keepUnticked(plan_id, unticked).then(() => "Kept.");
    const id = operation_id ?? plan_id;
    const kept = offset > 0 && paged?.id === id && paged.whole;
    const whole = kept ||
      await (operation_id ? operationPage(id, context) : planPage(id, context));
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
async function planPage(id: string, { previews, jobs, viewMemory }: Context): Promise<PlanPage> {
  const shown = previews.get(id);
  const since = shown?.time ?? previews.whenApplied(id) ?? 0;
  const report = await jobs.run("reportOn", { plan: id, since });
  if (report) return reportPage(report);
  if (shown) {
    const problems = await jobs.run("checkPlan", shown.plan);
    return pendingPage(shown.plan, problems, await viewMemory.unticked(id));
  }
  if (previews.howApplied(id)) return emptyPage("applying", "Working…");
  return emptyPage("expired", "This plan has expired");
}

/** In base64, and empty if there is none. */
async function thumbnail(path: string, { paths, jobs }: Context): Promise<string> {
  return await jobs.run("makeThumbnail", await paths.existing(path, "file", "show")) ?? "";
}
