/** Decides what undoing a step needs, from the journal and from the files as they are. */
import { quote } from "../format.ts";
import type { Job } from "../pool/job.ts";
import { type CheckedPath, pathId } from "../sandbox/checked_path.ts";
import type { Hands } from "./hands.ts";
import type { Journal } from "./journal_reader.ts";
import { isInTrash, trashPath } from "./state.ts";
import type { MoveStep, ReplaceStep, Step } from "./step.ts";
import { stampOf, survey } from "./survey.ts";

export type Verdict =
  /** The step is not in effect. */
  | { is: "absent" }
  | { is: "reversible"; info: Deno.FileInfo }
  /** A move was cut short after it had claimed its new name, which holds nothing of its own. */
  | { is: "half made" }
  /** A move across drives was cut short with a whole copy on each. */
  | { is: "doubled"; info: Deno.FileInfo }
  | { is: "stuck"; reason: string };

const ABSENT: Verdict = { is: "absent" };
const stuck = (reason: string): Verdict => ({ is: "stuck", reason });
const CHANGED = stuck("it has been changed since, and undo never discards a change");

export interface Evidence {
  journal: Journal;
  hands: Hands;
  job: Job;
  /** The paths that later operations, still in force, took something away from. */
  takenLater: Map<string, string>;
  /** Where the thing that will be at a path is now. A preview moves things only in its mind. */
  locate(path: CheckedPath): CheckedPath | undefined;
}

export class Judge {
  #stamps: Set<string>;

  constructor(private evidence: Evidence) {
    const { steps } = evidence.journal;
    this.#stamps = new Set(steps.flatMap(([, step]) => step.do === "move" ? [step.stamp] : []));
  }

  /** Why a step may not even be looked at, if it may not. */
  objection(step: Step): string | undefined {
    const { journal, hands, job } = this.evidence;
    for (const path of step.do === "move" ? [step.from, step.to] : [step.to]) {
      if (!job.scope.roots.includes(path.root)) {
        return `${quote(path.root)} is not an allowed folder now`;
      }
      const objection = step.do === "move" && isInTrash(path, journal.id)
        ? undefined
        : hands.guard.objection(path);
      if (objection) return objection;
    }
  }

  /** `isCertain` says that the journal records the step as taken. */
  async verdict(step: Step, isCertain: boolean): Promise<Verdict> {
    const info = this.#look(step.to);
    if (step.do === "mkdir") return info?.isDirectory ? { is: "reversible", info } : ABSENT;
    const later = this.evidence.takenLater.get(pathId(step.to));
    if (later && isCertain) {
      return stuck(`operation ${later} has moved it since. Undo that one first`);
    }
    if (step.do === "move") return await this.#ofMove(step, info, isCertain);
    return info?.isFile ? await this.#ofReplace(step, info) : stuck("it is no longer there");
  }

  async #ofMove(
    step: MoveStep,
    info: Deno.FileInfo | undefined,
    isCertain: boolean,
  ): Promise<Verdict> {
    const origin = this.#look(step.from);
    const stamp = info && stampOf(info);
    // After a swap has been reversed, each name is taken again, but by the other file.
    if (!info || (stamp !== step.stamp && this.#stamps.has(stamp!))) {
      if (!isCertain || step.seal || (origin && isLike(origin, step.stamp))) return ABSENT;
      return stuck(
        isInTrash(step.to) ? "the trash has been emptied" : "it is no longer where it was put",
      );
    }
    if (origin) return await this.#ofBothNames(step, origin, info, isCertain);
    if (!isCertain && !isLike(info, step.stamp) && !await this.#isSealed(step)) {
      return stuck("it is not the file that was to be moved there");
    }
    if (step.seal && !await this.#isSealed(step)) return CHANGED;
    if (info.isDirectory && !isInTrash(step.to)) {
      await survey(this.#locate(step.to), this.evidence.job);
    }
    return { is: "reversible", info };
  }

  async #ofBothNames(
    step: MoveStep,
    origin: Deno.FileInfo,
    info: Deno.FileInfo,
    isCertain: boolean,
  ): Promise<Verdict> {
    const isOneFile = info.ino && info.ino === origin.ino && info.dev === origin.dev;
    if (isOneFile && info.isFile && (info.nlink ?? 1) > (isCertain ? 1 : step.links)) {
      return { is: "half made" };
    }
    const isCopy = info.dev !== origin.dev && isLike(info, step.stamp) &&
      isLike(origin, step.stamp) &&
      await this.#seal(step.from) === await this.#seal(step.to);
    if (isCopy) return { is: "doubled", info };
    return isCertain ? stuck("its old name has been taken by another file") : ABSENT;
  }

  async #ofReplace(step: ReplaceStep, info: Deno.FileInfo): Promise<Verdict> {
    const seal = await this.#seal(step.to);
    if (seal === step.before) return ABSENT;
    const kept = trashPath(this.evidence.journal.id, step.to);
    if (seal !== step.after) return CHANGED;
    const isKept = this.#look(kept)?.isFile && await this.#seal(kept) === step.before;
    return isKept
      ? { is: "reversible", info }
      : stuck("its earlier version is no longer in the trash");
  }

  async #isSealed({ to, seal }: MoveStep): Promise<boolean> {
    return seal !== undefined && seal === await this.#seal(to);
  }

  #seal(path: CheckedPath): Promise<string> {
    return this.evidence.hands.seal(this.#locate(path));
  }

  #look(path: CheckedPath): Deno.FileInfo | undefined {
    const real = this.evidence.locate(path);
    return real && this.evidence.hands.look(real);
  }

  #locate(path: CheckedPath): CheckedPath {
    return this.evidence.locate(path)!;
  }
}

/** Whether a file fits a stamp apart from its inode, which another drive or a remount changes. */
function isLike({ isDirectory, size, mtime }: Deno.FileInfo, stamp: string): boolean {
  const [, stampedSize, stampedTime] = stamp.split(":");
  if (isDirectory || stampedSize === undefined) return isDirectory && stampedSize === undefined;
  // FAT keeps times to two seconds.
  return size === Number(stampedSize) && Math.abs(Number(mtime) - Number(stampedTime)) <= 2000;
}
