import { basename } from "node:path";
import { attempt, UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import type { Work } from "../../fs/source.ts";
import { copyAccess, writeAll } from "../../fs/write.ts";
import { eachBlock, hashOf } from "./seal.ts";

/** Copies a file or a folder to a free name of ours, and reads both back. Gives the copy's seal. */
export async function copyVerified(from: string, to: string, work: Work): Promise<string> {
  try {
    await copy(from, to, work);
    const seal = await hashOf(to, work);
    if (seal === await hashOf(from, work)) return seal;
    throw new UserError("the copy did not match, as when a file changes while it is copied");
  } catch (error) {
    discard(to);
    throw error;
  }
}

/** Removes a scratch copy of ours, if it is there. */
export function discard(path: string): void {
  attempt(() => Deno.removeSync(path, { recursive: true }));
}

async function copy(from: string, to: string, work: Work): Promise<void> {
  const info = Deno.lstatSync(from);
  if (info.isDirectory) {
    Deno.mkdirSync(to, { mode: 0o700 });
    for (const { name } of [...Deno.readDirSync(from)]) {
      await copy(`${from}/${name}`, `${to}/${name}`, work);
    }
  } else if (info.isFile) {
    const file = Deno.openSync(to, { createNew: true, write: true, mode: 0o600 });
    try {
      await eachBlock(from, work, (block) => writeAll(file, block));
      file.syncSync();
    } finally {
      file.close();
    }
  } else {throw new UserError(
      `${quote(basename(from))} is a link or a device, which cannot be copied`,
    );}
  if (info.mtime) Deno.utimeSync(to, info.atime ?? info.mtime, info.mtime);
  copyAccess(to, info);
}
