import * as z from "zod";
import { defineTool, type Tool } from "../lib/app/tool.ts";
import { printable } from "../lib/base/words.ts";
import { type Action, destinationOf, pathOf } from "../lib/changes/plan.ts";
import {
  type CheckedPath,
  display,
  nameOf,
  parentOf,
  pathId,
} from "../lib/sandbox/checked_path.ts";
import type { PlanPage, PlanRow } from "../lib/views/data.ts";
import { shownPlan } from "./support/proposal.ts";
import * as field from "./support/fields.ts";

const PAGE = 1000;

export const viewPlan: Tool = defineTool({
  name: "view_plan",
  title: "Data for the plan view",
  description: "For the plan view only.",
  input: { plan_id: z.string().optional(), reply: z.string().optional(), offset: field.offset },
  effect: "reads",
  isForViews: true,
  run({ plan_id = "", reply, offset = 0 }, context) {
    if (reply !== undefined) return JSON.stringify(context.previews.viewDataOf(reply) ?? null);
    const { title, warnings, actions, leftInPlace, base } = shownPlan(plan_id, context);
    const end = offset + PAGE;
    const page: PlanPage = {
      title,
      verb: actions[0]?.kind ?? "move",
      warnings: warnings.slice(0, 10),
      rows: actions.slice(offset, end).map((action) => rowOf(action, base)),
      stays: leftInPlace.slice(offset, end).map(({ path, reason }) => ({
        path: display(path, base),
        reason,
      })),
      next: end < Math.max(actions.length, leftInPlace.length) ? end : undefined,
    };
    return JSON.stringify(page);
  },
});

function rowOf(action: Action, base: CheckedPath): PlanRow {
  const to = destinationOf(action);
  const folder = to && parentOf(to);
  return {
    group: action.group,
    from: display(pathOf(action), base),
    folder: folder ? folderLabel(folder, base) : "Trash",
    name: printable(nameOf(to ?? pathOf(action))),
    size: "size" in action ? action.size : 0,
    isClash: "isClash" in action,
  };
}

function folderLabel(folder: CheckedPath, base: CheckedPath): string {
  return pathId(folder) === pathId(base) ? "./" : `${display(folder, base)}/`;
}
