import type { JobInput, JobName, JobOutput } from "../app/jobs.ts";
import type { Scope } from "../sandbox/scope.ts";
import { type Interruption, interruptionOf, type Limits } from "./context.ts";
import type { JobHost, Runner } from "./runner.ts";

/** What one call may use and for how long. */
export interface TaskSetting extends JobHost {
  runner: Runner;
  scope: Scope;
  signal: AbortSignal;
  /** When to stop with what there is, in epoch milliseconds. */
  deadline: number;
}

/** The jobs of one call, which are cancelled together and share a deadline. */
export class JobGroup {
  #limits: Limits;

  constructor(private setting: TaskSetting) {
    const { signal, deadline } = setting;
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    const cancel = (): number => Atomics.store(cancelled, 0, 1);
    if (signal.aborted) cancel();
    else signal.addEventListener("abort", cancel, { once: true });
    this.#limits = { cancelled, deadline };
  }

  get concurrency(): number {
    return this.setting.runner.concurrency;
  }

  get interruption(): Interruption | undefined {
    return interruptionOf(this.#limits);
  }

  progress(message: string): void {
    this.setting.progress(message);
  }

  prepareWorkers(): void {
    this.setting.runner.prepare();
  }

  run<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobOutput<Name>> {
    const { runner, scope, cache, progress } = this.setting;
    const request = { name, input, scope, limits: this.#limits };
    return runner.run(request, { cache, progress }) as Promise<JobOutput<Name>>;
  }

  /** The same call with a later deadline, to word the results that the first one allowed. */
  extended(milliseconds: number): JobGroup {
    return new JobGroup({ ...this.setting, deadline: this.setting.deadline + milliseconds });
  }

  /** Does `work` for each item on all concurrency, in order, until done, interrupted or failed. */
  async each<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
    let next = 0;
    const lane = async (): Promise<void> => {
      try {
        while (next < items.length && !this.interruption) await work(items[next++]!);
      } catch (error) {
        next = items.length;
        throw error;
      }
    };
    await Promise.all(Array.from({ length: this.concurrency }, lane));
  }
}
