/** Packing and unpacking. */
import { dirname, join } from "node:path";
import { attempt } from "../base/errors.ts";
import { formatSize } from "../base/words.ts";
import { writeAll } from "../fs/write.ts";
import type { JobContext } from "../jobs/context.ts";
import { type Content, eachContent } from "./open.ts";
import type { Entry, Write } from "./recipe.ts";
import { ZipWriter } from "./zip_writer.ts";

/** Waiting for the drive after each small file would take longer than all the rest. */
const SYNCS_AT_ONCE = 32;

export async function pack(entries: Entry[], write: Write, job: JobContext): Promise<void> {
  const zip = new ZipWriter(write);
  const counted = counter("Packed", entries, job);
  await eachContent(entries, job, ({ name, size }, content) => {
    return zip.add(name, { ...content, blocks: content.blocks && counted(content.blocks) }, size);
  });
  zip.end();
}

/** Writes each output's entries at or below its path, where nothing is yet. It makes no link. */
export async function unpack(
  outputs: { entries: Entry[]; path: string }[],
  job: JobContext,
): Promise<void> {
  const placed = outputs.flatMap(({ entries, path }) =>
    entries.map((entry) => ({ ...entry, path: join(path, entry.name) }))
  );
  const counted = counter("Unpacked", placed, job);
  const folders = new Set(placed.map(({ path, isFolder }) => isFolder ? path : dirname(path)));
  for (const folder of folders) Deno.mkdirSync(folder, { recursive: true });
  const times = new Map<string, number>();
  const syncing: Promise<void>[] = [];
  try {
    await eachContent(placed, job, async ({ path }, { modified, blocks }) => {
      times.set(path, modified);
      if (!blocks) return;
      const file = await written(path, counted(blocks));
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
}

async function written(path: string, blocks: AsyncIterable<Uint8Array>): Promise<Deno.FsFile> {
  const file = Deno.openSync(path, { createNew: true, write: true });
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
