/** Finds documents by what they are about: a walk, an update if anything changed, and a ranking. */
import type { Backlog, RecognitionQueue, WaitingAt } from "../recognition/queue.ts";
import { recogniseBriefly } from "../recognition/waiting.ts";
import { below, type CheckedPath, pathFrom } from "../sandbox/checked_path.ts";
import { needsDate } from "../walk/filter.ts";
import type { Coverage } from "../walk/parallel.ts";
import { mergeSkipped, skip, type Skipped } from "../walk/skipped.ts";
import type { IndexContext } from "./context.ts";
import type { Changes } from "./database/known_files.ts";
import { listFiles } from "./files.ts";
import type { Unrecognised } from "./rank/collection.ts";
import type { Question, Ranking } from "./rank/rank.ts";
import type { SeenFile } from "./seen_file.ts";
import { updateIndex, updateKey } from "./update.ts";

/** The time before the deadline that is kept for ranking. */
const RANKING_MS = 10_000;

export type FindContext = IndexContext & {
  recognition: Pick<RecognitionQueue, "recognise" | "backlogOf">;
};

export interface Found extends Ranking, Coverage {
  /** Files that are still being indexed, and are in no result yet. */
  unindexed: string[];
  backlog: Backlog;
}

type Answer = Changes & { ranking: Ranking };

export async function findDocuments(
  context: FindContext,
  start: CheckedPath,
  question: Question,
): Promise<Found> {
  const { jobs, index: { place, runner, isKept } } = context;
  runner.prepare();
  const { seen, ...walked } = await listFiles(
    jobs.extended(-RANKING_MS),
    start,
    needsDate(question.filter),
  );
  try {
    return await new Inquiry(context, start, question, seen, walked).answer();
  } finally {
    if (!isKept) await jobs.on(runner).run("dropIndex", { place });
  }
}

class Inquiry {
  /** What this call's last update could not index, once one has ended. */
  #refused?: Skipped;

  constructor(
    private context: FindContext,
    private start: CheckedPath,
    private question: Question,
    private seen: SeenFile[],
    private walked: Coverage,
  ) {}

  async answer(): Promise<Found> {
    const { jobs, recognition } = this.context;
    const { ranking, unknown } = await this.#withScans(await this.#updateAndRank());
    mergeSkipped(this.walked.skipped, ranking.skipped);
    if (this.#refused) mergeSkipped(this.walked.skipped, this.#refused);
    const unindexed = this.#explains(unknown) ? [] : listPaths(unknown);
    const backlog = recognition.backlogOf(this.#waitingAt(ranking.unrecognised), jobs);
    return { ...ranking, ...this.walked, unindexed, backlog };
  }

  async #updateAndRank(): Promise<Answer> {
    let mayWait = !this.walked.isPartial;
    while (true) {
      const { ranking, ...changes } = await this.#rank(mayWait);
      if (ranking) return { ranking, ...changes };
      const { isOwn, skipped } = await this.#update(changes);
      this.#refused = isOwn ? skipped : undefined;
      // An update that another call began did not know of the latest changes.
      mayWait = !isOwn && skipped !== undefined;
    }
  }

  /** Whether the files that the index lacks are all among the skipped. */
  #explains(unknown: SeenFile[]): boolean {
    const refused = this.#refused?.values().reduce((sum, { count }) => sum + count, 0) ?? 0;
    return listPaths(unknown).length <= refused;
  }

  /** Gives recognition a few seconds, and indexes what it has found by now, in any session. */
  async #withScans(answer: Answer): Promise<Answer> {
    const { unrecognised } = answer.ranking;
    if (unrecognised.length === 0) return answer;
    const { jobs, recognition } = this.context;
    const asked = this.#waitingAt(unrecognised);
    const beforeRanking = jobs.extended(-RANKING_MS * 1.5);
    const { advanced, failed } = await recogniseBriefly(recognition, asked, beforeRanking);
    for (const [{ location }, reason] of failed) {
      const file = pathFrom(this.start, location.file);
      skip(this.walked.skipped, reason, file);
    }
    // An album or a large archive is read again only where that is sure to add something.
    const worthReading = unrecognised.filter(({ file, waiting }, at) =>
      advanced.has(asked[at]!) || (!file.share && waiting.textPresence !== "unchecked")
    );
    const again = [...new Set(worthReading.map(({ file }) => file))];
    if (again.length === 0) return answer;
    await this.#update({ unknown: [], gone: [], again });
    return await this.#rank(false) as Answer;
  }

  #rank(mayWait: boolean): Promise<Changes & { ranking?: Ranking }> {
    const { jobs, index: { place, runner } } = this.context;
    const { start, seen, question } = this;
    const isUpdated = this.#refused !== undefined;
    return jobs.on(runner).run("rankDocuments", {
      place,
      start,
      seen,
      question,
      mayWait,
      isUpdated,
    });
  }

  /** Gives no `skipped` if the update is still going on. */
  async #update(changes: Changes): Promise<{ isOwn: boolean; skipped?: Skipped }> {
    const { jobs, background, index } = this.context;
    const untilRanking = jobs.extended(-RANKING_MS);
    if (!index.isKept) {
      const skipped = await updateIndex(untilRanking, index, this.start, changes);
      return { isOwn: true, skipped: untilRanking.interruption ? undefined : skipped };
    }
    let isOwn = false;
    const task = background.start(updateKey(this.start), (jobs) => {
      isOwn = true;
      return updateIndex(jobs, index, this.start, changes);
    });
    const skipped = await task.wait(untilRanking, Infinity);
    return { isOwn, skipped };
  }

  #waitingAt(unrecognised: Unrecognised[]): WaitingAt[] {
    return unrecognised.map(({ file, inner, waiting }) => ({
      ...waiting,
      location: { file: below(this.start, file.path), inner },
      isForced: this.question.everyPicture,
    }));
  }
}

function listPaths(files: SeenFile[]): string[] {
  return [...new Set(files.map(({ path }) => path))];
}
