import { inspectItem } from "../changes/inspect.ts";
import type { Plan } from "../changes/plan.ts";
import type { JobContext } from "../jobs/context.ts";
import { ancestorsOf, type CheckedPath, commonFolder, pathId } from "../sandbox/checked_path.ts";
import { explained, nameSome } from "./common.ts";
import { Drives } from "./drives.ts";
import { PlanBuilder } from "./plan_builder.ts";

/** Job: the plan that puts files and folders in the trash. */
export async function planTrash(typed: CheckedPath[], job: JobContext): Promise<Plan> {
  const drives = new Drives();
  const paths = typed.map((path) => drives.storedSpelling(path));
  const listed = new Map(paths.map((path) => [pathId(path), path]));
  // What is inside a listed folder goes with it.
  const outermost = [...listed.values()].filter((path) => {
    return !ancestorsOf(path).some((folder) => listed.has(pathId(folder)));
  });
  const subject = JSON.stringify([...listed.keys()].sort());
  const heading = { title: `Trash ${nameSome(outermost)}`, subject, base: commonFolder(paths) };
  const plan = new PlanBuilder(heading, job.scope, drives);
  for (const path of outermost) {
    await job.checkpoint();
    await explained("trash", path, async () => {
      plan.requireChangeable(path);
      plan.trash(await inspectItem(path, job));
    });
  }
  return plan.build();
}
