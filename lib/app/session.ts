/** One launch: its folders, its Workers, and the calls that run on them. */
import { errorCode, reasonOf, UserError } from "../base/errors.ts";
import { Previews } from "../changes/previews.ts";
import type { TextCache } from "../content/driver.ts";
import { Interrupted } from "../jobs/context.ts";
import { JobGroup } from "../jobs/group.ts";
import type { Runner } from "../jobs/runner.ts";
import { Resolver } from "../sandbox/resolver.ts";
import type { Scope } from "../sandbox/scope.ts";
import { openCache } from "../store/cache.ts";
import { ArgumentError, parseArguments } from "./arguments.ts";
import type { Entry } from "./catalogue.ts";
import { startRunner } from "./start_runner.ts";
import { type Context, MAX_REPLY_CHARS, type Reply } from "./tool.ts";

/** Clients give up on a call at 60 s, and some a little sooner. */
export const DEADLINE_MS = 45_000;
/** How long after the deadline a call is answered even though its job is stuck in the system. */
const WATCHDOG_MS = 4500;

export interface SessionSettings {
  scope: Scope;
  /** Where the cache may be kept. Without it, the cache is in memory. */
  cacheFolder?: string;
  /** Nothing extracted from a document outlives its call. */
  noCache?: boolean;
  isTerminal?: boolean;
  deadlineMs?: number;
}

export interface CallOptions {
  signal?: AbortSignal;
  progress?(message: string): void;
}

export class Session {
  #runner: Runner;
  #cache?: TextCache;
  #previews = new Previews();
  #calls = new Set<Promise<unknown>>();

  constructor(private settings: SessionSettings) {
    this.#runner = startRunner(settings.scope);
    if (!settings.noCache) this.#cache = openCache(settings.cacheFolder);
  }

  /** Runs a tool. It never throws: whatever goes wrong becomes the reply. */
  async call(
    entry: Entry,
    args: Record<string, unknown>,
    options: CallOptions = {},
  ): Promise<Reply & { isMisuse?: boolean }> {
    const call = this.#run(entry, args, options).catch(replyTo);
    this.#calls.add(call);
    const reply = await call;
    this.#calls.delete(call);
    if (reply.text.length <= MAX_REPLY_CHARS || entry.tool.isForViews) return reply;
    const kept = reply.text.slice(0, MAX_REPLY_CHARS).toWellFormed();
    return { ...reply, text: `${kept}\n[The reply was truncated here. Ask for less at a time.]` };
  }

  /** Jobs for one piece of work. */
  jobs({ signal = new AbortController().signal, progress = () => {} }: CallOptions = {}): JobGroup {
    const { scope, deadlineMs = DEADLINE_MS } = this.settings;
    const cache = this.#cache ?? openCache();
    return new JobGroup({
      runner: this.#runner,
      scope,
      signal,
      progress,
      cache,
      deadline: Date.now() + deadlineMs,
    });
  }

  /** Lets the calls that are running finish, then gives the Workers back. */
  async close(): Promise<void> {
    await Promise.all(this.#calls);
    this.#runner.close();
  }

  async #run(entry: Entry, given: Record<string, unknown>, options: CallOptions): Promise<Reply> {
    const { scope, isTerminal = false, deadlineMs = DEADLINE_MS } = this.settings;
    const { tool, renamed, language } = entry;
    if (scope.readOnly && tool.effect !== "reads") {
      throw new UserError(
        `${entry.name} is not available: FileClerk was started with --read-only.`,
      );
    }
    const spell: Context["spell"] = (argument, value) =>
      isTerminal
        ? `--${argument.replaceAll("_", "-")}${value === true ? "" : ` ${value}`}`
        : `${renamed[argument] ?? argument}: ${JSON.stringify(value)}`;
    const [paths, jobs, previews] = [new Resolver(scope), this.jobs(options), this.#previews];
    const running = tool.run(parseArguments(entry, given), {
      scope,
      paths,
      jobs,
      previews,
      language,
      isTerminal,
      spell,
    });
    const stuck = tool.effect === "reads"
      ? "Try a smaller part"
      : "Any change may still finish: call undo to see";
    const reply = await withWatchdog(running, deadlineMs + WATCHDOG_MS, stuck);
    return typeof reply === "string" ? { text: reply } : reply;
  }
}

async function withWatchdog<T>(
  work: Promise<T> | T,
  milliseconds: number,
  advice: string,
): Promise<T> {
  if (milliseconds === Infinity) return await work;
  const { promise, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    reject(new UserError(`Time ran out while waiting for the drive or for a document. ${advice}.`));
  }, milliseconds);
  return await Promise.race([work, promise]).finally(() => clearTimeout(timer));
}

function replyTo(error: unknown): Reply & { isMisuse?: boolean } {
  const failure = (text: string): Reply => ({ text, isError: true });
  if (error instanceof UserError) {
    return { ...failure(error.message), isMisuse: error instanceof ArgumentError };
  }
  if (error instanceof Interrupted) {
    return failure("Time ran out, and nothing was changed. Try a smaller part.");
  }
  if (errorCode(error) || (error as Error)?.name === "NotCapable") {
    return failure(`The system refused: ${reasonOf(error)}.`);
  }
  console.error(error);
  return failure(`FileClerk met a bug of its own, which is worth reporting: ${reasonOf(error)}`);
}
