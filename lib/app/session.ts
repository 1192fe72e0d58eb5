/** One launch: its folders, its Workers, and the calls that run on them. */
import type { Advice, AdviceWording } from "../base/advice.ts";
import type { ByteCache } from "../base/cache.ts";
import { bugReport, isSystemError, reasonOf, UserError } from "../base/errors.ts";
import { namedOwner, ownedPart } from "../cache/keys.ts";
import { type Cache, openCache } from "../cache/mod.ts";
import { Previews } from "../changes/previews.ts";
import { ViewMemory } from "../changes/view_memory.ts";
import type { TextIndex } from "../index/text_index.ts";
import { Background } from "../jobs/background.ts";
import { Interrupted } from "../jobs/context.ts";
import { JobGroup } from "../jobs/group.ts";
import type { Runner } from "../jobs/runner.ts";
import { RecognitionQueue } from "../recognition/queue.ts";
import { printerForClient, printerForTerminal } from "../sandbox/path_printer.ts";
import { Resolver } from "../sandbox/resolver.ts";
import type { Scope } from "../sandbox/scope.ts";
import { ArgumentError, parseArguments } from "./arguments.ts";
import type { NamedTool } from "./catalogue.ts";
import type { Jobs, JobTable } from "./jobs.ts";
import { PlannedFiles } from "./planned_files.ts";
import { isIndexIn, startIndex } from "./start_index.ts";
import { startRunner } from "./start_runner.ts";
import { type Context, MAX_REPLY_CHARS, type Reply } from "./tool.ts";

/** Clients give up on a call at 60 s, and some a little sooner. */
const DEADLINE_MS = 45_000;
/** How long after the deadline a call is answered even though its job is stuck in the system. */
const WATCHDOG_MS = 4500;

export interface SessionSettings {
  scope: Scope;
  /** Where the cache may be kept. Without it, the cache is in memory. */
  cacheFolder?: string;
  /** Nothing extracted from a document outlives its call. */
  noCache?: boolean;
  isTerminal?: boolean;
  /** The caller's words for what to do about a refusal. */
  advice?: AdviceWording;
  deadlineMs?: number;
}

export interface CallOptions {
  signal?: AbortSignal;
  progress?(message: string): void;
  /** The client may show the reply in a view. */
  hasViews?: boolean;
}

/** A reply and, if it is a refusal, what kind. */
export interface Answer extends Reply {
  isMisuse?: boolean;
  advice?: Advice;
}

export class Session {
  readonly background: Background<JobTable>;
  readonly recognition: RecognitionQueue;
  #runner: Runner;
  #cache?: Cache;
  #index?: TextIndex;
  #failedIndex?: TextIndex;
  #viewMemory: ViewMemory;
  #previews = new Previews();
  #plannedFiles = new PlannedFiles();
  /** Those that calls have given, the newest first. They are kept nowhere else. */
  #passwords: string[] = [];
  #calls = new Set<Promise<unknown>>();

  constructor(private settings: SessionSettings) {
    this.#runner = startRunner(settings.scope);
    if (!settings.noCache) this.#cache = openCache(settings.cacheFolder);
    const cache = this.#cache ?? openCache();
    this.background = this.#makeBackground(cache);
    this.#viewMemory = new ViewMemory(ownedPart(cache, namedOwner("views")));
    this.recognition = new RecognitionQueue(this.background);
  }

  /** Runs a tool. It never throws: whatever goes wrong becomes the reply. */
  async call(
    entry: NamedTool,
    args: Record<string, unknown>,
    options: CallOptions = {},
  ): Promise<Answer> {
    const call = this.#run(entry, args, options).catch((error) => this.#replyTo(error));
    this.#calls.add(call);
    if (options.hasViews && entry.tool.view === "plan") this.#viewMemory.keepCall(args, call);
    const reply = await this.background.yieldTo(call);
    this.#calls.delete(call);
    if (reply.viewData && options.hasViews) {
      await this.#viewMemory.keepData(reply.text, reply.viewData, reply.isSecret);
    }
    if (reply.text.length <= MAX_REPLY_CHARS || entry.tool.isForViews) return reply;
    const kept = reply.text.slice(0, MAX_REPLY_CHARS).toWellFormed();
    return { ...reply, text: `${kept}\n[The reply was truncated here. Ask for less at a time.]` };
  }

  /** Jobs for one piece of work. */
  jobs(
    { signal = new AbortController().signal, progress = () => {} }: CallOptions = {},
    cache: ByteCache = this.#cache ?? openCache(),
  ): Jobs {
    const { scope, deadlineMs = DEADLINE_MS } = this.settings;
    return new JobGroup({
      runner: this.#runner,
      scope,
      passwords: this.#passwords,
      signal,
      progress,
      cache,
      deadline: Date.now() + deadlineMs,
    });
  }

  /** The session's index or, if nothing may outlive a call, a new one. */
  index(): TextIndex {
    if (this.settings.noCache) return { ...startIndex(), isKept: false };
    return this.#index ??= { ...startIndex(this.settings.cacheFolder), cache: this.#cache };
  }

