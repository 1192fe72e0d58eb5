/** The files that plans would make, while their pages are being looked at. None reaches the disk. */
import type { DrawnPage } from "../base/view_data.ts";
import type { Order } from "../changes/plan.ts";
import type { Rehearsal } from "../recipes/rehearse.ts";
import type { Background } from "../jobs/background.ts";
import type { Jobs, JobTable } from "./jobs.ts";

/** Beside the newest file. */
const MAX_BYTES = 30_000_000;
const KEPT_MS = 300_000;

interface Means {
  jobs: Jobs;
  background: Background<JobTable>;
  hasCache: boolean;
}

export class PlannedFiles {
  #made = new Map<string, Rehearsal>();
  #timer?: ReturnType<typeof setTimeout>;

  /** `key` names the order. Nothing comes if it takes longer, and the next call finds it further on. */
  async make(
    key: string,
    order: Order,
    milliseconds: number,
    { jobs, background, hasCache }: Means,
  ): Promise<Rehearsal | undefined> {
    if (!hasCache) return await jobs.run("rehearse", order);
    const known = this.#made.get(key);
    if (known) return this.#keep(key, known);
    const task = background.start(
      `rehearse ${key}`,
      async (own) => this.#keep(key, await own.run("rehearse", order)),
    );
    return await task.wait(jobs, milliseconds);
  }

  forget(): void {
    clearTimeout(this.#timer);
    this.#made.clear();
  }

  #keep(key: string, made: Rehearsal): Rehearsal {
    this.#made.delete(key);
    let held = 0;
    for (const [older, { bytes }] of [...this.#made].reverse()) {
      held += bytes.length;
      if (held > MAX_BYTES) this.#made.delete(older);
    }
    this.#made.set(key, made);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.forget(), KEPT_MS);
    return made;
  }
}

export async function drawPlanned(
  { bytes, outlines }: Rehearsal,
  page: number,
  jobs: Jobs,
): Promise<DrawnPage> {
  return {
    jpeg: await jobs.run("drawPageInMemory", { bytes, page }),
    outlines: outlines.get(page) ?? [],
  };
}

/** The pages on which an edit shows, in order. */
export function listMarked({ outlines }: Rehearsal): number[] {
  return [...outlines.keys()].sort((a, b) => a - b);
}
