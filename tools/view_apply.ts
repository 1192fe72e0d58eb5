import * as z from "zod";
import { carryOut, shownPlan } from "../lib/app/proposal.ts";
import { defineTool, type Tool } from "../lib/app/tool.ts";
import { tickedPart, UNTICKED } from "../lib/changes/ticks.ts";
import { describeOutcome } from "./support/plan_words.ts";

const WAS_STALE = "the view showed that it could not be done. Preview again for it";

export const viewApply: Tool = defineTool({
  name: "view_apply",
  title: "Apply the ticked part of a plan",
  description: "For a view only.",
  input: {
    plan_id: z.string(),
    groups: z.array(z.int()).min(1),
    /** The groups that the view showed as impossible, whose ticks the user did not touch. */
    stale: z.array(z.int()).optional(),
  },
  effect: "changes",
  isForViews: true,
  async run({ plan_id, groups, stale = [] }, context) {
    const ticked = new Set(groups);
    const impossible = new Set(stale);
    const problems = impossible.size > 0
      ? await context.jobs.run("checkPlan", shownPlan(plan_id, context))
      : undefined;
    // The plan is fetched again, since another confirmation may have passed meanwhile.
    const part = tickedPart(
      shownPlan(plan_id, context),
      (tick) => ticked.has(tick),
      (tick, place) => impossible.has(tick) ? problems?.get(place) ?? WAS_STALE : UNTICKED,
    );
    const outcome = await carryOut(part, plan_id, "by the user in the plan view", context);
    return describeOutcome(outcome, context);
  },
});
