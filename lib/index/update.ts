/** Brings the index up to date with what a walk saw. */
import { count } from "../base/words.ts";
import { batches } from "../jobs/batches.ts";
import type { JobGroup } from "../jobs/group.ts";
import { type CheckedPath, pathId } from "../sandbox/checked_path.ts";
import { hasPictureName } from "../text/file_names.ts";
import { mergeSkipped, skip, type Skipped } from "../walk/skipped.ts";
import type { IndexJobs } from "./context.ts";
import type { Changes } from "./database/known_files.ts";
import type { KeyedFile } from "./extract.ts";
import { listFiles } from "./files.ts";
import type { Extract } from "./indexed_document.ts";
import type { SeenFile } from "./seen_file.ts";
import type { TextIndex } from "./text_index.ts";

const KEYED_FILES = 500;
const KEYED_BYTES = 200_000_000;
const LINKED_FILES = 5000;
const READ_FILES = 100;
const READ_BYTES = 1_000_000;
const HASHING_SPEED = 100;
/** Each transaction waits for the disk, so small extracts are written several batches at a time. */
const WRITTEN_FILES = 500;
const WRITTEN_MS = 1000;

const INDEX_IS_FULL = "the index is full, though an exact search reads them";

type Jobs = JobGroup<IndexJobs>;

/** The name of a folder's update among the background work. */
export function updateKey(start: CheckedPath): string {
  return `index ${pathId(start)}`;
}

/** Walks a folder, and updates the index with the changes. Of new files, it reads the wanted. */
export async function updateFolder(
  jobs: Jobs,
  index: TextIndex,
  start: CheckedPath,
  isWanted: (file: SeenFile) => boolean = () => true,
): Promise<Skipped> {
  const { seen, skipped, isPartial } = await listFiles(jobs, start);
  if (isPartial) return skipped;
  const request = { place: index.place, start, seen };
  const { unknown, gone } = await jobs.on(index.runner).run("findChanges", request);
  const changes = { unknown: unknown.filter(isWanted), gone };
  mergeSkipped(skipped, await updateIndex(jobs, index, start, changes));
  return skipped;
}

/** Indexes what is new and forgets what has gone. Gives the files that could not be indexed. */
export async function updateIndex(
  jobs: Jobs,
  index: TextIndex,
  start: CheckedPath,
  { unknown, gone, again = [] }: Changes,
): Promise<Skipped> {
  const update = new Update(jobs, index, start);
  // A moved file must have its content before the old name lets go of it.
  const unread = await update.link(await update.withKeys(unknown));
  if (jobs.interruption) return update.skipped;
  await update.readOnce(unread);
  await update.read(await update.withKeys(again), true);
  const lost = await jobs.on(index.runner).run("forgetFiles", { place: index.place, start, gone });
  if (lost.length > 0) await index.cache?.purge(new Set(lost));
  return update.skipped;
}

class Update {
  readonly skipped: Skipped = new Map();
  #unwritten: { file: KeyedFile; extract: Extract }[] = [];
  #writing: Promise<void> = Promise.resolve();
  #writtenAt = Date.now();
  #isFull = false;

  constructor(private jobs: Jobs, private index: TextIndex, private start: CheckedPath) {}

  async withKeys(seen: SeenFile[]): Promise<KeyedFile[]> {
    const keyed: KeyedFile[][] = [];
    await this.jobs.each(batches(seen, KEYED_FILES, KEYED_BYTES, sizeOf), async (files) => {
      const { done, unreadable } = await this.jobs.run("keyFiles", { start: this.start, files });
      mergeSkipped(this.skipped, unreadable);
      keyed.push(done);
    });
    return keyed.flat();
  }

  /** Gives the files whose content the index does not have under another name. */
  async link(keyed: KeyedFile[]): Promise<KeyedFile[]> {
    const { place, runner } = this.index;
    const unread: KeyedFile[][] = [];
    for (let from = 0; from < keyed.length; from += LINKED_FILES) {
      const files = keyed.slice(from, from + LINKED_FILES);
      unread.push(await this.jobs.on(runner).run("linkFiles", { place, start: this.start, files }));
    }
    return unread.flat();
  }

  /** Reads one file of each content, and ties its copies to that. */
  async readOnce(unread: KeyedFile[]): Promise<void> {
    const byKey = [...Map.groupBy(unread, ({ key }) => key).values()];
    await this.read(byKey.map(([first]) => first!));
    await this.read(await this.link(byKey.flatMap((same) => same.slice(1))));
  }

  /** Small files go first, so that an early answer covers the most. */
  async read(unread: KeyedFile[], isAgain = false): Promise<void> {
    let left = unread.length;
    unread.sort((a, b) => a.size - b.size);
    await this.jobs.each(batches(unread, READ_FILES, READ_BYTES, estimateEffort), async (files) => {
      if (this.#isFull) return this.#skipAsFull(files);
      const read = await this.jobs.run("extractFiles", { start: this.start, files, isAgain });
      mergeSkipped(this.skipped, read.unreadable);
      this.#unwritten.push(...read.done);
      left -= files.length;
      this.jobs.progress(`${count(left, "file")} left to index`);
      const isDue = this.#unwritten.length >= WRITTEN_FILES || files.length < READ_FILES ||
        Date.now() > this.#writtenAt + WRITTEN_MS;
      if (isDue) await this.#startWriting();
    });
    await this.#startWriting();
    await this.#writing;
  }

  /** Reading goes on meanwhile, but never gets more than one write ahead. */
  async #startWriting(): Promise<void> {
    const files = this.#unwritten.splice(0);
    const earlier = this.#writing;
    this.#writtenAt = Date.now();
    this.#writing = earlier.then(async () => {
      if (files.length === 0) return;
      const { place, runner } = this.index;
      if (await this.jobs.on(runner).run("storeFiles", { place, start: this.start, files })) return;
      this.#isFull = true;
      this.#skipAsFull(files.map(({ file }) => file));
    });
    // Whoever starts the next write, or waits for the last, gets the failure.
    this.#writing.catch(() => {});
    await earlier;
  }

  #skipAsFull(files: SeenFile[]): void {
    for (const { path, share } of files) {
      if (!share?.index) skip(this.skipped, INDEX_IS_FULL, path);
    }
  }
}

/** A picture is only hashed, which takes a small part of the time that parsing does. */
function estimateEffort({ path, size }: SeenFile): number {
  return hasPictureName(path) ? size / HASHING_SPEED : size;
}

function sizeOf({ size }: SeenFile): number {
  return size;
}
