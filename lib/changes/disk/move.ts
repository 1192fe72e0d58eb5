/** Moves that never overwrite. At every instant the content has a name on some drive. */
import { attempt, errorCode, reasonOf, UserError } from "../../base/errors.ts";
import type { Interruptible } from "../../fs/source.ts";
import { isReadOnly, tryLstat } from "../../fs/stat.ts";
import { copyVerified, discard } from "./copy.ts";

const IS_WINDOWS = Deno.build.os === "windows";

/** A move that could be neither finished nor taken back. */
export class LeftWithTwoNames extends UserError {}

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
  work: Interruptible,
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
    renameFolder(from, to);
    return false;
  }
  refuseIfHeld(from);
  if (!tryLink(from, to)) {
    Deno.openSync(to, { createNew: true, write: true }).close();
    withRollback(() => Deno.renameSync(from, to), () => Deno.removeSync(to));
    return false;
  }
  try {
    Deno.removeSync(from);
  } catch (error) {
    // Another server has moved it too. The new name stays, as it may be the only one.
    if (!tryLstat(from)) throw error;
    if (attempt(() => Deno.removeSync(to))) throw error;
    throw new LeftWithTwoNames(`${reasonOf(error)}. It has both names until this is undone`);
  }
  return true;
}

/** Drives such as exFAT have no hard links, and Windows may not unlink a read-only file. */
function tryLink(from: string, to: string): boolean {
  if (IS_WINDOWS && isReadOnly(Deno.lstatSync(from))) return false;
  try {
    Deno.linkSync(from, to);
    return true;
  } catch (error) {
    if (["EEXIST", "ENOENT", "EXDEV"].includes(errorCode(error) ?? "")) throw error;
    return false;
  }
}

/** A folder cannot replace anything but an empty folder, so looking first is enough. */
function renameFolder(from: string, to: string): void {
  if (tryLstat(to)) {
    // This throws if the name is really taken. FUSE remembers an old spelling for a second.
    Deno.mkdirSync(to);
    Deno.removeSync(to);
  }
  try {
    Deno.renameSync(from, to);
  } catch (error) {
    if (!IS_WINDOWS || !(error instanceof Deno.errors.PermissionDenied)) throw error;
    throw new UserError("something in it is open in another program, or permission is denied");
  }
}

/**
 * Windows lets a file that is held open get a second name, and then lets neither be removed.
 * Renaming it to its own name changes nothing, and fails in the same cases.
 */
function refuseIfHeld(path: string): void {
  if (!IS_WINDOWS) return;
  try {
    Deno.renameSync(path, path);
  } catch (error) {
    if (errorCode(error) === "EBUSY") throw error;
  }
}

function withRollback(act: () => void, rollBack: () => void): void {
  try {
    act();
  } catch (error) {
    attempt(rollBack);
    throw error;
  }
}
