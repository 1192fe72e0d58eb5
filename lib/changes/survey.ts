/** Looks at what a plan is about to touch, both when it is made and when it is applied. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, below, type CheckedPath, display, nameOf } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { MAX_DEPTH } from "../walk/walker.ts";
import type { Item } from "./plan.ts";

/** Stays the same for a file that is only moved. A folder is known by its inode alone. */
export function fingerprintOf({ ino, size, mtime, isDirectory }: Deno.FileInfo): string {
  return isDirectory ? `${ino}` : `${ino}:${size}:${Number(mtime)}`;
}

/** A file, as an item of a plan. */
export function fileItem(from: CheckedPath, info: Deno.FileInfo): Item {
  return { from, stamp: fingerprintOf(info), size: info.size };
}

/** A file or a whole folder as it is now. Refuses a folder that holds what must not be touched. */
export async function inspectItem(
  from: CheckedPath,
  job: JobContext,
  info = Deno.lstatSync(absolute(from)),
): Promise<Item> {
  if (!info.isDirectory) return fileItem(from, info);
  const hidden = new Hidden(job.scope);
  let [entries, size, times] = [0, 0, 0n];

  async function visit(folder: CheckedPath, depth: number): Promise<void> {
    if (depth > MAX_DEPTH) throw new UserError(`it is more than ${MAX_DEPTH} folders deep`);
    await job.checkpoint(() => `Looking through ${nameOf(from)}`);
    for (const { name, isDirectory } of [...Deno.readDirSync(absolute(folder))]) {
      const path = below(folder, name);
      if (hidden.hasEntry(folder, name)) {
        throw new UserError(
          "it holds something that is hidden from FileClerk. Name its other items instead",
        );
      }
      if (name.toLowerCase() === ".git") {
        throw new UserError(
          `it holds ${quote(display(path, from))}, and Git's data is never changed`,
        );
      }
      entries++;
      if (isDirectory) await visit(path, depth + 1);
      else if (!name.includes("\ufffd")) {
        const inner = Deno.lstatSync(absolute(path));
        size += inner.size;
        times += BigInt(Number(inner.mtime));
      }
    }
  }

  await visit(from, 0);
  return { from, stamp: `${info.ino}:${entries}:${size}:${times}`, size, isFolder: true };
}

/** How much a folder holds, as `entries:bytes`. A copy of it holds the same. */
export function contentsOf({ stamp }: Item): string {
  return stamp.split(":").slice(1, 3).join(":");
}
