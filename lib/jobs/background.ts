/** Long work that belongs to the session. A call starts or joins it, and waits only a little. */
import { type GroupSettings, JobGroup } from "./group.ts";
import type { Runner } from "./runner.ts";

/** How often a waiting call looks whether it must stop, and passes the progress on. */
const POLL_MS = 100;

/** One piece of background work. */
export interface Task<T> {
  /**
   * Gives the result, or nothing if the work is still going on after `milliseconds` or when the
   * call must stop, or has had enough. Meanwhile the work has every core, and its progress is the
   * call's.
   */
  wait(call: JobGroup, milliseconds: number, hasEnough?: () => boolean): Promise<T | undefined>;
}

/**
 * Runs tasks between calls. It yields by holding their next jobs back, so a job should take no
 * more than a second or two.
 */
export class Background<out Jobs = unknown> {
  #tasks = new Map<string, Task<unknown>>();
  #unfinished = new Set<Promise<unknown>>();
  #stop = new AbortController();
  #calls = 0;
  #waitingCalls = 0;
  #runningJobs = 0;
  #heldJobs: (() => void)[] = [];

  constructor(private settings: Pick<GroupSettings, "runner" | "scope" | "cache" | "passwords">) {}

  /** The task under `key`, which `work` starts unless it is running. Its jobs have no deadline. */
  start<T>(key: string, work: (jobs: JobGroup<Jobs>) => Promise<T>): Task<T> {
    const running = this.#tasks.get(key);
    if (running) return running as Task<T>;
    let progress = "";
    const jobs = new JobGroup<Jobs>({
      ...this.settings,
      runner: this.#yieldingRunner(),
      signal: this.#stop.signal,
      deadline: Infinity,
      progress: (message) => progress = message,
    });
    const result = Promise.resolve(jobs).then(work).finally(() => this.#tasks.delete(key));
    // A failure goes to the calls that wait. With none, the next call starts the work again.
    const ended: Promise<unknown> = result.catch(() => {}).then(() =>
      this.#unfinished.delete(ended)
    );
    this.#unfinished.add(ended);
    const task: Task<T> = {
      wait: (call, milliseconds, hasEnough = () => false) => {
        const end = Date.now() + milliseconds;
        return this.#wait(result, call, () => Date.now() >= end || hasEnough(), () => progress);
      },
    };
    this.#tasks.set(key, task);
    return task;
  }

  /** Holds background jobs back while a call runs. */
  async yieldTo<T>(call: Promise<T>): Promise<T> {
    this.#calls++;
    try {
      return await call;
    } finally {
      this.#calls--;
      this.#release();
    }
  }

  /** Cancels every task, and waits for their jobs to notice. */
  async close(): Promise<void> {
    this.#stop.abort();
    this.#release();
    await Promise.all(this.#unfinished);
  }

  async #wait<T>(
    result: Promise<T>,
    call: JobGroup,
    isOver: () => boolean,
    progress: () => string,
  ): Promise<T | undefined> {
    const givenUp = Promise.withResolvers<undefined>();
    let reported = "";
    const timer = setInterval(() => {
      if (call.interruption || isOver()) return givenUp.resolve(undefined);
      if (progress() === reported) return;
      reported = progress();
      call.progress(reported);
    }, POLL_MS);
    this.#waitingCalls++;
    this.#release();
    try {
      return await Promise.race([result, givenUp.promise]);
    } finally {
      this.#waitingCalls--;
      clearInterval(timer);
    }
  }

  #yieldingRunner(): Runner {
    const { runner } = this.settings;
    return {
      concurrency: runner.concurrency,
      prepare: () => runner.prepare(),
      close() {},
      run: async (request, host) => {
        await new Promise<void>((resolve) => {
          this.#heldJobs.push(resolve);
          this.#release();
        });
        try {
          return await runner.run(request, host);
        } finally {
          this.#runningJobs--;
          this.#release();
        }
      },
    };
  }

  #release(): void {
    while (this.#heldJobs.length > 0 && this.#runningJobs < this.#jobsAllowed()) {
      this.#runningJobs++;
      this.#heldJobs.shift()!();
    }
  }

  #jobsAllowed(): number {
    const { concurrency } = this.settings.runner;
    if (this.#waitingCalls > 0 || this.#stop.signal.aborted) return concurrency;
    return this.#calls > 0 ? 0 : Math.max(1, concurrency - 1);
  }
}
