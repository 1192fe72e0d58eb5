/** The files and folders that go into an archive or come out of one. */
import { UserError } from "../../base/errors.ts";
import { count, formatSize, quote } from "../../base/words.ts";
import type { Order, Product } from "../../changes/plan.ts";
import type { Origin } from "../../content/locate.ts";
import type { JobContext } from "../../jobs/context.ts";
import type { Blocks } from "../../writers/zip.ts";

/** A file or a folder, on disk or inside a file, and its path in what is made. */
export interface InputFile {
  location: Origin;
  /** Where its container is inside the file on disk, if it is best reached by going through that. */
  container?: string;
  /** Empty for the output itself. */
  name: string;
  size: number;
  isFolder?: boolean;
  /** The permissions that its container keeps for it. */
  mode?: number;
  /** Opening it would download it. */
  isOnlineOnly?: boolean;
}

export interface EntriesOrder extends Order {
  entries: InputFile[];
}

export function topName({ name }: InputFile): string {
  return name.split("/", 1)[0]!;
}

export function addSizes(entries: InputFile[]): number {
  return entries.reduce((sum, { size }) => sum + size, 0);
}

export function countFiles(entries: InputFile[]): string {
  return count(entries.filter(({ isFolder }) => !isFolder).length, "file");
}

export function listFiles(entries: InputFile[]): Product["parts"] {
  return entries.filter(({ name, isFolder }) => name && !isFolder).map(({ name }) => ({
    inner: name,
  }));
}

export function requireSize({ name, size }: InputFile, found: number | undefined): void {
  if (found === size) return;
  const what = found === undefined
    ? "is missing"
    : `has ${formatSize(found)} of ${formatSize(size)}`;
  throw new UserError(`${name ? quote(name) : "it"} ${what}`);
}

/** Passes blocks on, reports how far the whole has come, and stops when the job must. */
export function trackProgress(
  verb: string,
  entries: InputFile[],
  job: JobContext,
): (blocks: Blocks) => Blocks {
  const total = formatSize(addSizes(entries));
  let done = 0;
  return async function* (blocks) {
    for await (const block of blocks) {
      await job.checkpoint(() => `${verb} ${formatSize(done)} of ${total}`);
      done += block.length;
      yield block;
    }
  };
}
