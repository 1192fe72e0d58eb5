import { UserError } from "../../errors.ts";
import { quote } from "../../format.ts";
import type { Job } from "../../pool/job.ts";
import {
  absolute,
  type CheckedPath,
  nameOf,
  pathId,
  rootPath,
} from "../../sandbox/checked_path.ts";
import { infoOf } from "../../scan/listing.ts";
import { Guard } from "../guard.ts";
import type { Plan } from "../plan.ts";
import { explained, requireChangeable } from "./common.ts";

/** Job: the plan that makes an empty folder. */
export function planFolder(to: CheckedPath, job: Job): Promise<Plan> {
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
    const info = infoOf(absolute(to));
    if (info?.isDirectory) return { ...plan, stays: [{ path: to, reason: "it already exists" }] };
    if (info) throw new UserError("a file already has that name. Choose another");
    requireChangeable(to, new Guard(job.scope));
    return { ...plan, actions: [{ kind: "folder", group: 0, to }] };
  });
}
