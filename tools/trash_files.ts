import * as z from "zod";
import type { Context, Tool } from "../lib/app/tool.ts";
import { UserError } from "../lib/base/errors.ts";
import type { Plan } from "../lib/changes/plan.ts";
import { expandToOne } from "../lib/content/expand.ts";
import type { DuplicatesQuery } from "../lib/inventory/duplicates.ts";
import { describeSkipped } from "../lib/walk/skipped.ts";
import { defineChangingTool } from "./support/changing.ts";
import { COPIES_NEEDED, duplicatesQuery } from "./support/duplicates.ts";
import * as field from "./support/fields.ts";
import { findItems, type Items } from "./support/items.ts";
import { partialNote } from "./support/layout.ts";

/** The part of a call's time that is kept for planning, once duplicates have been looked for. */
const PLANNING_MS = 5000;

export const trashFiles: Tool = defineChangingTool({
  name: "trash_files",
  title: "Move to the trash",
  description: "Moves paths or globs, a folder's duplicates (as find_duplicates) or its empty " +
    "folders to FileClerk's trash. Use it when asked to delete. It only previews until " +
    "confirmed: ask the user first. Can be undone.",
  input: {
    paths: z.array(field.path).min(1).max(field.MAX_BATCH).optional().describe(
      "A glob that ends in / takes folders",
    ),
    duplicates_in: field.path.optional().describe("A folder; one copy of each stays"),
    keep_in: field.path.optional().describe("A subfolder whose copies stay"),
    min_size: field.size,
    empty_folders_in: field.path.optional().describe("A folder"),
  },
  needs: ["paths"],
  instead: ["duplicates_in", "empty_folders_in"],
  effect: "changes",
  view: "plan",
  async plan({ paths, duplicates_in, empty_folders_in, ...preferences }, context) {
    if ([paths, duplicates_in, empty_folders_in].filter((one) => one !== undefined).length > 1) {
      throw new UserError("Give only one of paths, duplicates_in and empty_folders_in.");
    }
    if (duplicates_in !== undefined) {
      return await planDuplicates(
        await duplicatesQuery(duplicates_in, preferences, context),
        context,
      );
    }
    if (Object.values(preferences).some(Boolean)) {
      throw new UserError("keep_in and min_size go only with duplicates_in.");
    }
    if (empty_folders_in === undefined) return await planNamed(paths, context);
    const named = await expandToOne(empty_folders_in, "folder", "look in", context);
    const folder = await context.paths.existing(named, "folder", "look in");
    return await context.jobs.run("planEmptyFolders", folder);
  },
});

async function planNamed(typed: string[], context: Context): Promise<Plan> {
  const found: Items[] = [];
  for (const path of typed) found.push(await findItems(path, "trash", context));
  const plan = await context.jobs.run("planTrash", found.flatMap(({ paths }) => paths));
  return withWarnings(plan, found.map(({ leftOut }) => leftOut));
}

async function planDuplicates(
  query: DuplicatesQuery & { leftOut: string },
  { jobs, printerFor }: Context,
): Promise<Plan> {
  const { findDuplicates } = await import("../lib/inventory/duplicates.ts");
  const found = await findDuplicates(jobs.extended(-PLANNING_MS), query);
  const plan = await jobs.run("planDuplicates", {
    folder: query.start,
    groups: found.groups.map((group) => group.map(({ path }) => path)),
    wording: JSON.stringify(query),
  });
  return withWarnings(plan, [
    partialNote(found, "Preview again afterwards"),
    describeSkipped(found.needed, COPIES_NEEDED, { print: printerFor(query.start) }),
    describeSkipped(found.skipped, "Not compared", { print: printerFor(query.start) }),
    query.leftOut,
  ]);
}

function withWarnings(plan: Plan, warnings: string[]): Plan {
  return { ...plan, warnings: [...plan.warnings, ...warnings.filter(Boolean)] };
}
