/** What the planners of explicit changes share. */
import { cannot } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { Interrupted } from "../jobs/context.ts";
import {
  type CheckedPath,
  display,
  isInside,
  parentOf,
  rootPath,
} from "../sandbox/checked_path.ts";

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

/** The deepest folder that holds the first path and all the others under its root. */
export function commonFolder(paths: CheckedPath[]): CheckedPath {
  let folder = parentOf(paths[0]!);
  for (const path of paths.filter(({ root }) => root === folder.root)) {
    while (folder.relative !== "" && !isInside(path, folder)) folder = parentOf(folder);
  }
  return folder;
}
