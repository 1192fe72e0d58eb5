import { basename, join } from "node:path";
import { attempt, UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import type { Interruptible } from "../../fs/source.ts";
import { tryLstat } from "../../fs/stat.ts";
import { copyAccess, whileWritable, writeAll } from "../../fs/write.ts";
import { walkAll } from "../../walk/walker.ts";
import { eachBlock, hashFile } from "./hash.ts";

/** Copies a file or a folder to a free name of ours, and reads both back. Gives the copy's hash. */
export async function copyVerified(from: string, to: string, work: Interruptible): Promise<string> {
  try {
    await copy(from, to, work);
    const hash = await hashFile(to, work);
    if (hash === await hashFile(from, work)) return hash;
    throw new UserError("the copy did not match, as when a file changes while it is copied");
  } catch (error) {
    discard(to);
    throw error;
  }
}

/** Removes a scratch copy of ours, if it is there. */
export function discard(path: string): void {
  const remove = (): void => Deno.removeSync(path, { recursive: true });
  if (attempt(remove) || Deno.build.os !== "windows" || !tryLstat(path)?.isFile) return;
  // Windows may refuse to remove a file that is marked read-only.
  attempt(() => whileWritable(path, remove));
}

async function copy(from: string, to: string, work: Interruptible): Promise<void> {
  if (!Deno.lstatSync(from).isDirectory) return await copyFile(from, to, work);
  const folders: [string, Deno.FileInfo][] = [];
  for (const { visit, listing } of walkAll(from)) {
    const source = join(from, visit.folder);
    const target = join(to, visit.folder);
    folders.push([target, Deno.lstatSync(source)]);
    Deno.mkdirSync(target, { mode: 0o700 });
    for (const name of [...listing.links, ...listing.others, ...listing.files]) {
      await copyFile(join(source, name), join(target, name), work);
    }
  }
  // Last, since filling a folder changes its time, and its permissions may forbid filling it.
  for (const [folder, info] of folders.reverse()) copyTimesAndAccess(folder, info);
}

async function copyFile(from: string, to: string, work: Interruptible): Promise<void> {
  const info = Deno.lstatSync(from);
  if (!info.isFile) {
    throw new UserError(`${quote(basename(from))} is a link or a device, which cannot be copied`);
  }
  const file = Deno.openSync(to, { createNew: true, write: true, mode: 0o600 });
  try {
    await eachBlock(from, work, (block) => writeAll(file, block));
    file.syncSync();
  } finally {
    file.close();
  }
  copyTimesAndAccess(to, info);
}

function copyTimesAndAccess(to: string, info: Deno.FileInfo): void {
  if (info.mtime) Deno.utimeSync(to, info.atime ?? info.mtime, info.mtime);
  copyAccess(to, info);
}
