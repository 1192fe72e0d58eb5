/** Decides what undoing a step needs, from the journal and from the files as they are. */
import { quote } from "../../base/words.ts";
import type { JobContext } from "../../jobs/context.ts";
import { ancestorsOf, type CheckedPath, nameOf } from "../../sandbox/checked_path.ts";
import type { Disk } from "../disk/disk.ts";
import { contentsOf, inspectItem, takeFingerprint } from "../inspect.ts";
import type { Journal } from "../journal/reader.ts";
import { isInTrash, trashPath } from "../state.ts";
import { type MoveStep, type ReplaceStep, scratchPath, type Step } from "../step.ts";
import type { Forecast } from "./forecast.ts";
import type { LaterChanges } from "./later_changes.ts";
import { COARSE_MS, isLike, Recognizer } from "./recognizer.ts";

export type StepState =
  /** The step is not in effect. */
  | { is: "absent" }
  | { is: "reversible"; info?: Deno.FileInfo }
  /** A move was cut short after it had claimed its new name, which holds nothing of its own. */
  | { is: "half made" }
  /** A move across drives was cut short with a whole copy on each. */
  | { is: "doubled" }
  /** Without hard links, a move or its undo was cut short after claiming a name with an empty file. */
  | { is: "claimed"; placeholder: "from" | "to" }
  /** An edit was cut short while the file was off its name. */
  | { is: "nameless"; earlierVersion: CheckedPath }
  | { is: "stuck"; reason: string };

const ABSENT: StepState = { is: "absent" };
const REVERSIBLE: StepState = { is: "reversible" };
const stuck = (reason: string): StepState => ({ is: "stuck", reason });
const CHANGED = stuck("it has been changed since, and undo never discards a change");

/** Whether undoing the step puts something back. */
export function isInEffect(state: StepState): boolean {
  if (state.is === "claimed") return state.placeholder === "from";
  return state.is === "reversible" || state.is === "nameless";
}

export class StepInspector {
  #fingerprints?: Set<string>;
  #recognizer: Recognizer;

  constructor(
    private journal: Journal,
    private disk: Disk,
    private forecast: Forecast,
    private later: LaterChanges,
    private job: JobContext,
  ) {
    this.#recognizer = new Recognizer(journal);
  }

  /** Why a step may not even be looked at, if it may not. */
  objection(step: Step): string | undefined {
    for (const path of step.do === "move" ? [step.from, step.to] : [step.to]) {
      if (!this.job.scope.roots.includes(path.root)) {
        return `${quote(path.root)} is not an allowed folder now`;
      }
      if (step.do === "move" && isInTrash(path, this.journal.id)) continue;
      const objection = this.disk.guard.objection(path);
      if (objection) return objection;
    }
  }

  /** `isKnown` says that what is at the step's destination is surely what it moved there. */
  async stateOf(index: number, step: Step, isKnown: boolean): Promise<StepState> {
    if (step.do === "move") return await this.#ofMove(index, step, isKnown);
    if (step.do === "replace") return await this.#ofReplace(index, step);
    return this.#info(step.to)?.isDirectory ? REVERSIBLE : ABSENT;
  }

  async #ofMove(index: number, step: MoveStep, isKnown: boolean): Promise<StepState> {
    const info = this.#info(step.to);
    const origin = this.#info(step.from);
    const isCertain = this.journal.outcomes.get(index) === "did";
    const isThere = info && (isKnown || await this.#isMovedItem(index, step, info, isCertain));
    if (!isThere) {
      if (!isCertain) return ABSENT;
      if (origin && await this.#isBack(index, step, origin)) return ABSENT;
      if (info) return stuck("another file has taken its place, or it was saved anew as one");
      if (isInTrash(step.to)) return stuck("the trash has been emptied");
      return stuck("it is no longer where it was put");
    }
    if (origin) return await this.#ofBothNames(step, origin, info, isCertain);
    if (step.seal) {
      if (await this.#hash(step.to) !== step.seal) return CHANGED;
    } else if (!isCertain && !isLike(info, step.stamp)) {
      return stuck("it is not the file that was to be moved there");
    }
    const obstacle = ancestorsOf(step.from).find((folder) => this.#isInTheWay(folder));
    if (obstacle) {
      const reason = `a file has taken the name of its old folder, ${quote(nameOf(obstacle))}`;
      return this.#nameTaken(obstacle, reason);
    }
    // This throws if the folder now holds something that may not be touched.
    if (info.isDirectory && !isInTrash(step.to)) await this.#contents(step.to);
    return { is: "reversible", info };
  }

  async #isMovedItem(
    index: number,
    step: MoveStep,
    info: Deno.FileInfo,
    isCertain: boolean,
  ): Promise<boolean> {
    if (!isCertain) {
      // After a swap has been reversed, each name is taken again, but by the other file.
      const fingerprint = takeFingerprint(info);
      this.#fingerprints ??= new Set(
        this.journal.steps.flatMap(([, step]) => step.do === "move" ? [step.stamp] : []),
      );
      return fingerprint === step.stamp || !this.#fingerprints.has(fingerprint);
    }
    // What the operation made is known by its hash, and nothing else writes in its trash.
    if (step.seal || isInTrash(step.to)) return true;
    return await this.#recognizer.isMovedItem(index, step, info, () => this.#contents(step.to));
  }

  /** Whether the item has its old name again, by hand or by an undo that was cut short. */
  async #isBack(index: number, step: MoveStep, origin: Deno.FileInfo): Promise<boolean> {
    if (isInTrash(step.from) || takeFingerprint(origin) === step.stamp) return true;
    if (this.later.occupation(step.from)) return false;
    if (this.journal.wasInterrupted && isLike(origin, step.stamp)) return true;
    return await this.#recognizer.isMovedItem(index, step, origin, () => this.#contents(step.from));
  }

