import { setImmediate } from "node:timers";
import type { ByteCache } from "../base/cache.ts";
import type { Scope } from "../sandbox/scope.ts";

/** Why a call must stop before it is done. */
export type Interruption = "cancelled" | "deadline";

/** Thrown at a checkpoint of a call that must stop. */
export class Interrupted extends Error {
  override name = "Interrupted";
}

/** When a call must stop, in a form that a busy Worker can read. */
export interface Limits {
  /** Shared memory, set to 1 on cancellation. */
  cancelled: Int32Array;
  deadline: number;
}

/** Why work under these limits must stop now, if it must. */
export function interruptionOf({ cancelled, deadline }: Limits): Interruption | undefined {
  if (Atomics.load(cancelled, 0) === 1) return "cancelled";
  return Date.now() >= deadline ? "deadline" : undefined;
}

/** What a job is given by whichever thread runs it. */
export interface JobSetting {
  scope: Scope;
  limits: Limits;
  cache: ByteCache;
  progress(message: string): void;
  /** The thread also answers the client, so the job must yield now and then. */
  sharesThread: boolean;
}

const YIELD_MS = 10;
const PROGRESS_MS = 250;

/** A running job's link to the call that it serves. */
export class JobContext {
  readonly scope: Scope;
  readonly cache: ByteCache;
  #nextYield = performance.now() + YIELD_MS;
  #nextProgress = performance.now() + PROGRESS_MS;

  constructor(private setting: JobSetting) {
    this.scope = setting.scope;
    this.cache = setting.cache;
  }

  get interruption(): Interruption | undefined {
    return interruptionOf(this.setting.limits);
  }

  /** The same job, reading the cache and adding nothing to it. */
  withoutCaching(): JobContext {
    const cache: ByteCache = { get: (key) => this.cache.get(key), put: () => Promise.resolve() };
    return new JobContext({ ...this.setting, cache });
  }

  /** Lets other calls be answered, and now and then reports `progress`. */
  async yieldToCalls(progress?: () => string): Promise<void> {
    const now = performance.now();
    if (progress && now >= this.#nextProgress) {
      this.#nextProgress = now + PROGRESS_MS;
      this.setting.progress(progress());
    }
    if (!this.setting.sharesThread || now < this.#nextYield) return;
    await nextTurn();
    this.#nextYield = performance.now() + YIELD_MS;
  }

  /** Like {@link yieldToCalls}, and throws {@link Interrupted} if the call must stop. */
  async checkpoint(progress?: () => string): Promise<void> {
    await this.yieldToCalls(progress);
    const interruption = this.interruption;
    if (interruption) throw new Interrupted(interruption);
  }
}

/** Waits for the event loop to handle whatever has arrived. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
