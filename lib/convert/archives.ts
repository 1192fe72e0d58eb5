/** Packing and unpacking. */
import { dirname, join } from "node:path";
import { attempt } from "../base/errors.ts";
import { formatSize } from "../base/words.ts";
import { writeAll } from "../fs/write.ts";
import type { JobContext } from "../jobs/context.ts";
import { type Content, eachContent } from "./open.ts";
import type { Entry, Verify, Write } from "./recipe.ts";
import { verifyUnpacked, verifyZip } from "./verify_archives.ts";
import { ZipWriter } from "./zip_writer.ts";

/** Waiting for the drive after each small file would take longer than all the rest. */
const SYNCS_AT_ONCE = 32;

export async function pack(entries: Entry[], write: Write, job: JobContext): Promise<Verify> {
  const zip = new ZipWriter(write);
  const counted = counter("Packed", entries, job);
  await eachContent(entries, job, ({ name, size }, content) => {
    return zip.add(name, { ...content, blocks: content.blocks && counted(content.blocks) }, size);
  });
  zip.end();
  return (path) => verifyZip(path, entries);
}

/** Writes each output's entries at or below its path, where nothing is yet. It makes no link. It gives the check of what it wrote. */
export async function unpack(
  outputs: { entries: Entry[]; path: string }[],
  job: JobContext,
): Promise<() => void> {
  const placed = outputs.flatMap(({ entries, path }) =>
    entries.map((entry) => ({ ...entry, path: join(path, entry.name) }))
  );
  const counted = counter("Unpacked", placed, job);
  makeFolders(placed);
  const times = new Map<string, number>();
  const syncing: Promise<void>[] = [];
  try {
    await eachContent(placed, job, async ({ path, mode }, { modified, blocks }) => {
      times.set(path, modified);
      if (!blocks) return;
      const file = await written(path, counted(blocks), mode);
      const synced = file.sync().finally(() => file.close());
      // Its failure is thrown when its turn comes.
      synced.catch(() => {});
      if (syncing.push(synced) > SYNCS_AT_ONCE) await syncing.shift();
    });
    await Promise.all(syncing);
  } finally {
    await Promise.allSettled(syncing);
  }
  // Last, since filling a folder changes its time. A drive may refuse a date that it cannot hold.
  for (const [path, time] of times) attempt(() => Deno.utimeSync(path, new Date(), new Date(time)));
  return () => verifyUnpacked(placed);
}

function makeFolders(entries: (Entry & { path: string })[]): void {
  const modes = new Map<string, number | undefined>();
  for (const { path, isFolder, mode } of entries) {
    if (isFolder) modes.set(path, mode);
    else if (!modes.has(dirname(path))) modes.set(dirname(path), undefined);
  }
  // Sorted, so that no folder is made on the way to another before its own mode is given.
  for (const path of [...modes.keys()].sort()) {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.mkdirSync(path, { recursive: true, mode: safeMode(modes.get(path) ?? 0o777, 0o700) });
  }
}

/** Without setuid and its kin. `needed` is what FileClerk takes to check the item and to undo it. */
function safeMode(mode: number, needed: number): number {
  return mode & 0o777 | needed;
}

/** The system takes the umask off the mode. */
async function written(
  path: string,
  blocks: AsyncIterable<Uint8Array>,
  mode = 0o666,
): Promise<Deno.FsFile> {
  const file = Deno.openSync(path, { createNew: true, write: true, mode: safeMode(mode, 0o400) });
  try {
    for await (const block of blocks) writeAll(file, block);
    return file;
  } catch (error) {
    file.close();
    throw error;
  }
}

/** Passes blocks on, reports how far the whole has come, and stops when the job must. */
function counter(
  verb: string,
  entries: Entry[],
  job: JobContext,
): (blocks: NonNullable<Content["blocks"]>) => AsyncGenerator<Uint8Array> {
  const total = formatSize(entries.reduce((sum, { size }) => sum + size, 0));
  let done = 0;
  return async function* (blocks) {
    for await (const block of blocks) {
      await job.checkpoint(() => `${verb} ${formatSize(done)} of ${total}`);
      done += block.length;
      yield block;
    }
  };
}
