import { dirname } from "node:path";
import type { Work } from "../documents/source.ts";
import type { Job } from "../pool/job.ts";
import type { CheckedPath } from "../sandbox/checked_path.ts";
import { infoOf } from "../scan/listing.ts";
import { copyVerified, discard } from "./disk/copy.ts";
import { pruneTrashAbove } from "./disk/folders.ts";
import { move } from "./disk/move.ts";
import { replace } from "./disk/replace.ts";
import { sealOf } from "./disk/seal.ts";
import { Guard } from "./guard.ts";
import { isInTrash, stagingPath, trashPath } from "./state.ts";
import { scratchPath } from "./step.ts";

/** Touches the disk for one operation, forwards or backwards, with every path through the guard. */
export class Hands {
  readonly guard: Guard;
  #work: Work;

  constructor(readonly operation: string, job: Job) {
    this.guard = new Guard(job.scope);
    this.#work = { checkpoint: () => job.checkpoint(() => "Copying and verifying") };
  }

  look(path: CheckedPath): Deno.FileInfo | undefined {
    return infoOf(this.guard.reach(path));
  }

  seal(path: CheckedPath): Promise<string> {
    return sealOf(this.guard.reach(path), this.#work);
  }

  /** The path to hand to the system, with the folders that lead to it made. */
  prepare(path: CheckedPath): string {
    const full = this.guard.reach(path);
    if (!this.guard.hasParent(path)) Deno.mkdirSync(dirname(full), { recursive: true });
    return full;
  }

  copy(from: CheckedPath, to: CheckedPath): Promise<string> {
    return copyVerified(this.guard.reach(from), this.prepare(to), this.#work);
  }

  async move(
    step: number,
    from: CheckedPath,
    to: CheckedPath,
    { isFile }: Deno.FileInfo,
  ): Promise<void> {
    const scratch = (): { incoming: string; outgoing: string } => ({
      incoming: this.scratch(step, to, "new"),
      outgoing: this.scratch(step, from, "old"),
    });
    await move(this.guard.reach(from), this.prepare(to), isFile, scratch, this.#work);
    if (!isFile) this.guard.forget();
    if (isInTrash(from)) this.prune(from);
  }

  /** Exchanges a file for its staged version, or going `back` for the one that was kept. */
  async replace(step: number, path: CheckedPath, direction: "forward" | "back"): Promise<void> {
    const versions = [stagingPath(this.operation, path), trashPath(this.operation, path)];
    const [incoming, keepAs] = direction === "forward" ? versions : versions.reverse();
    // An attempt that was killed may have left a second name, or a copy, of the present file.
    discard(this.guard.reach(keepAs!));
    await replace(this.guard.reach(path), {
      incoming: this.guard.reach(incoming!),
      keepAs: this.prepare(keepAs!),
      draft: this.scratch(step, path, "new"),
    }, this.#work);
    this.prune(incoming!);
  }

  scratch(step: number, near: CheckedPath, kind: "new" | "old"): string {
    return this.guard.reach(scratchPath(near, this.operation, step, kind));
  }

  prune(leftTrash: CheckedPath): void {
    if (pruneTrashAbove(leftTrash)) this.guard.forget();
  }
}
