/** Walks a journal backwards, either on the disk or only to say what would happen. */
import { reasonOf } from "../../base/errors.ts";
import { count } from "../../base/words.ts";
import { Interrupted, type JobContext } from "../../jobs/context.ts";
import { ancestorsOf, below, type CheckedPath, pathId } from "../../sandbox/checked_path.ts";
import { Disk } from "../disk/disk.ts";
import { removeIfEmpty } from "../disk/folders.ts";
import type { History } from "../journal/history.ts";
import type { Journal } from "../journal/reader.ts";
import type { ProgressLog } from "../journal/writer.ts";
import type { LeftInPlace } from "../plan.ts";
import { isInTrash } from "../state.ts";
import type { MoveStep, ReplaceStep, Step } from "../step.ts";
import { Forecast } from "./forecast.ts";
import { LaterChanges } from "./later_changes.ts";
import { clearEditLeftovers, clearMoveLeftovers } from "./leftovers.ts";
import { isInEffect, StepInspector, type StepState } from "./step_inspector.ts";
import { Swaps } from "./swaps.ts";

const IN_A_SWAP = "its old name is held by a file that cannot go back";

export interface Reversed {
  /** From where each thing is to where it goes back. Without `to`, its content goes back. */
  restored: { from: CheckedPath; to?: CheckedPath }[];
  removedFolders: number;
  /** Folders that the operation made and that are now in use. */
  keptFolders: LeftInPlace[];
  /** Some of them can go once later operations have been undone. */
  hasFoldersLeft: boolean;
  stuck: LeftInPlace[];
  /** The system refused something. */
  hasErrors: boolean;
  /** Time ran out with steps still to go. */
  isPartial: boolean;
  /** Steps that were not asked for stay in effect. */
  leavesOthers: boolean;
}

export interface ReversalOptions {
  /** Without it, nothing is changed. */
  log?: ProgressLog;
  /** The numbers of the steps to reverse, if not all. The folders that they empty go too. */
  only?: Set<number>;
  /** What earlier previews would have done. */
  forecast?: Forecast;
}

export class Reversal {
  #disk: Disk;
  #forecast: Forecast;
  #log?: ProgressLog;
  #later: LaterChanges;
  #inspector: StepInspector;
  #swaps: Swaps;
  #steps: Map<number, Step>;
  /** The steps that this run has reversed, last first. */
  #reversed = new Map<number, Step>();
  /** The steps that stay in effect, with the reason if there is one to give. */
  #held = new Map<number, string | undefined>();
  /** The steps whose file this run has put under its passing name. */
  #parked = new Set<number>();
  #keptFolders: LeftInPlace[] = [];
  #flags = { hasFoldersLeft: false, hasErrors: false, isPartial: false, leavesOthers: false };

  constructor(
    private journal: Journal,
    private history: History,
    private job: JobContext,
    { log, only, forecast = new Forecast() }: ReversalOptions = {},
  ) {
    this.#log = log;
    this.#forecast = forecast;
    this.#disk = new Disk(journal.id, job);
    this.#later = new LaterChanges(history, this.#disk);
    this.#inspector = new StepInspector(journal, this.#disk, this.#forecast, this.#later, job);
    const inEffect = journal.steps.filter(([index]) => {
      const outcome = journal.outcomes.get(index);
      return outcome !== "skipped" && outcome !== "undid";
    });
    const isOther = ([index, step]: [number, Step]): boolean =>
      step.do !== "mkdir" && !only?.has(index);
    this.#flags.leavesOthers = only !== undefined &&
      (inEffect.some(isOther) || journal.lostSteps > 0);
    const steps = only && this.#flags.leavesOthers ? withTheirFolders(inEffect, only) : inEffect;
    this.#steps = new Map(steps);
    this.#swaps = new Swaps(steps);
  }

