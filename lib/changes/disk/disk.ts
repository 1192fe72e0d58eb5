import { basename, dirname } from "node:path";
import type { Interruptible } from "../../fs/source.ts";
import { tryLstat } from "../../fs/stat.ts";
import type { JobContext } from "../../jobs/context.ts";
import { below, type CheckedPath, parentOf } from "../../sandbox/checked_path.ts";
import { Guard } from "../guard.ts";
import { isInTrash, stagingPath, trashPath } from "../state.ts";
import { type Identity, identityOf, type ReplaceStep, scratchPath } from "../step.ts";
import { copyVerified, discard } from "./copy.ts";
import { pruneTrashAbove } from "./folders.ts";
import { hashFile } from "./hash.ts";
import { move, type Scratch } from "./move.ts";
import { replace } from "./replace.ts";

/** Touches the disk for one operation, forwards or backwards, with every path through the guard. */
export class Disk {
  readonly guard: Guard;
  #work: Interruptible;

  constructor(readonly operation: string, private job: JobContext) {
    this.guard = new Guard(job.scope);
    this.#work = { checkpoint: () => job.checkpoint(() => "Copying and verifying") };
  }

  info(path: CheckedPath): Deno.FileInfo | undefined {
    return tryLstat(this.guard.systemPath(path));
  }

  hash(path: CheckedPath): Promise<string> {
    return hashFile(this.guard.systemPath(path), this.#work);
  }

  /** The path to hand to the system, with the folders that lead to it made. */
  prepare(path: CheckedPath): string {
    const full = this.guard.systemPath(path);
    if (!this.guard.hasParent(path)) Deno.mkdirSync(dirname(full), { recursive: true });
    return full;
  }

  copy(from: CheckedPath, to: CheckedPath): Promise<string> {
    return copyVerified(this.guard.systemPath(from), this.prepare(to), this.#work);
  }

  /** Gives what the file has become, if the move may have changed its inode. */
  async move(
    step: number,
    from: CheckedPath,
    to: CheckedPath,
    known?: Deno.FileInfo,
  ): Promise<Identity | undefined> {
    const source = this.guard.systemPath(from);
    const { isFile } = known ?? Deno.lstatSync(source);
    const scratch: Scratch = () => ({
      incoming: this.scratch(step, to, "new"),
      outgoing: this.scratch(step, from, "old"),
    });
    const isLinked = await move(source, this.prepare(to), isFile, scratch, this.#work);
    if (!isFile) this.guard.forget();
    if (isInTrash(from)) this.prune(from);
    const info = isLinked ? undefined : this.info(to);
    return info && identityOf(info);
  }

  /** Gives a file its staged content, or going `back`, the content that was kept. */
  async replace(index: number, step: ReplaceStep, direction: "forward" | "back"): Promise<void> {
    const path = step.to;
    const staged = stagingPath(this.operation, path);
    const kept = trashPath(this.operation, path);
    const isForward = direction === "forward";
    const incoming = isForward ? staged : kept;
    const keepAs = isForward ? kept : staged;
    // An attempt that was killed may have left a second name, or a copy, of the present file.
    discard(this.guard.systemPath(keepAs));
    const links = (isForward ? step.links : this.info(path)?.nlink) ?? 1;
    try {
      await replace({
        path: this.guard.systemPath(path),
        expected: { hash: isForward ? step.before : step.after, links },
        incoming: this.guard.systemPath(incoming),
        // Where a journal has no count of links, its edit put the original itself in the trash.
        isOriginal: !isForward && step.links === undefined,
        keepAs: this.prepare(keepAs),
        draft: this.scratch(index, path, "new"),
        aside: this.scratch(index, path, "old"),
        rescue: (scratch) => this.keepSpare(index, below(parentOf(path), basename(scratch)), path),
      }, this.#work);
    } finally {
      this.prune(incoming);
      this.prune(keepAs);
    }
  }

  /** Puts in the trash, under the path `of`, a version that no step accounts for. */
  async keepSpare(step: number, from: CheckedPath, of: CheckedPath): Promise<void> {
    let spare = trashPath(`${this.operation}.spare`, of);
    for (let number = 2; this.info(spare); number++) {
      spare = trashPath(`${this.operation}.spare${number}`, of);
    }
    await this.move(step, from, spare);
  }

  /** From now on, work is finished even if the call is cancelled or out of time. */
  ignoreInterruptions(): void {
    this.#work = { checkpoint: () => this.job.yieldToCalls() };
  }

  scratch(step: number, near: CheckedPath, kind: "new" | "old"): string {
    return this.guard.systemPath(scratchPath(near, this.operation, step, kind));
  }

  prune(leftTrash: CheckedPath): void {
    if (pruneTrashAbove(leftTrash)) this.guard.forget();
  }
}
