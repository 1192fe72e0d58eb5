import * as z from "zod";
import { defineTool, type Tool } from "../lib/app/tool.ts";
import { pathOf } from "../lib/changes/plan.ts";
import { carryOut, shownPlan } from "./support/proposal.ts";

export const viewApply: Tool = defineTool({
  name: "view_apply",
  title: "Apply the ticked part of a plan",
  description: "For the plan view only.",
  input: { plan_id: z.string(), groups: z.array(z.int()).min(1) },
  effect: "changes",
  isForViews: true,
  run({ plan_id, groups }, context) {
    const plan = shownPlan(plan_id, context);
    const ticked = new Set(groups);
    const actions = plan.actions.filter(({ group }) => ticked.has(group));
    const unticked = plan.actions.filter(({ group }) => !ticked.has(group));
    const leftInPlace = [
      ...unticked.map((action) => ({ path: pathOf(action), reason: "unticked by the user" })),
      ...plan.leftInPlace,
    ];
    const part = { ...plan, actions, leftInPlace };
    return carryOut(part, plan_id, "by the user in the plan view", context);
  },
});