  /** Deletes some batches of a folder's trash for good, and all text that is kept of them. */
  async emptyTrash(root: string, batches: string[]): Promise<void> {
    const jobs = this.jobs();
    const cache = this.#cache ?? openCache();
    const index = isIndexIn(this.settings.cacheFolder) ? this.index() : undefined;
    const isAnyKept = index !== undefined || (await cache.keys()).length > 0;
    const isEmpty = batches.length === 0;
    const files = isAnyKept && !isEmpty ? await jobs.run("identifyTrash", { root, batches }) : [];
    try {
      if (!isEmpty) await jobs.run("emptyTrash", { root, batches });
    } finally {
      const { forgetDeleted } = await import("./forget.ts");
      if (isAnyKept) await forgetDeleted(files, jobs, cache, this.settings.scope, index);
    }
  }

  /** Lets the calls that are running finish, stops background work, and gives the Workers back. */
  async close(): Promise<void> {
    await Promise.all(this.#calls);
    await this.background.close();
    this.#plannedFiles.forget();
    this.#runner.close();
    this.#index?.runner.close();
    this.#failedIndex?.runner.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #run(
    entry: NamedTool,
    given: Record<string, unknown>,
    options: CallOptions,
  ): Promise<Reply> {
    const { scope, noCache, cacheFolder, isTerminal = false } = this.settings;
    const { deadlineMs = DEADLINE_MS } = this.settings;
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
    const cache = this.#cache ?? openCache();
    // With no cache between calls, what a call has recognised must end with it.
    const own = this.#cache ? undefined : this.#makeBackground(cache);
    await using _ = own && { [Symbol.asyncDispose]: () => own.close() };
    const args = parseArguments(entry, given);
    for (const password of [args.new_password, args.password]) this.#remember(password);
    const running = tool.run(args, {
      scope,
      paths: new Resolver(scope),
      jobs: this.jobs(options, cache),
      background: this.background,
      recognition: own ? new RecognitionQueue(own, false) : this.recognition,
      index: () => this.index(),
      spareIndex: (trouble) => this.#spareIndex(trouble),
      hasIndex: () => !noCache && (this.#index !== undefined || isIndexIn(cacheFolder)),
      previews: this.#previews,
      viewMemory: this.#viewMemory,
      hasCache: this.#cache !== undefined,
      language,
      isTerminal,
      hasViews: options.hasViews ?? false,
      plannedFiles: this.#plannedFiles,
      spell,
      printerFor: (folder) =>
        isTerminal ? printerForTerminal(folder) : printerForClient(folder, scope.roots),
      explain: (error) => this.#explain(error),
    });
    const late = "Time ran out while waiting for the drive or for a document.";
    const stuck = tool.effect === "reads"
      ? new UserError(`${late} Try a smaller part.`)
      : new UserError(`${late} Any change may still finish.`, "check the history");
    const reply = await withWatchdog(running, deadlineMs + WATCHDOG_MS, stuck);
    return typeof reply === "string" ? { text: reply } : reply;
  }

  #makeBackground(cache: ByteCache): Background<JobTable> {
    const { scope } = this.settings;
    return new Background({ runner: this.#runner, scope, cache, passwords: this.#passwords });
  }

  /** An accent may be typed in two ways, and a pasted password may bring a space along. */
  #remember(password: unknown): void {
    if (typeof password !== "string") return;
    for (const spelling of [password.trim(), password.normalize(), password]) {
      if (spelling && !this.#passwords.includes(spelling)) this.#passwords.unshift(spelling);
    }
  }

  /** For the rest of the session, an index in memory stands in for the one on disk. */
  #spareIndex(trouble: string): TextIndex {
    if (this.#index?.place.kind === "disk") {
      this.#failedIndex = this.#index;
      this.#index = { ...startIndex(), cache: this.#cache, trouble };
    }
    return this.index();
  }

  #explain({ message, advice }: UserError): string {
    const words = advice && this.settings.advice?.[advice];
    return words ? `${message.replace(/[^.?]$/, "$&.")} ${words}` : message;
  }

  #replyTo(error: unknown): Answer {
    const failure = (text: string): Reply => ({ text, isError: true });
    if (error instanceof UserError) {
      const isMisuse = error instanceof ArgumentError;
      return { ...failure(this.#explain(error)), isMisuse, advice: error.advice };
    }
    if (error instanceof Interrupted) {
      return failure("Time ran out, and nothing was changed. Try a smaller part.");
    }
    if (isSystemError(error)) return failure(`The system refused: ${reasonOf(error)}.`);
    console.error(error);
    return failure(bugReport(error));
  }
}

async function withWatchdog<T>(
  work: Promise<T> | T,
  milliseconds: number,
  late: Error,
): Promise<T> {
  if (milliseconds === Infinity) return await work;
  const { promise, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(late), milliseconds);
  return await Promise.race([work, promise]).finally(() => clearTimeout(timer));
}
