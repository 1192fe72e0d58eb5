/** Carries out a plan: check it again, journal every step, then take the steps. */
import { attempt, reasonOf, UserError } from "../../base/errors.ts";
import { count, quote } from "../../base/words.ts";
import { Interrupted, type JobContext } from "../../jobs/context.ts";
import { display } from "../../sandbox/checked_path.ts";
import { discard } from "../disk/copy.ts";
import { Disk } from "../disk/disk.ts";
import { removeIfEmpty } from "../disk/folders.ts";
import { LeftWithTwoNames } from "../disk/move.ts";
import { newOperationId } from "../journal/reader.ts";
import { journalPath, logNotDone, type ProgressLog, writeJournal } from "../journal/writer.ts";
import { type Action, destinationOf, pathOf, type Plan } from "../plan.ts";
import type { Producer } from "../producer.ts";
import { stagingPath, withLocks } from "../state.ts";
import type { Identity, Step } from "../step.ts";
import { Failures } from "./failures.ts";
import { requireKeeper } from "./keeper.ts";
import { recheck } from "./recheck.ts";
import { Schedule, type Scheduled } from "./schedule.ts";
import { Staging } from "./staging.ts";

const OUT_OF_TIME = "the call ran out of time or was cancelled. Ask again for the rest";

export interface Applied {
  /** Absent if nothing at all was changed. */
  operation?: string;
  /** The actions that were not done, by their place in the plan, with the reason. */
  failures: Map<number, string>;
  /** The bytes of new content, by its place in the plan. */
  sizes?: (number | undefined)[];
}

/** Applies whatever still holds of a plan. */
export function applyPlan(plan: Plan, produce: Producer, job: JobContext): Promise<Applied> {
  const changed = plan.actions.flatMap((action) => {
    return [
      action.kind === "copy" ? action.to : pathOf(action),
      destinationOf(action) ?? plan.base,
    ];
  });
  return withLocks([plan.base, ...changed].map(({ root }) => root), job, async () => {
    const application = new Application(plan, produce, job);
    const isChanged = await application.run();
    const failures = application.failures.byPlace(plan.actions);
    const { disk, staging: { sizes: made } } = application;
    const sizes = made.size > 0 ? plan.actions.map((action) => made.get(action)) : undefined;
    return { operation: isChanged ? disk.operation : undefined, failures, sizes };
  });
}

/** Job: the actions that applying a plan now would leave undone. It changes nothing. */
export async function checkPlan({ actions }: Plan, job: JobContext): Promise<Applied["failures"]> {
  const failures = new Failures(actions);
  await recheck(actions, new Disk(newOperationId(job.scope), job), failures, job);
  return failures.byPlace(actions);
}

class Application {
  readonly disk: Disk;
  readonly failures: Failures;
  readonly staging: Staging;
  /** The steps that are in effect, by number. */
  #taken = new Map<number, Scheduled>();
  /** The actions whose file is under a passing name. */
  #parked = new Set<Action>();
  #begunGroups = new Set<number>();
  #hasHalfMadeMove = false;

  constructor(private plan: Plan, produce: Producer, private job: JobContext) {
    this.disk = new Disk(newOperationId(job.scope), job);
    this.staging = new Staging(plan.actions, produce, this.disk, job);
    this.failures = new Failures(plan.actions);
  }

