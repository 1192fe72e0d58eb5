/** What waits for recognition in a session, and the background work that gets through it. */
import { count } from "../base/words.ts";
import type { Waiting } from "../content/scan.ts";
import type { Place } from "../formats/place.ts";
import type { Background } from "../jobs/background.ts";
import type { JobGroup } from "../jobs/group.ts";
import { type CheckedPath, type Location, pathId } from "../sandbox/checked_path.ts";
import type { recogniseSome } from "./job.ts";

type Jobs = { recogniseSome: typeof recogniseSome };

/** A `waiting` item of `visitContents`, and where it was. */
export interface WaitingAt extends Waiting {
  location: Location;
  /** Read it even if a quick check sees no print in it. */
  isForced?: boolean;
  /** Only these of its pages are wanted. */
  places?: Place[];
}

/** What is left of some locations. */
export interface Backlog {
  pages: number;
  /** Pictures that have not had a quick check. Most will be passed over. */
  pictures: number;
  seconds: number;
  /** The locations that have moved on, and are worth going through again. */
  advanced: Set<WaitingAt>;
  /** Those that could not be worked on, and why. */
  failed: Map<WaitingAt, string>;
}

interface Member extends Waiting {
  isForced: boolean;
}

/** A file on disk, with what waits in it by inner path. */
interface QueuedFile {
  key: string;
  file: CheckedPath;
  places?: Place[];
  members: Map<string, Member>;
  /** How many jobs are at work on it. */
  jobs: number;
  /** Someone else has begun all its pages, so there is nothing to do before this time. */
  restsUntil: number;
}

/** The order of work. Within a stage, what was asked for last comes first. */
const STAGES = ["paper", "check", "doubtful"] as const;
type Stage = typeof STAGES[number];

const REST_MS = 200;
/** Pages that are begun for a shorter wait would only keep the Workers from the call. */
const SHORTEST_WAIT_MS = 500;
const ONLY_CALL_MS = 30_000;
/** Each takes about 250 MB. */
const MAX_JOBS = 3;

export class RecognitionQueue {
  #entries = new Map<string, QueuedFile>();
  #stages: Record<Stage, QueuedFile[]> = { paper: [], check: [], doubtful: [] };
  /** Running means, which start at what a modest laptop takes. */
  #milliseconds = { page: 2000, check: 60 };
  /** Why a file could not be worked on, until it is asked for again. */
  #failures = new Map<string, string>();

  /** Without `outlivesCall` nothing is kept for a later call, so this one waits all that it can. */
  constructor(private background: Background<Jobs>, readonly outlivesCall = true) {}

  /**
   * Queues locations ahead of older ones, waits up to `milliseconds` for the `awaited` among them,
   * and tells what is left. The work goes on after the call.
   */
  async recognise(
    waiting: WaitingAt[],
    call: JobGroup,
    milliseconds: number,
    awaited: WaitingAt[] = waiting,
  ): Promise<Backlog> {
    if (waiting.length > 0) {
      this.#add(waiting);
      const task = this.background.start("recognition", (jobs) => this.#work(jobs));
      const waitMs = this.outlivesCall ? milliseconds : Math.max(milliseconds, ONLY_CALL_MS);
      const isDone = this.#isDone(this.outlivesCall ? awaited : waiting);
      const isWorthIt = milliseconds > 0 && waitMs >= SHORTEST_WAIT_MS && awaited.length > 0;
      if (isWorthIt) await task.wait(call, waitMs, isDone);
    }
    return this.#leftOf(waiting, call);
  }

  #add(waiting: WaitingAt[]): void {
    const added = new Set<QueuedFile>();
    // Short documents go first, and the last one in is the first one out.
    for (const one of waiting.toSorted((a, b) => b.pages - a.pages)) {
      const { location: { file, inner }, pages, textPresence, places, isForced = false } = one;
      const key = entryKey(one);
      const entry = this.#entries.get(key) ??
        { key, file, places, members: new Map<string, Member>(), jobs: 0, restsUntil: 0 };
      this.#entries.set(key, entry);
      this.#failures.delete(key);
      const wasForced = entry.members.get(inner)?.isForced ?? false;
      entry.members.set(inner, { pages, textPresence, isForced: isForced || wasForced });
      added.add(entry);
    }
    for (const stage of STAGES) {
      const older = this.#stages[stage].filter((entry) => !added.has(entry));
      this.#stages[stage] = [...older, ...[...added].filter((entry) => isAt(stage, entry))];
    }
  }

