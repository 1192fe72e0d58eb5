/** What the planners of explicit changes share. */
import { cannot } from "../base/errors.ts";
import { printable, quote } from "../base/words.ts";
import { Interrupted } from "../jobs/context.ts";
import {
  type CheckedPath,
  display,
  joinRelative,
  nameOf,
  rootPath,
} from "../sandbox/checked_path.ts";
import { describeSkipped, type Skipped } from "../walk/skipped.ts";

/** The most files in one plan. */
export const MAX_PLANNED = 250_000;

/** What a title calls some items: `"a.pdf" and 2 more items`. */
export function nameSome(paths: CheckedPath[]): string {
  const first = quote(nameOf(paths[0]!));
  if (paths.length === 2) return `${first} and ${quote(nameOf(paths[1]!))}`;
  return paths.length === 1 ? first : `${first} and ${paths.length - 1} more items`;
}

/** Runs a part of planning, and words any failure as `Cannot move "x": …`. */
export async function explained<T>(
  verb: string,
  path: CheckedPath,
  plan: () => T | Promise<T>,
): Promise<T> {
  try {
    return await plan();
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    throw cannot(`${verb} ${quote(display(path, rootPath(path.root)))}`, error);
  }
}

/** What a walk from `start` passed over, with paths from the top of the allowed folder. */
export function describeLeftOut(skipped: Skipped, start: CheckedPath): string {
  const print = (path: string): string => printable(joinRelative(start.relative, path));
  return describeSkipped(skipped, "Left out", { print });
}