  async #ofBothNames(
    step: MoveStep,
    origin: Deno.FileInfo,
    info: Deno.FileInfo,
    isCertain: boolean,
  ): Promise<StepState> {
    const isOneFile = info.ino && info.ino === origin.ino && info.dev === origin.dev;
    if (isOneFile && info.isFile && (info.nlink ?? 1) > (isCertain ? 1 : step.links)) {
      return { is: "half made" };
    }
    const isCopy = info.dev !== origin.dev && isLike(info, step.stamp) &&
      isLike(origin, step.stamp) &&
      await this.#hash(step.from) === await this.#hash(step.to);
    if (isCopy) return { is: "doubled" };
    if (isCertain && this.#isPlaceholder(origin) && isLike(info, step.stamp)) {
      return { is: "claimed", placeholder: "from" };
    }
    if (isCertain) return this.#nameTaken(step.from, "its old name has been taken by another file");
    const isClaimed = this.#isPlaceholder(info) && origin.size > 0 && isLike(origin, step.stamp);
    return isClaimed ? { is: "claimed", placeholder: "to" } : ABSENT;
  }

  #isPlaceholder({ isFile, size, mtime }: Deno.FileInfo): boolean {
    const { wasInterrupted, journalInode, time } = this.journal;
    const hasHardLinks = journalInode !== undefined;
    const isRecent = Number(mtime) >= time - COARSE_MS;
    return wasInterrupted && !hasHardLinks && isFile && size === 0 && isRecent;
  }

  #nameTaken(path: CheckedPath, reason: string): StepState {
    const cause = this.later.occupation(path);
    return stuck(cause ? `${reason}: ${cause}` : reason);
  }

  async #ofReplace(index: number, step: ReplaceStep): Promise<StepState> {
    const kept = trashPath(this.journal.id, step.to);
    const info = this.#info(step.to);
    if (!info) return await this.#ofMissingFile(index, step, kept);
    const hash = info.isFile && await this.#hash(step.to);
    if (hash === step.before) return ABSENT;
    if (hash !== step.after) return CHANGED;
    if (await this.#holds(kept, step.before)) return REVERSIBLE;
    return stuck("its earlier version is no longer in the trash");
  }

  async #ofMissingFile(index: number, step: ReplaceStep, kept: CheckedPath): Promise<StepState> {
    const kinds = ["old", "new"] as const;
    const scratches = kinds.map((kind) => scratchPath(step.to, this.journal.id, index, kind));
    if (scratches.some((scratch) => this.#info(scratch))) {
      for (const path of [...scratches, kept]) {
        if (await this.#holds(path, step.before)) return { is: "nameless", earlierVersion: path };
      }
    }
    return stuck("it is no longer there");
  }

  async #holds(path: CheckedPath, hash: string): Promise<boolean> {
    return this.#info(path)?.isFile === true && await this.#hash(path) === hash;
  }

  #isInTheWay(folder: CheckedPath): boolean {
    const real = this.forecast.locate(folder);
    return real !== undefined && !this.disk.guard.isKnownFolder(real) &&
      this.disk.info(real)?.isDirectory === false;
  }

  async #contents(folder: CheckedPath): Promise<string> {
    return contentsOf(await inspectItem(this.forecast.locate(folder)!, this.job));
  }

  #hash(path: CheckedPath): Promise<string> {
    return this.disk.hash(this.forecast.locate(path)!);
  }

  #info(path: CheckedPath): Deno.FileInfo | undefined {
    const real = this.forecast.locate(path);
    return real && this.disk.info(real);
  }
}
