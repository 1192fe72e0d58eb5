import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { Guard } from "../changes/guard.ts";
import type { Plan } from "../changes/plan.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, type CheckedPath, nameOf, pathId, rootPath } from "../sandbox/checked_path.ts";
import { explained, requireChangeable } from "./common.ts";

/** Job: the plan that makes an empty folder. */
export function planFolder(to: CheckedPath, job: JobContext): Promise<Plan> {
  return explained("create", to, (): Plan => {
    const title = `Create the folder ${quote(nameOf(to))}`;
    const plan = {
      title,
      subject: pathId(to),
      base: rootPath(to.root),
      actions: [],
      stays: [],
      warnings: [],
    };
    const info = tryLstat(absolute(to));
    if (info?.isDirectory) return { ...plan, stays: [{ path: to, reason: "it already exists" }] };
    if (info) throw new UserError("a file already has that name. Choose another");
    requireChangeable(to, new Guard(job.scope));
    return { ...plan, actions: [{ kind: "folder", group: 0, to }] };
  });
}
