import { count } from "../base/words.ts";
import type { JobGroup } from "../jobs/group.ts";
import { type CheckedPath, folderPart } from "../sandbox/checked_path.ts";
import { lastName } from "../text/file_names.ts";
import { mergeSkipped, type Skipped } from "./skipped.ts";
import type { Slice, SliceVisit, Walked } from "./slice.ts";

const SLICE_MS = 30;
const VISITS_PER_SLICE = 128;
const WHOLE = { files: [], folders: [""] };

/** What a walk covers: all below `start`, or only what a glob picked there. */
export interface Area {
  start: CheckedPath;
  picked?: { files: string[]; folders: string[] };
}

/** How much of a folder a result speaks for. */
export interface Coverage {
  files: number;
  skipped: Skipped;
  /** The deadline came first. */
  isPartial: boolean;
}

/** Walks a tree on every Worker, handing each slice's findings to `merge` in no particular order. */
export async function walkInParallel<Found>(
  jobs: JobGroup,
  { start, picked }: Area,
  runSlice: (slice: Slice) => Promise<Walked<Found>>,
  merge: (found: Found) => void,
): Promise<Coverage> {
  const pending = listFirstVisits(picked);
  const running = new Set<Promise<void>>();
  const coverage: Coverage = { files: 0, skipped: new Map(), isPartial: false };

  async function runNext(): Promise<void> {
    const share = Math.ceil(pending.length / jobs.concurrency);
    const visits = pending.splice(-Math.min(share, VISITS_PER_SLICE));
    // While other Workers have nothing to do, come back soon with work for them.
    const isShort = pending.length === 0 && running.size + 1 < jobs.concurrency;
    const walked = await runSlice({ start, visits, milliseconds: isShort ? 1 : SLICE_MS });
    for (const visit of walked.pending) pending.push(visit);
    merge(walked.found);
    mergeSkipped(coverage.skipped, walked.skipped);
    coverage.files += walked.files;
    jobs.progress(`Looked at ${count(coverage.files, "file")}`);
  }

  jobs.prepareWorkers();
  while (true) {
    while (pending.length > 0 && running.size < jobs.concurrency && !jobs.interruption) {
      const slice: Promise<void> = runNext().then(() => void running.delete(slice));
      running.add(slice);
    }
    if (running.size === 0) return { ...coverage, isPartial: pending.length > 0 };
    await Promise.race(running);
  }
}

function listFirstVisits({ files, folders }: Area["picked"] = WHOLE): SliceVisit[] {
  const byFolder = Map.groupBy(files, folderPart);
  const toFiles = [...byFolder].map(([folder, paths]) => {
    return { folder, depth: 0, files: paths.map(lastName) };
  });
  return [...toFiles, ...folders.map((folder) => ({ folder, depth: 0 }))];
}
