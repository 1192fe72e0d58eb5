import * as z from "zod";
import { carryOut, shownPlan } from "../lib/app/proposal.ts";
import { defineTool, type Tool } from "../lib/app/tool.ts";
import { tickedPart } from "../lib/changes/ticks.ts";
import { describeOutcome } from "./support/plan_words.ts";

export const viewApply: Tool = defineTool({
  name: "view_apply",
  title: "Apply the ticked part of a plan",
  description: "For the plan view only.",
  input: { plan_id: z.string(), groups: z.array(z.int()).min(1) },
  effect: "changes",
  isForViews: true,
  async run({ plan_id, groups }, context) {
    const ticked = new Set(groups);
    const part = tickedPart(shownPlan(plan_id, context), (tick) => ticked.has(tick));
    const outcome = await carryOut(part, plan_id, "by the user in the plan view", context);
    return describeOutcome(outcome, context);
  },
});
