import { rmdirSync } from "node:fs";
import { attempt } from "../../base/errors.ts";
import { absolute, type CheckedPath, parentOf } from "../../sandbox/checked_path.ts";
import { isInTrash } from "../state.ts";

/** Removes a folder only if it is one and is empty, which the system decides in one step. */
export function removeIfEmpty(path: string): boolean {
  return attempt(() => rmdirSync(path));
}

/** Removes the empty folders of the trash that led to something which has left it, if any. */
export function pruneTrashAbove(path: CheckedPath): boolean {
  const folder = parentOf(path);
  const isRemoved = isInTrash(folder) && removeIfEmpty(absolute(folder));
  if (isRemoved) pruneTrashAbove(folder);
  return isRemoved;
}
