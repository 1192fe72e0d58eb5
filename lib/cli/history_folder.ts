import { dirname, join } from "node:path";
import { ifPossible } from "../base/errors.ts";
import { isGranted } from "../base/permissions.ts";
import { tryLstat } from "../fs/stat.ts";
import { realPathOf } from "../sandbox/exclusions.ts";
import { STATE_FOLDER } from "../sandbox/hidden.ts";

/**
 * The folder whose history a change in `folder` belongs to: the nearest that has one, from `folder`
 * upwards. A server for that folder can then undo the change, and the other way round.
 */
export function historyFolder(folder: string): string {
  if (hasHistory(folder)) return folder;
  const own = ifPossible(() => Deno.statSync(folder));
  for (let above = realPathOf(folder); above !== dirname(above);) {
    above = dirname(above);
    if (!isGranted({ name: "write", path: above })) break;
    const state = tryLstat(join(above, STATE_FOLDER));
    // Another user's history, or another drive's, is no place for this folder's files.
    if (state?.uid === own?.uid && state?.dev === own?.dev && hasHistory(above)) return above;
  }
  return folder;
}

function hasHistory(folder: string): boolean {
  return tryLstat(join(folder, STATE_FOLDER, "journal"))?.isDirectory ?? false;
}
