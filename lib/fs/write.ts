import { attempt } from "../base/errors.ts";

/** Writes all of `bytes`, which one call does not promise. */
export function writeAll(file: Pick<Deno.FsFile, "writeSync">, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
}

/** Makes a new file that survives a power cut, or else leaves nothing. */
export function writeDurably(
  path: string,
  content: Uint8Array | Iterable<Uint8Array>,
  mode?: number,
): void {
  const file = Deno.openSync(path, { createNew: true, write: true, mode });
  try {
    for (const block of content instanceof Uint8Array ? [content] : content) writeAll(file, block);
    file.syncSync();
  } catch (error) {
    Deno.removeSync(path);
    throw error;
  } finally {
    file.close();
  }
}

/** Gives a new file the owner and permissions of another, as far as its drive keeps them. */
export function copyAccess(path: string, { mode, uid, gid }: Deno.FileInfo): void {
  if (Deno.build.os === "windows") return;
  attempt(() => Deno.chownSync(path, uid, gid));
  attempt(() => Deno.chmodSync(path, mode! & 0o7777));
}

/** Rewrites a file in place, and gives it the times of another. */
export function overwrite(path: string, bytes: Uint8Array, { atime, mtime }: Deno.FileInfo): void {
  const file = Deno.openSync(path, { write: true });
  try {
    writeAll(file, bytes);
    file.truncateSync(bytes.length);
    file.syncSync();
  } finally {
    file.close();
  }
  if (mtime) Deno.utimeSync(path, atime ?? mtime, mtime);
}

/** Lifts a file's read-only mark, if it has one, for as long as `change` runs. */
export function whileWritable(path: string, change: () => void): void {
  const mode = (Deno.lstatSync(path).mode ?? 0o666) & 0o7777;
  attempt(() => Deno.chmodSync(path, mode | 0o200));
  try {
    change();
  } finally {
    attempt(() => Deno.chmodSync(path, mode));
  }
}
