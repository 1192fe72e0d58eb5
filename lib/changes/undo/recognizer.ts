/** Tells the file that a step moved from another that has since taken its name. */
import { tryLstat } from "../../fs/stat.ts";
import { absolute } from "../../sandbox/checked_path.ts";
import type { Journal } from "../journal/reader.ts";
import { journalPath } from "../journal/writer.ts";
import { statePath } from "../state.ts";
import { identityOf, movesFolder, type MoveStep } from "../step.ts";

/** FAT and ZIP keep times to two seconds. */
export const COARSE_MS = 2000;
/** On macOS, a copy that is given an earlier modification time takes that as its creation time. */
const COPIES_ARE_BORN_ANEW = Deno.build.os !== "darwin";

export class Recognizer {
  /** The folder was copied or restored after the operation, perhaps without its times. */
  #isCopy: boolean;
  /** The drive whose inodes are known to be those that the journal recorded. */
  #lastingDevice?: number;

  constructor(private journal: Journal) {
    const { root, id, time, journalInode } = journal;
    const born = tryLstat(absolute(statePath(root, "lock")))?.birthtime;
    const own = tryLstat(absolute(journalPath(root, id)));
    const hasOtherInode = journalInode !== undefined && own?.ino !== journalInode;
    this.#isCopy = hasOtherInode || (born ? Number(born) > time : journalInode === undefined);
    if (!this.#isCopy && journalInode !== undefined) this.#lastingDevice = own?.dev;
  }

  /** `contents` gives how much a folder holds, and is asked only as a last resort. */
  async isMovedItem(
    index: number,
    step: MoveStep,
    info: Deno.FileInfo,
    contents: () => Promise<string>,
  ): Promise<boolean> {
    if (info.isDirectory !== movesFolder(step)) return false;
    const [inode, size, modified] = step.stamp.split(":").map(Number);
    const recorded = this.journal.newIdentities.get(index) ?? { inode, born: step.born };
    const present = identityOf(info);
    const isOlder = present.born === undefined || present.born <= this.journal.time;
    const isBornAlike = recorded.born === undefined ? isOlder : present.born === recorded.born;
    if (present.inode === recorded.inode && isBornAlike) return true;

    // Office programs save to a new file, and give it the old one's creation time.
    const isSavedAnew = info.isFile && Number(info.mtime) > this.journal.time;
    if (isSavedAnew && recorded.born !== undefined && isBornAlike) return true;

    // What is left may be a faithful copy: restored, or back from another drive.
    const hasLastingInode = info.dev === this.#lastingDevice;
    const isOtherOldFile = isOlder && present.inode !== recorded.inode;
    if (hasLastingInode && isOtherOldFile && COPIES_ARE_BORN_ANEW) return false;
    if (info.isDirectory) return !hasLastingInode || await contents() === step.holds;
    if (info.size !== size) return false;
    return this.#isCopy || isSameTime(Number(info.mtime), modified!);
  }
}

function isSameTime(time: number, recorded: number): boolean {
  const tolerance = time % 1000 === 0 ? COARSE_MS : 10;
  return Math.abs(time - recorded) <= tolerance;
}

/** Whether a file fits a stamp apart from its inode, which another drive or a remount changes. */
export function isLike({ isDirectory, size, mtime }: Deno.FileInfo, stamp: string): boolean {
  const [, stampedSize, stampedTime] = stamp.split(":");
  if (isDirectory || stampedSize === undefined) return isDirectory && stampedSize === undefined;
  return size === Number(stampedSize) && Math.abs(Number(mtime) - Number(stampedTime)) <= COARSE_MS;
}
