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

/** How many calls wait for one task. */
interface Audience {
  calls: number;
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
  #runningJobs = 0;
  #heldJobs: { audience: Audience; run: () => void }[] = [];

  constructor(private settings: Pick<GroupSettings, "runner" | "scope" | "cache" | "passwords">) {}

  /** The task under `key`, which `work` starts unless it is running. Its jobs have no deadline. */
  start<T>(key: string, work: (jobs: JobGroup<Jobs>) => Promise<T>): Task<T> {
    const running = this.#tasks.get(key);
    if (running) return running as Task<T>;
    let progress = "";
    const audience: Audience = { calls: 0 };
    const jobs = new JobGroup<Jobs>({
      ...this.settings,
      runner: this.#yieldingRunner(audience),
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
        const isOver = (): boolean => Date.now() >= end || hasEnough();
        return this.#attend(audience, waitFor(result, call, isOver, () => progress));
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

  async #attend<T>(audience: Audience, waiting: Promise<T>): Promise<T> {
    audience.calls++;
    this.#release();
    try {
      return await waiting;
    } finally {
      audience.calls--;
    }
  }

  #yieldingRunner(audience: Audience): Runner {
    const { runner } = this.settings;
    return {
      concurrency: runner.concurrency,
      prepare: () => runner.prepare(),
      close() {},
      run: async (request, host) => {
        await new Promise<void>((run) => {
          this.#heldJobs.push({ audience, run });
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
    const mayRun = ({ audience }: { audience: Audience }): boolean =>
      this.#runningJobs < this.#jobsAllowed(audience);
    while (true) {
      const next = this.#heldJobs.findIndex(mayRun);
      if (next < 0) return;
      this.#runningJobs++;
      this.#heldJobs.splice(next, 1)[0]!.run();
    }
  }

  /** During a call, only the work that some call waits for goes on. */
  #jobsAllowed(audience: Audience): number {
    const { concurrency } = this.settings.runner;
    if (audience.calls > 0 || this.#stop.signal.aborted) return concurrency;
    return this.#calls > 0 ? 0 : Math.max(1, concurrency - 1);
  }
}

async function waitFor<T>(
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
  try {
    return await Promise.race([result, givenUp.promise]);
  } finally {
    clearInterval(timer);
  }
}
