/** Finds the part of a plan that still holds, just before it is applied. */
import { reasonOf } from "../../base/errors.ts";
import type { JobContext } from "../../jobs/context.ts";
import { ancestorsOf, type CheckedPath, parentOf, pathId } from "../../sandbox/checked_path.ts";
import { Hidden } from "../../sandbox/hidden.ts";
import { isOpenInOffice, OPEN_IN_OFFICE } from "../../walk/untouchable.ts";
import type { Disk } from "../disk/disk.ts";
import { inspectItem } from "../inspect.ts";
import { type Action, destinationOf } from "../plan.ts";
import { requireUnchanged } from "../reads.ts";
import { type Failures, TAKEN } from "./failures.ts";
import { KEEPER_GONE } from "./keeper.ts";

const CHANGED = "it changed after the preview";

/** Adds to `failures` the actions that can no longer be done. */
export async function recheck(
  actions: Action[],
  disk: Disk,
  failures: Failures,
  job: JobContext,
): Promise<void> {
  const hidden = new Hidden(job.scope);
  const checkedFolders = new Map<string, CheckedPath | undefined>();

  /** Whatever is in the way of a new path: itself, or a file where a folder should be. */
  function obstacleTo(path: CheckedPath): CheckedPath | undefined {
    const parent = pathId(parentOf(path));
    if (!checkedFolders.has(parent)) {
      checkedFolders.set(
        parent,
        ancestorsOf(path).find((folder) => disk.info(folder)?.isDirectory === false),
      );
    }
    return checkedFolders.get(parent) ?? (disk.info(path) && path);
  }

  async function objectionTo(action: Action): Promise<string | undefined> {
    if ("from" in action) {
      const info = disk.info(action.from);
      if (!info) return "it is no longer there";
      const present = await inspectItem(action.from, job, info);
      if (present.fingerprint !== action.fingerprint) return CHANGED;
    }
    if (action.kind === "trash" && action.keeper && !disk.info(action.keeper)) return KEEPER_GONE;
    if (action.kind === "write") requireUnchanged(action.reads, disk.guard, hidden);
    if (action.kind === "write" && action.replaces) {
      if (isOpenInOffice(action.to)) return `it is ${OPEN_IN_OFFICE}`;
      const isSame = disk.info(action.to)?.isFile &&
        await disk.hash(action.to) === action.replaces;
      return isSame ? undefined : CHANGED;
    }
    const to = destinationOf(action);
    const obstacle = to && obstacleTo(to);
    return obstacle && !failures.isVacated(obstacle) ? TAKEN : undefined;
  }

  for (const action of actions) {
    await job.checkpoint(() => "Checking the plan against the folder");
    const objection = await objectionTo(action).catch(reasonOf);
    if (objection) failures.set(action, objection);
  }
}
