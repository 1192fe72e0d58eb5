/** Looks at what a plan is about to touch, both when it is made and when it is applied. */
import { join } from "node:path";
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import {
  absolute,
  below,
  type CheckedPath,
  display,
  nameOf,
  parentOf,
} from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { walkAll } from "../walk/walker.ts";
import type { Item } from "./plan.ts";

/** Stays the same for a file that is only moved. A folder is known by its inode alone. */
export function takeFingerprint({ ino, size, mtime, isDirectory }: Deno.FileInfo): string {
  return isDirectory ? `${ino}` : `${ino}:${size}:${Number(mtime)}`;
}

/** A file, as an item of a plan. */
export function fileItem(from: CheckedPath, info: Deno.FileInfo): Item {
  return { from, fingerprint: takeFingerprint(info), size: info.size };
}

/** A file or a whole folder as it is now. Refuses a folder that holds what must not be touched. */
export async function inspectItem(
  from: CheckedPath,
  job: JobContext,
  info = Deno.lstatSync(absolute(from)),
): Promise<Item> {
  if (!info.isDirectory) return fileItem(from, info);
  const hidden = new Hidden(job.scope);
  let entries = 0;
  let size = 0;
  let times = 0n;
  for (const { visit, listing } of walkAll(absolute(from))) {
    await job.checkpoint(() => `Looking through ${nameOf(from)}`);
    const folder = below(from, visit.folder);
    const leaves = [...listing.files, ...listing.links, ...listing.others];
    for (const name of [...leaves, ...listing.folders]) {
      refuseUntouchable(below(folder, name), from, hidden);
      entries++;
    }
    // A name that is not valid Unicode cannot be asked about.
    for (const name of leaves.filter((name) => !name.includes("\ufffd"))) {
      const inner = Deno.lstatSync(absolute(below(folder, name)));
      size += inner.size;
      times += BigInt(Number(inner.mtime));
    }
  }
  return { from, fingerprint: `${info.ino}:${entries}:${size}:${times}`, size, isFolder: true };
}

function refuseUntouchable(path: CheckedPath, top: CheckedPath, hidden: Hidden): void {
  const name = nameOf(path);
  if (hidden.hasEntry(parentOf(path), name)) {
    throw new UserError(
      "it holds something that is hidden from FileClerk. Name its other items instead",
    );
  }
  if (name.toLowerCase() === ".git") {
    throw new UserError(`it holds ${quote(display(path, top))}, and Git's data is never changed`);
  }
}

/** How much a folder holds, as `entries:bytes`. A copy of it holds the same. */
export function contentsOf({ fingerprint }: Item): string {
  return fingerprint.split(":").slice(1, 3).join(":");
}

/** The same, of a folder that an operation has just made. */
export function measureContents(folder: string): string {
  let entries = 0;
  let size = 0;
  for (const { visit, listing } of walkAll(folder)) {
    const leaves = [...listing.files, ...listing.links, ...listing.others];
    entries += leaves.length + listing.folders.length;
    for (const name of leaves) size += tryLstat(join(folder, visit.folder, name))?.size ?? 0;
  }
  return `${entries}:${size}`;
}
