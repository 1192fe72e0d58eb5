import { count } from "../format.ts";
import type { Task } from "../pool/task.ts";
import type { CheckedPath } from "../sandbox/checked_path.ts";
import { mergeSkipped, type Skipped } from "./skipped.ts";
import type { Slice, Visit, Walked } from "./walk.ts";

const SLICE_MS = 30;
const VISITS_PER_SLICE = 128;

/** How much of a folder a result speaks for. */
export interface Coverage {
  files: number;
  skipped: Skipped;
  /** The deadline came first. */
  isPartial: boolean;
}

/** Walks a tree on every lane, handing each slice's findings to `merge` in no particular order. */
export async function scan<Found>(
  task: Task,
  start: CheckedPath,
  runSlice: (slice: Slice) => Promise<Walked<Found>>,
  merge: (found: Found) => void,
): Promise<Coverage> {
  const pending: Visit[] = [{ folder: "", depth: 0 }];
  const running = new Set<Promise<void>>();
  const coverage: Coverage = { files: 0, skipped: new Map(), isPartial: false };

  async function runNext(): Promise<void> {
    const share = Math.ceil(pending.length / task.lanes);
    const visits = pending.splice(-Math.min(share, VISITS_PER_SLICE));
    // While other lanes have nothing to do, come back soon with work for them.
    const isShort = pending.length === 0 && running.size + 1 < task.lanes;
    const walked = await runSlice({ start, visits, milliseconds: isShort ? 1 : SLICE_MS });
    for (const visit of walked.pending) pending.push(visit);
    merge(walked.found);
    mergeSkipped(coverage.skipped, walked.skipped);
    task.progress(`Looked at ${count(coverage.files += walked.files, "file")}`);
  }

  task.prepareLanes();
  while (true) {
    while (pending.length > 0 && running.size < task.lanes && !task.interruption) {
      const slice: Promise<void> = runNext().then(() => void running.delete(slice));
      running.add(slice);
    }
    if (running.size === 0) return { ...coverage, isPartial: pending.length > 0 };
    await Promise.race(running);
  }
}
