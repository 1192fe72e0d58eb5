import { type CheckedPath, parentOf } from "../sandbox/checked_path.ts";
import { nameKey } from "../text/fold.ts";

/** Equal for paths that some drive would take for the same. */
export function slotOf({ root, relative }: CheckedPath): string {
  return `${root}\0${nameKey(relative)}`;
}

/** A path and the folders on the way to it, innermost first, without the root. */
export function* pathAndAncestors(path: CheckedPath): Generator<CheckedPath> {
  for (let next = path; next.relative !== ""; next = parentOf(next)) yield next;
}
