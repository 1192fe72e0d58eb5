import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Plan } from "../changes/plan.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, type CheckedPath, nameOf, pathId, rootPath } from "../sandbox/checked_path.ts";
import { explained } from "./common.ts";
import { Drives } from "./drives.ts";
import { PlanBuilder } from "./plan_builder.ts";

/** Job: the plan that makes an empty folder. */
export function planFolder(typed: CheckedPath, job: JobContext): Promise<Plan> {
  return explained("create", typed, () => {
    const path = new Drives().storedSpelling(typed);
    const title = `Create the folder ${quote(nameOf(path))}`;
    const plan = new PlanBuilder(
      { title, subject: pathId(path), base: rootPath(path.root) },
      job.scope,
    );
    const info = tryLstat(absolute(path));
    if (!info) plan.makeFolder(path);
    else if (info.isDirectory) plan.leave(path, "it already exists");
    else throw new UserError("a file already has that name. Choose another");
    return plan.build();
  });
}
