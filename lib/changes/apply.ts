/** Carries out a plan: check it again, journal every step, then take the steps. */
import { attempt, reasonOf, UserError } from "../errors.ts";
import { count, quote } from "../format.ts";
import { Interrupted, type Job } from "../pool/job.ts";
import { nameOf } from "../sandbox/checked_path.ts";
import { discard } from "./disk/copy.ts";
import { removeIfEmpty } from "./disk/folders.ts";
import { Hands } from "./hands.ts";
import { newOperationId } from "./journal_reader.ts";
import { journalPath, ProgressLog, writeJournal } from "./journal_writer.ts";
import { type Action, destinationOf, pathOf, type Plan } from "./plan.ts";
import { recheck, WITH_COMPANION } from "./recheck.ts";
import { Schedule, type Scheduled } from "./schedule.ts";
import { stagingPath, withLocks } from "./state.ts";
import type { MoveStep, Step } from "./step.ts";

const OUT_OF_TIME = "the call ran out of time or was cancelled. Ask again for the rest";

export interface Applied {
  /** Absent if nothing at all was changed. */
  operation?: string;
  /** The actions that were not done, by their place in the plan, with the reason. */
  failures: Map<number, string>;
}

/** Job: applies whatever still holds of a plan. */
export function applyPlan(plan: Plan, job: Job): Promise<Applied> {
  const changed = plan.actions.flatMap((action) => {
    return [
      action.kind === "copy" ? action.to : pathOf(action),
      destinationOf(action) ?? plan.base,
    ];
  });
  return withLocks([plan.base, ...changed].map(({ root }) => root), job, async () => {
    const application = new Application(plan, job);
    const isChanged = await application.run();
    const failures: Applied["failures"] = new Map();
    plan.actions.forEach((action, index) => {
      if (application.failed.has(action)) failures.set(index, application.failed.get(action)!);
    });
    return { operation: isChanged ? application.hands.operation : undefined, failures };
  });
}

class Application {
  readonly hands: Hands;
  failed = new Map<Action, string>();
  /** The files that are under a passing name, and the step that put each there. */
  #parked = new Map<Action, [number, MoveStep]>();
  #failedGroups = new Set<number>();
  #begunGroups = new Set<number>();

  constructor(private plan: Plan, private job: Job) {
    this.hands = new Hands(newOperationId(job.scope), job);
  }

  /** Whether anything was changed. */
  async run(): Promise<boolean> {
    const { plan, hands } = this;
    this.failed = await recheck(plan.actions, hands, this.job);
    try {
      const scheduled = await this.#schedule(
        plan.actions.filter((action) => !this.failed.has(action)),
      );
      if (scheduled.length === 0) return false;
      this.#journal(scheduled);
      const journal = hands.guard.reach(journalPath(plan.base.root, hands.operation));
      const log = new ProgressLog(journal);
      await this.#takeAll(scheduled, log).finally(() => log.close());
      const isChanged = this.failed.size < plan.actions.length || this.#parked.size > 0;
      if (!isChanged) discard(journal);
      return isChanged;
    } finally {
      for (const [action] of this.failed) this.#unstage(action);
    }
  }

  async #schedule(actions: Action[]): Promise<Scheduled[]> {
    const schedule = new Schedule(actions, this.hands);
    for (const action of actions) {
      await this.job.breathe(() => "Preparing");
      await schedule.add(action).catch((error) => this.#fail(action, error));
    }
    return schedule.steps;
  }

  #journal(scheduled: Scheduled[]): void {
    try {
      writeJournal(
        this.hands.operation,
        this.plan,
        scheduled.map(({ step }) => step),
        this.hands.guard,
      );
    } catch (error) {
      for (const { action } of scheduled) this.#fail(action, error);
      throw new UserError(
        `Nothing was changed, because the journal cannot be written: ${reasonOf(error)}.`,
      );
    }
  }

  async #takeAll(scheduled: Scheduled[], log: ProgressLog): Promise<void> {
    const parents: [number, Step][] = [];
    for (const [index, { step, role, action }] of scheduled.entries()) {
      await this.job.breathe(() => `Done ${index} of ${count(scheduled.length, "step")}`);
      const isTaken = this.#isDue(role, action) &&
        await this.#take(index, step).then(() => true, (error) => {
          if (role !== "parent") this.#fail(action, error);
        });
      log.add(isTaken ? { did: index } : { skipped: index });
      if (!isTaken) continue;
      if (role === "parent") parents.push([index, step]);
      else if (role === "park") this.#parked.set(action, [index, step as MoveStep]);
      else this.#parked.delete(action);
    }
    for (const [index, { to }] of this.failed.size > 0 ? parents.reverse() : []) {
      if (removeIfEmpty(this.hands.guard.reach(to))) log.add({ undid: index });
    }
    for (const [action, [index, step]] of this.#parked) {
      await this.#unpark(action, index, step, log);
    }
    log.add({ end: "applied" });
  }

  #isDue(role: Scheduled["role"], action: Action): boolean {
    // A swap, once begun, is finished even when time is up.
    if (this.#parked.has(action)) return true;
    const mustStop = this.job.interruption && !this.#begunGroups.has(action.group);
    if (role === "parent") return !mustStop || this.#parked.size > 0;
    if (mustStop) this.#fail(action, new Interrupted());
    else if (this.#failedGroups.has(action.group)) this.#fail(action, WITH_COMPANION);
    else this.#begunGroups.add(action.group);
    return !this.failed.has(action);
  }

  async #take(index: number, step: Step): Promise<void> {
    const { hands } = this;
    if (step.do === "mkdir") return Deno.mkdirSync(hands.guard.reach(step.to));
    if (step.do === "replace") return await hands.replace(index, step.to, "forward");
    await hands.move(index, step.from, step.to, Deno.lstatSync(hands.guard.reach(step.from)));
  }

  #fail(action: Action, cause: unknown): void {
    this.#failedGroups.add(action.group);
    if (!this.failed.has(action)) {
      this.failed.set(action, cause instanceof Interrupted ? OUT_OF_TIME : reasonOf(cause));
    }
  }

  /** Gives its name back to a file that could not go on. */
  async #unpark(action: Action, index: number, step: MoveStep, log: ProgressLog): Promise<void> {
    try {
      await this.#take(index, { ...step, from: step.to, to: step.from });
      log.add({ undid: index });
      this.#parked.delete(action);
    } catch {
      const now = `it is now called ${quote(nameOf(step.to))}, and undo restores it`;
      this.failed.set(action, `${this.failed.get(action)}; ${now}`);
    }
  }

  #unstage(action: Action): void {
    if (action.kind !== "copy" && action.kind !== "write") return;
    const staged = stagingPath(this.hands.operation, action.to);
    attempt(() => {
      discard(this.hands.guard.reach(staged));
      this.hands.prune(staged);
    });
  }
}