  /** Whether anything was changed. */
  async run(): Promise<boolean> {
    const { plan, disk, failures } = this;
    await recheck(plan.actions, disk, failures, this.job);
    try {
      const scheduled = await this.#schedule();
      if (scheduled.length === 0) return false;
      const log = this.#writeJournal(scheduled);
      try {
        await this.#takeSteps(scheduled, log);
        if (failures.reasons.size > 0) await this.#rollBackFailures(log);
        logNotDone(log, plan, failures.reasons);
        log.add({ end: "applied" });
      } finally {
        log.close();
      }
      if (this.#taken.size > 0 || this.#hasHalfMadeMove) return true;
      discard(disk.guard.systemPath(journalPath(plan.base.root, disk.operation)));
      return false;
    } finally {
      for (const action of failures.reasons.keys()) this.#unstage(action);
    }
  }

  async #schedule(): Promise<Scheduled[]> {
    const actions = this.plan.actions.filter((action) => !this.failures.has(action));
    const schedule = new Schedule(actions, this.disk, this.staging);
    for (const [index, action] of actions.entries()) {
      await this.job.yieldToCalls(() => `Prepared ${index} of ${count(actions.length, "item")}`);
      await schedule.add(action).catch((error) => this.#fail(action, error));
    }
    return schedule.steps;
  }

  #writeJournal(scheduled: Scheduled[]): ProgressLog {
    const steps = scheduled.map(({ step }) => step);
    try {
      return writeJournal(this.disk.operation, this.plan, steps, this.disk.guard);
    } catch (error) {
      for (const { action } of scheduled) this.#fail(action, error);
      throw new UserError(
        `Nothing was changed, because the journal cannot be written: ${reasonOf(error)}.`,
      );
    }
  }

  async #takeSteps(scheduled: Scheduled[], log: ProgressLog): Promise<void> {
    for (const [index, entry] of scheduled.entries()) {
      const { step, role, action } = entry;
      await this.job.yieldToCalls(() => `Done ${index} of ${count(scheduled.length, "step")}`);
      if (!this.#isDue(entry)) {
        log.add({ skipped: index });
        continue;
      }
      try {
        if (action.kind === "trash" && action.keeper) {
          await requireKeeper(action, action.keeper, this.disk, this.job);
        }
        const identity = await this.#take(index, step);
        log.add({ did: index, ...identity });
        this.#taken.set(index, entry);
        if (role === "park") this.#parked.add(action);
        if (role === "main") this.#parked.delete(action);
      } catch (error) {
        // With no record, the step is in doubt, and undo looks at the files themselves.
        if (error instanceof LeftWithTwoNames) this.#hasHalfMadeMove = true;
        else log.add({ skipped: index });
        if (role !== "parent") this.#fail(action, error);
      }
    }
  }

  #isDue({ role, action }: Scheduled): boolean {
    // Companions and swaps, once begun, are finished even when time is up.
    const mustStop = this.job.interruption && !this.#begunGroups.has(action.group);
    if (role === "parent") return !mustStop || this.#parked.size > 0;
    if (mustStop) this.#fail(action, new Interrupted());
    else this.#begunGroups.add(action.group);
    return !this.failures.has(action);
  }

  async #take(index: number, step: Step): Promise<Identity | undefined> {
    const { disk } = this;
    if (step.do === "move") return await disk.move(index, step.from, step.to);
    if (step.do === "replace") await disk.replace(index, step, "forward");
    else Deno.mkdirSync(disk.guard.systemPath(step.to));
  }

  #fail(action: Action, cause: unknown): void {
    const isInterrupted = cause instanceof Interrupted;
    if (isInterrupted) this.failures.add(action, OUT_OF_TIME, OUT_OF_TIME);
    else this.failures.add(action, reasonOf(cause));
  }

  /** Takes back what failed actions had done, so that no swap or set of companions is left half. */
  async #rollBackFailures(log: ProgressLog): Promise<void> {
    this.disk.ignoreInterruptions();
    const stranded = new Set<Action>();
    for (const [index, { step, role, action }] of [...this.#taken].reverse()) {
      if (role === "parent") {
        if (!removeIfEmpty(this.disk.guard.systemPath(step.to))) continue;
        this.disk.guard.forget();
      } else {
        if (step.do !== "move" || !this.failures.has(action) || stranded.has(action)) continue;
        try {
          await this.disk.move(index, step.to, step.from);
        } catch {
          stranded.add(action);
          const place = quote(display(step.to, this.plan.base));
          this.failures.append(action, `it is now ${place}, and undo restores it`);
          continue;
        }
      }
      log.add({ undid: index });
      this.#taken.delete(index);
    }
  }

  #unstage(action: Action): void {
    if (action.kind !== "copy" && action.kind !== "write") return;
    const staged = stagingPath(this.disk.operation, action.to);
    attempt(() => {
      discard(this.disk.guard.systemPath(staged));
      this.disk.prune(staged);
    });
  }
}