  #memberAt(one: WaitingAt): Member | undefined {
    return this.#entries.get(entryKey(one))?.members.get(one.location.inner);
  }

  #isDone(waiting: WaitingAt[]): () => boolean {
    let done = 0;
    return () => {
      while (done < waiting.length && !this.#memberAt(waiting[done]!)) done++;
      return done === waiting.length;
    };
  }

  /** For the queued locations that a reply lacks. It is not empty if they were finished too late. */
  backlogOf(waiting: WaitingAt[], call: JobGroup): Backlog {
    const backlog = this.#leftOf(waiting, call);
    if (backlog.pages + backlog.pictures > 0) return backlog;
    const pages = [...backlog.advanced].reduce((sum, one) => sum + one.pages, 0);
    return { ...backlog, pages, seconds: Math.min(1, pages) };
  }

  #leftOf(waiting: WaitingAt[], { concurrency }: JobGroup): Backlog {
    const cores = Math.min(MAX_JOBS, Math.max(1, concurrency - 1));
    const backlog: Backlog = {
      pages: 0,
      pictures: 0,
      seconds: 0,
      advanced: new Set(),
      failed: new Map(),
    };
    for (const one of waiting) {
      const member = this.#memberAt(one);
      const failure = this.#failures.get(entryKey(one));
      if (failure) backlog.failed.set(one, failure);
      else if ((member?.pages ?? 0) < one.pages) backlog.advanced.add(one);
      if (!member) continue;
      if (stageOf(member) === "check") backlog.pictures++;
      else backlog.pages += member.pages;
    }
    const { page, check } = this.#milliseconds;
    backlog.seconds = Math.ceil((backlog.pages * page + backlog.pictures * check) / cores / 1000);
    return backlog;
  }

  async #work(jobs: JobGroup<Jobs>): Promise<void> {
    const running = new Set<Promise<void>>();
    while (!jobs.interruption && (this.#entries.size > 0 || running.size > 0)) {
      const next = running.size < Math.min(jobs.concurrency, MAX_JOBS) ? this.#next() : undefined;
      if (next) {
        const job: Promise<void> = this.#run(jobs, ...next).then(() => void running.delete(job));
        running.add(job);
        continue;
      }
      const rest = Promise.withResolvers<void>();
      const timer = setTimeout(rest.resolve, REST_MS);
      await Promise.race([rest.promise, ...running]).finally(() => clearTimeout(timer));
    }
    await Promise.all(running);
  }

  /** The most urgent file that has work for one more job. */
  #next(): [QueuedFile, Stage] | undefined {
    for (const stage of STAGES) {
      const entries = this.#stages[stage];
      for (let index = entries.length - 1; index >= 0; index--) {
        const entry = entries[index]!;
        const members = membersAt(stage, entry);
        if (members.length === 0) entries.splice(index, 1);
        const pages = members.reduce((sum, [, member]) => sum + member.pages, 0);
        const room = stage === "check" ? Math.min(1, pages) : pages;
        if (entry.jobs < room && entry.restsUntil <= Date.now()) return [entry, stage];
      }
    }
    return undefined;
  }

  async #run(jobs: JobGroup<Jobs>, entry: QueuedFile, stage: Stage): Promise<void> {
    const { key, file, places } = entry;
    const isCheck = stage === "check";
    const members = new Map(membersAt(stage, entry).map(([inner, one]) => [inner, one.isForced]));
    entry.jobs++;
    const { left, pagesRead, failure, milliseconds } = await jobs
      .run("recogniseSome", { file, members, isCheck, places })
      .finally(() => entry.jobs--);
    if (failure) this.#failures.set(key, failure);
    for (const inner of failure ? members.keys() : left.keys()) {
      const member = entry.members.get(inner);
      const now = left.get(inner);
      // Jobs on one document may end in any order.
      if (member && now) {
        const textPresence = places ? member.textPresence : now.textPresence;
        Object.assign(member, { textPresence, pages: Math.min(member.pages, now.pages) });
      } else entry.members.delete(inner);
    }
    if (entry.members.size === 0 && this.#entries.get(key) === entry) {
      this.#entries.delete(key);
    }
    this.#restage(entry);
    if (isCheck) {
      this.#learn("check", milliseconds, left.size);
    } else {
      if (pagesRead === 0) entry.restsUntil = Date.now() + REST_MS;
      this.#learn("page", milliseconds, pagesRead);
    }
    this.#report(jobs);
  }

  /** Any job may change a file's stage: after a PDF's scanned pages, only its figures are left. */
  #restage(entry: QueuedFile): void {
    for (const stage of STAGES) {
      const entries = this.#stages[stage];
      if (isAt(stage, entry) && !entries.includes(entry)) entries.push(entry);
    }
  }

  #learn(kind: "page" | "check", milliseconds: number, done: number): void {
    if (done > 0) this.#milliseconds[kind] += (milliseconds / done - this.#milliseconds[kind]) / 8;
  }

  #report(jobs: JobGroup): void {
    jobs.progress(`Recognising text: ${count(this.#entries.size, "file")} left`);
  }
}

/** Some pages of a file are queued apart from the whole, so that a reader waits only for those. */
function entryKey({ location, places }: WaitingAt): string {
  return pathId(location.file) + (places ? JSON.stringify(places) : "");
}

function stageOf({ textPresence }: Waiting): Stage {
  if (textPresence === "unchecked") return "check";
  return textPresence === "likely" ? "paper" : "doubtful";
}

function membersAt(stage: Stage, { members }: QueuedFile): [string, Member][] {
  return [...members].filter(([, member]) => stageOf(member) === stage);
}

function isAt(stage: Stage, entry: QueuedFile): boolean {
  return membersAt(stage, entry).length > 0;
}
