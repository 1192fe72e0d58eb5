/** Finds the files of a glob that have the same bytes, as a statement that was downloaded twice. */
import { createHash } from "node:crypto";
import { locate } from "../../content/locate.ts";
import type { JobContext } from "../../jobs/context.ts";
import type { Location } from "../../sandbox/checked_path.ts";
import { byCodeUnit } from "../../text/fold.ts";

interface Candidate {
  name: string;
  location: Location;
  /** Only files that have the same one are read again and compared. */
  likeness: string;
}

/** By each copy's name, that of its original: the one with the shortest, as `x.csv` beside `x (1).csv`. */
export async function findCopies(
  files: Candidate[],
  job: JobContext,
): Promise<Map<string, string>> {
  const copies = new Map<string, string>();
  for (const alike of Map.groupBy(files, ({ likeness }) => likeness).values()) {
    if (alike.length < 2) continue;
    const originals = new Map<string, string>();
    alike.sort((a, b) => a.name.length - b.name.length || byCodeUnit(a.name, b.name));
    for (const { name, location } of alike) {
      const hash = await hashContent(location, job);
      const original = originals.get(hash);
      if (original === undefined) originals.set(hash, name);
      else copies.set(name, original);
    }
  }
  return copies;
}

function hashContent(location: Location, job: JobContext): Promise<string> {
  return locate(location, job, async ({ input }) => {
    const hash = createHash("sha256");
    for await (const block of input.blocks()) {
      hash.update(block);
      await job.checkpoint();
    }
    return hash.digest("hex");
  });
}
