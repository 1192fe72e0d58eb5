import { count, quote } from "../base/words.ts";
import { Guard } from "../changes/guard.ts";
import type { Action, Plan } from "../changes/plan.ts";
import { inspectItem } from "../changes/survey.ts";
import type { JobContext } from "../jobs/context.ts";
import { ancestorsOf, type CheckedPath, nameOf, pathId } from "../sandbox/checked_path.ts";
import { commonFolder, explained, requireChangeable } from "./common.ts";

/** Job: the plan that puts files and folders in the trash. */
export async function planTrash(paths: CheckedPath[], job: JobContext): Promise<Plan> {
  const guard = new Guard(job.scope);
  const listed = new Map(paths.map((path) => [pathId(path), path]));
  const actions: Action[] = [];
  for (const path of listed.values()) {
    // It goes with its folder.
    if (ancestorsOf(path).some((folder) => listed.has(pathId(folder)))) continue;
    await job.checkpoint();
    await explained("trash", path, async () => {
      requireChangeable(path, guard);
      actions.push({ kind: "trash", group: actions.length, ...await inspectItem(path, job) });
    });
  }
  return {
    title: `Trash ${listed.size === 1 ? quote(nameOf(paths[0]!)) : count(actions.length, "item")}`,
    subject: JSON.stringify([...listed.keys()].sort()),
    base: commonFolder(paths),
    actions,
    stays: [],
    warnings: [],
  };
}
