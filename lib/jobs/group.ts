import type { Scope } from "../sandbox/scope.ts";
import { type Interruption, interruptionOf, type Limits } from "./context.ts";
import type { JobHost, Runner } from "./runner.ts";
import type { JobInput, JobOutput } from "./table.ts";

/** What one call may use and for how long. */
export interface GroupSettings extends JobHost {
  runner: Runner;
  scope: Scope;
  /** The session's own list, so that work in the background learns of a new one. */
  passwords?: readonly string[];
  signal: AbortSignal;
  /** When to stop with what there is, in epoch milliseconds. */
  deadline: number;
}

/**
 * The jobs of one call, which are cancelled together and share a deadline. `Jobs` names the ones
 * that its user needs, as in `JobGroup<{ findSlice: typeof findSlice }>`.
 */
export class JobGroup<out Jobs = unknown> {
  #limits: Limits;
  #began = performance.now();

  constructor(private settings: GroupSettings, cancelled: Int32Array = flagOf(settings.signal)) {
    this.#limits = { cancelled, deadline: settings.deadline };
  }

  /** How many jobs are worth running at once. */
  get concurrency(): number {
    return this.settings.runner.concurrency;
  }

  /** How long the call has taken so far, in milliseconds. */
  get age(): number {
    return performance.now() - this.#began;
  }

  get interruption(): Interruption | undefined {
    return interruptionOf(this.#limits);
  }

  progress(message: string): void {
    this.settings.progress(message);
  }

  prepareWorkers(): void {
    this.settings.runner.prepare();
  }

  run<Name extends keyof Jobs & string>(
    name: Name,
    input: JobInput<Jobs[Name]>,
  ): Promise<JobOutput<Jobs[Name]>> {
    const { runner, scope, cache, progress, passwords = [] } = this.settings;
    const request = { name, input, scope, limits: this.#limits, passwords: [...passwords] };
    return runner.run(request, { cache, progress }) as Promise<JobOutput<Jobs[Name]>>;
  }

  /** The same call with a later deadline, to word the results that the first one allowed. */
  extended(milliseconds: number): JobGroup<Jobs> {
    const deadline = this.settings.deadline + milliseconds;
    return this.#with({ deadline });
  }

  /** The same call, with its jobs run somewhere else. */
  on(runner: Runner): JobGroup<Jobs> {
    return this.#with({ runner });
  }

  #with(changes: Partial<GroupSettings>): JobGroup<Jobs> {
    const group = new JobGroup<Jobs>({ ...this.settings, ...changes }, this.#limits.cancelled);
    group.#began = this.#began;
    return group;
  }

  /** Does `work` for each item, several at once and in order, until done, interrupted or failed. */
  async each<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
    let next = 0;
    const takeItems = async (): Promise<void> => {
      try {
        while (next < items.length && !this.interruption) await work(items[next++]!);
      } catch (error) {
        next = items.length;
        throw error;
      }
    };
    await Promise.all(Array.from({ length: this.concurrency }, takeItems));
  }
}

/** A signal as shared memory, which a busy Worker can read. */
function flagOf(signal: AbortSignal): Int32Array {
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const raise = (): number => Atomics.store(flag, 0, 1);
  if (signal.aborted) raise();
  signal.addEventListener("abort", raise, { once: true });
  return flag;
}
