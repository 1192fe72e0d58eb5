import { statfsSync } from "node:fs";
import { ifPossible } from "../../base/errors.ts";
import { isGranted } from "../../base/permissions.ts";
import { absolute, type CheckedPath, rootPath } from "../../sandbox/checked_path.ts";

/** The bytes that are free where output for a path is staged, if this launch may ask. No Worker may. */
export function freeSpaceFor({ root }: CheckedPath): number | undefined {
  if (!isGranted({ name: "sys", kind: "statfs" })) return undefined;
  const drive = ifPossible(() => statfsSync(absolute(rootPath(root))));
  // Some network and cloud drives report no size at all.
  return drive?.blocks ? drive.bavail * drive.bsize : undefined;
}
