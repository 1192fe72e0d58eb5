/** Clears away what a step left behind when it was killed. */
import { discard } from "../disk/copy.ts";
import type { Disk } from "../disk/disk.ts";
import { stagingPath, trashPath } from "../state.ts";
import { type MoveStep, type ReplaceStep, scratchPath } from "../step.ts";

const SCRATCH_KINDS = ["new", "old"] as const;

/** The copies of a move across drives. They go only while the real thing is there. */
export function clearMoveLeftovers(index: number, step: MoveStep, disk: Disk): void {
  const ends = [step.from, step.to];
  if (!ends.some((end) => disk.info(end))) return;
  for (const end of ends) {
    for (const kind of SCRATCH_KINDS) discard(disk.scratch(index, end, kind));
  }
}

/** The drafts of an edit. One that holds neither version may be another writer's, and is kept. */
export async function clearEditLeftovers(
  index: number,
  step: ReplaceStep,
  disk: Disk,
): Promise<void> {
  for (const kind of SCRATCH_KINDS) {
    const scratch = scratchPath(step.to, disk.operation, index, kind);
    if (!disk.info(scratch)) continue;
    const isKnown = [step.before, step.after].includes(await disk.hash(scratch));
    if (isKnown) discard(disk.guard.systemPath(scratch));
    else await disk.keepSpare(index, scratch, step.to);
  }
  // A second name in the trash would make the file look hard-linked to the next edit.
  const file = disk.info(step.to);
  for (const path of [trashPath(disk.operation, step.to), stagingPath(disk.operation, step.to)]) {
    const twin = disk.info(path);
    const isSecondName = file?.ino && twin?.ino === file.ino && twin.dev === file.dev;
    if (isSecondName) discard(disk.guard.systemPath(path));
  }
}