  get reversedSteps(): Set<number> {
    return new Set(this.#reversed.keys());
  }

  async run(): Promise<Reversed> {
    if (!this.history.isEmpty) await this.#holdForLaterOperations();
    for (const [index, step] of this.#steps) {
      await this.job.yieldToCalls(() => `${count(index, "step")} to go`);
      // A swap, once begun, is finished even when time is up.
      if (this.job.interruption && this.#parked.size === 0) {
        this.#flags.isPartial = true;
        break;
      }
      const onward = this.#swaps.onwardSteps.get(index);
      if (onward !== undefined && this.#held.has(onward)) continue;
      if (!this.#held.has(index)) await this.#catching(index, () => this.#reverse(index, step));
      if (onward !== undefined) this.#parked.delete(onward);
    }
    await this.#redoUnfinishedSwaps();
    return this.#result();
  }

  async #holdForLaterOperations(): Promise<void> {
    for (const [index, step] of this.#steps) {
      if (this.journal.outcomes.get(index) !== "did") continue;
      await this.job.yieldToCalls();
      await this.#catching(index, async () => {
        const reason = this.#inspector.objection(step) ?? await this.#later.objection(step);
        if (reason) this.#held.set(index, reason);
      });
    }
    if (this.#held.size === 0) return;
    // The reply will advise undoing a later operation, which the rest must not get in the way of.
    for (const [index, step] of this.#steps) {
      if (step.do !== "move" || this.#held.has(index)) continue;
      const reason = this.#later.reservation(step.from);
      const onward = this.#swaps.onwardSteps.get(index) ?? index;
      if (reason && !this.#held.has(onward)) this.#held.set(onward, reason);
    }
  }

  /** Holds a step if work on it fails. */
  async #catching(index: number, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const isInterrupted = error instanceof Interrupted;
      this.#flags[isInterrupted ? "isPartial" : "hasErrors"] = true;
      this.#held.set(index, isInterrupted ? undefined : reasonOf(error));
    }
  }

  async #reverse(index: number, step: Step): Promise<void> {
    const objection = this.#inspector.objection(step);
    const isJustParked = this.#parked.has(this.#swaps.onwardSteps.get(index) ?? -1);
    const state: StepState = objection
      ? { is: "stuck", reason: objection }
      : await this.#inspector.stateOf(index, step, isJustParked);
    if (state.is === "stuck") {
      this.#held.set(index, state.reason);
      return;
    }
    if (step.do === "mkdir") {
      if (state.is === "reversible" && !await this.#removeFolder(step.to)) return;
    } else if (step.do === "move") {
      await this.#reverseMove(index, step, state);
    } else if (this.#log) {
      await this.#reverseEdit(index, step, state);
    }
    this.#log?.add({ undid: index });
    if (!isInEffect(state)) return;
    this.#reversed.set(index, step);
    if (this.#swaps.isOnward(index)) this.#parked.add(index);
  }

  async #reverseMove(index: number, step: MoveStep, state: StepState): Promise<void> {
    const disk = this.#disk;
    if (!this.#log) {
      if (isInEffect(state)) this.#forecast.move(step.to, step.from);
      return;
    }
    if (this.journal.wasInterrupted) clearMoveLeftovers(index, step, disk);
    if (state.is === "half made") Deno.removeSync(disk.guard.systemPath(step.to));
    if (state.is === "doubled" && !isInTrash(step.to)) {
      await disk.keepSpare(index, step.to, step.to);
    }
    if (state.is === "claimed") {
      const placeholder = step[state.placeholder];
      if (isInTrash(placeholder)) Deno.removeSync(disk.guard.systemPath(placeholder));
      else await disk.keepSpare(index, placeholder, placeholder);
    }
    if (!isInEffect(state)) return;
    await disk.move(index, step.to, step.from, "info" in state ? state.info : undefined);
    if (this.#swaps.onwardSteps.size > 0) this.#forecast.noteMoved(step.to, step.from);
  }

  async #reverseEdit(index: number, step: ReplaceStep, state: StepState): Promise<void> {
    const disk = this.#disk;
    if (state.is === "nameless") await disk.move(index, state.earlierVersion, step.to);
    await clearEditLeftovers(index, step, disk);
    if (state.is === "reversible") await disk.replace(index, step, "back");
  }

  /** Whether the folder is gone. */
  async #removeFolder(folder: CheckedPath): Promise<boolean> {
    const { guard } = this.#disk;
    const user = await this.#later.userOf(folder);
    if (user) {
      this.#keptFolders.push({ path: folder, reason: `operation ${user.operation} has used it` });
      this.#flags.hasFoldersLeft = true;
      return false;
    }
    const isGone = this.#log ? removeIfEmpty(guard.systemPath(folder)) : this.#wouldBeEmpty(folder);
    if (!isGone) this.#keptFolders.push({ path: folder, reason: "not empty" });
    else if (this.#log) guard.forget();
    else this.#forecast.remove(folder);
    return isGone;
  }

  #wouldBeEmpty(folder: CheckedPath): boolean {
    const real = this.#disk.guard.systemPath(this.#forecast.locate(folder)!);
    const entries = [...Deno.readDirSync(real)];
    return entries.every(({ name }) => !this.#forecast.locate(below(folder, name)));
  }

  /** A swap that cannot be reversed whole is left as the operation left it. */
  async #redoUnfinishedSwaps(): Promise<void> {
    this.#disk.ignoreInterruptions();
    const parks = new Map([...this.#swaps.onwardSteps].map(([park, onward]) => [onward, park]));
    for (const index of this.#swaps.stepsToRedo(this.#reversed)) {
      await this.#catching(index, async () => {
        if (this.#log) await this.#redo(index, this.#reversed.get(index)!, this.#log);
        this.#reversed.delete(index);
        const park = parks.get(index);
        if (park === undefined) return;
        // The reason is given for the name that the user sees, not for the passing one.
        const fallback = this.#flags.isPartial ? undefined : IN_A_SWAP;
        this.#held.set(index, this.#held.get(park) ?? fallback);
        this.#held.delete(park);
      });
    }
  }

  async #redo(index: number, step: Step, log: ProgressLog): Promise<void> {
    // Logged first: undo can tell that a recorded step was not taken, but not the other way round.
    log.add({ did: index });
    if (step.do !== "move") return Deno.mkdirSync(this.#disk.guard.systemPath(step.to));
    const identity = await this.#disk.move(index, step.from, step.to);
    if (identity) log.add({ did: index, ...identity });
  }

  #result(): Reversed {
    const restored: Reversed["restored"] = [];
    // By where each entry ends, so that a detour through a passing name is shown as one move.
    const arrivals = new Map<string, Reversed["restored"][number]>();
    let removedFolders = 0;
    for (const step of this.#reversed.values()) {
      if (step.do === "mkdir") {
        removedFolders++;
        continue;
      }
      const detour = arrivals.get(pathId(step.to));
      const entry = detour ?? { from: step.to };
      if (!detour) restored.push(entry);
      if (step.do !== "move") continue;
      entry.to = step.from;
      arrivals.delete(pathId(step.to));
      if (this.#swaps.onwardSteps.size > 0) arrivals.set(pathId(step.from), entry);
    }
    const stuck = [...this.#held].flatMap(([index, reason]) => {
      const step = this.#steps.get(index)!;
      const path = step.do === "move" && isInTrash(step.to) ? step.from : step.to;
      return reason ? [{ path, reason }] : [];
    });
    const keptFolders = this.#flags.leavesOthers ? [] : this.#keptFolders;
    return { restored, removedFolders, keptFolders, stuck, ...this.#flags };
  }
}

/** Some steps, and those that made the folders above their destinations. */
function withTheirFolders(steps: [number, Step][], only: Set<number>): [number, Step][] {
  const chosen = steps.filter(([index]) => only.has(index));
  const folders = new Set(chosen.flatMap(([, { to }]) => ancestorsOf(to).map(pathId)));
  return steps.filter(([index, step]) => {
    return only.has(index) || (step.do === "mkdir" && folders.has(pathId(step.to)));
  });
}
