/** Finds the part of a plan that still holds, just before it is applied. */
import { reasonOf } from "../errors.ts";
import type { Job } from "../pool/job.ts";
import { ancestorsOf, type CheckedPath, parentOf, pathId } from "../sandbox/checked_path.ts";
import { nameKey } from "../text/fold.ts";
import type { Hands } from "./hands.ts";
import { type Action, destinationOf } from "./plan.ts";
import { survey } from "./survey.ts";

const CHANGED = "it changed after the preview";
const TAKEN = "another file has taken its destination, which already exists";
export const WITH_COMPANION = "it stays with a companion that could not go";

/** Equal for paths that some drive would take for the same. */
export function slotOf({ root, relative }: CheckedPath): string {
  return `${root}\0${nameKey(relative)}`;
}

/** The actions that can no longer be done, each with its reason. */
export async function recheck(
  actions: Action[],
  hands: Hands,
  job: Job,
): Promise<Map<Action, string>> {
  const movers = new Map(
    actions.flatMap((action) => action.kind === "move" ? [[slotOf(action.from), action]] : []),
  );
  const groups = Map.groupBy(actions, ({ group }) => group);
  /** For a move, the actions that need the name which it frees. */
  const waiting = new Map<Action, Action[]>();
  const checkedFolders = new Map<string, CheckedPath | undefined>();
  const dropped = new Map<Action, string>();

  /** Whatever is in the way of a new path: itself, or a file where a folder should be. */
  function obstacleTo(path: CheckedPath): CheckedPath | undefined {
    const parent = pathId(parentOf(path));
    if (!checkedFolders.has(parent)) {
      checkedFolders.set(
        parent,
        ancestorsOf(path).find((folder) => hands.look(folder)?.isDirectory === false),
      );
    }
    return checkedFolders.get(parent) ?? (hands.look(path) && path);
  }

  async function objectionTo(action: Action): Promise<string | undefined> {
    if ("from" in action) {
      const info = hands.look(action.from);
      if (!info) return "it is no longer there";
      if ((await survey(action.from, job, info)).stamp !== action.stamp) return CHANGED;
    }
    if (action.kind === "write" && action.replaces) {
      const isSame = hands.look(action.to)?.isFile &&
        await hands.seal(action.to) === action.replaces;
      return isSame ? undefined : CHANGED;
    }
    const to = destinationOf(action);
    const obstacle = to && obstacleTo(to);
    if (!obstacle) return undefined;
    const mover = movers.get(slotOf(obstacle));
    if (!mover) return TAKEN;
    waiting.get(mover)?.push(action) ?? waiting.set(mover, [action]);
  }

  for (const action of actions) {
    await job.checkpoint(() => "Checking the plan against the folder");
    const objection = await objectionTo(action).catch(reasonOf);
    if (objection) dropped.set(action, objection);
  }
  // A Map's iterator also visits what is added on the way, so each drop passes down its chain.
  for (const [action] of dropped) {
    for (const other of groups.get(action.group) ?? []) {
      if (!dropped.has(other)) dropped.set(other, WITH_COMPANION);
    }
    groups.delete(action.group);
    for (const other of waiting.get(action) ?? []) {
      if (!dropped.has(other)) dropped.set(other, TAKEN);
    }
  }
  return dropped;
}
