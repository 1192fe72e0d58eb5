/** Moves that never overwrite. At every instant the content has a name on some drive. */
import { attempt, errorCode } from "../../base/errors.ts";
import type { Work } from "../../fs/source.ts";
import { tryLstat } from "../../fs/stat.ts";
import { copyVerified, discard } from "./copy.ts";

/** Free names for a move across drives: beside the destination, and beside the source. */
export type Scratch = () => { incoming: string; outgoing: string };

/**
 * Moves a file, a folder or a link. If it fails, the source is as it was. Says whether it went by
 * a hard link, and so is sure to have kept its inode.
 */
export async function move(
  from: string,
  to: string,
  isFile: boolean,
  scratch: Scratch,
  work: Work,
): Promise<boolean> {
  try {
    return renameToFreeName(from, to, isFile);
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
  }
  const { incoming, outgoing } = scratch();
  await copyVerified(from, incoming, work);
  try {
    renameToFreeName(incoming, to, isFile);
    // Renamed first, so that a folder is never seen half removed.
    withRollback(() => Deno.renameSync(from, outgoing), () => Deno.renameSync(to, incoming));
    discard(outgoing);
    return false;
  } finally {
    discard(incoming);
  }
}

/** `Deno.rename` would replace whatever has the name, so the name is claimed first. */
export function renameToFreeName(from: string, to: string, isFile: boolean): boolean {
  if (!isFile) {
    // A folder cannot replace anything but an empty folder, so looking first is enough.
    if (tryLstat(to)) throw Object.assign(new Deno.errors.AlreadyExists(to), { code: "EEXIST" });
    Deno.renameSync(from, to);
    return false;
  }
  try {
    Deno.linkSync(from, to);
  } catch (error) {
    if (["EEXIST", "ENOENT", "EXDEV"].includes(errorCode(error) ?? "")) throw error;
    // Drives such as exFAT have no hard links.
    Deno.openSync(to, { createNew: true, write: true }).close();
    withRollback(() => Deno.renameSync(from, to), () => Deno.removeSync(to));
    return false;
  }
  // If someone else has removed the old name, the new one is the only one.
  withRollback(() => Deno.removeSync(from), () => tryLstat(from) && Deno.removeSync(to));
  return true;
}

function withRollback(act: () => void, rollBack: () => void): void {
  try {
    act();
  } catch (error) {
    attempt(rollBack);
    throw error;
  }
}
