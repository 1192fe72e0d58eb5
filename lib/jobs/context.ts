import { setImmediate } from "node:timers";
import type { ByteCache } from "../base/cache.ts";
import { type CheckedPath, pathId } from "../sandbox/checked_path.ts";
import type { Scope } from "../sandbox/scope.ts";
import { Keyring } from "./keyring.ts";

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

/** Other threads, which run jobs for a job and under its limits. */
export interface Helpers {
  /** How many are worth having at once. */
  count: number;
  run(name: string, input: unknown): Promise<unknown>;
  /** On the job's own thread, which still hears from the others at each checkpoint. */
  runHere(name: string, input: unknown): Promise<unknown>;
}

/** What a job is given by whichever thread runs it. */
export interface JobSetting {
  scope: Scope;
  limits: Limits;
  cache: ByteCache;
  passwords?: readonly string[];
  progress(message: string): void;
  /** Without it, the job has no other thread to share its work with. */
  helpers?: Helpers;
  /** The thread also answers the client, so the job must yield now and then. */
  sharesThread: boolean;
}

const YIELD_MS = 10;
const PROGRESS_MS = 250;

/** A running job's link to the call that it serves. */
export class JobContext {
  readonly scope: Scope;
  /** It is used once the job has opened any locked file. */
  readonly keyring: Keyring;
  /** What is put here once the keyring is used stays in memory. */
  readonly cache: ByteCache;
  #unlocked = new Set<string>();
  #nextYield = performance.now() + YIELD_MS;
  #nextProgress = performance.now() + PROGRESS_MS;

  constructor(private setting: JobSetting) {
    this.scope = setting.scope;
    this.keyring = new Keyring(setting.passwords);
    this.cache = this.keyring.guard(setting.cache);
  }

  get helpers(): Helpers | undefined {
    return this.setting.helpers;
  }

  get interruption(): Interruption | undefined {
    return interruptionOf(this.setting.limits);
  }

  /** For one file on disk, so that a locked one does not keep the job's others off the disk. */
  accessTo(file: CheckedPath): { keyring: Keyring; cache: ByteCache } {
    const keyring = new Keyring(this.keyring.passwords, () => {
      this.keyring.markUsed();
      this.#unlocked.add(pathId(file));
    });
    return { keyring, cache: keyring.guard(this.setting.cache, pathId(file)) };
  }

  /** Whether the job has opened this file, or one inside it, with a password. */
  hasUnlocked(file: CheckedPath): boolean {
    return this.#unlocked.has(pathId(file));
  }

  /** The same job, for which every locked file stays locked. */
  withoutPasswords(): JobContext {
    return new JobContext({ ...this.setting, passwords: [] });
  }

  /** The same job, reading the cache and adding nothing to it. */
  withoutCaching(): JobContext {
    const get: ByteCache["get"] = (key) => this.setting.cache.get(key);
    const cache: ByteCache = { get, put: () => Promise.resolve() };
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
    const hasHelpers = this.helpers && this.helpers.count > 1;
    // A Worker that only waits for immediates may not hear from its helpers for many seconds.
    await (hasHelpers ? new Promise((resolve) => setTimeout(resolve)) : nextTurn());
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
