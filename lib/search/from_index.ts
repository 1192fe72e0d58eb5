/** The part of a search that the index can answer, without opening the documents. */
import type { IndexContext } from "../index/context.ts";
import { type SeenFile, splitIntoShares } from "../index/seen_file.ts";
import type { TextIndex } from "../index/text_index.ts";
import type { CheckedPath } from "../sandbox/checked_path.ts";
import type { Counted, SearchOptions } from "./counter.ts";
import type { countInIndex } from "./stored_documents.ts";

/** Fewer documents than this come from the cache as quickly. */
const WORTH_INDEXING = 100;

export interface SearchContext<Jobs = unknown>
  extends Omit<IndexContext<Jobs & { countInIndex: typeof countInIndex }>, "index"> {
  /** Sets the index up, which a search does only if it has one already or is worth one. */
  index(): TextIndex;
  hasIndex(): boolean;
}

export interface Remainder {
  /** The documents that must be opened after all. */
  unanswered: SeenFile[];
  /** The index lacks many of them, or has some that have gone. */
  isBehind: boolean;
}

/** Starts the index's Worker beside the walk, if a search will have a use for it. */
export function prepareIndex({ index, hasIndex }: SearchContext): void {
  if (hasIndex()) index().runner.prepare();
}

/** Counts in the documents that the index has as they are now. */
export async function countFromIndex(
  { jobs, index, hasIndex }: SearchContext,
  { start, options }: { start: CheckedPath; options: SearchOptions },
  documents: SeenFile[],
  merge: (counted: Counted) => void,
): Promise<Remainder> {
  if (!hasIndex()) {
    return { unanswered: documents, isBehind: documents.length >= WORTH_INDEXING };
  }
  const { place, runner } = index();
  const answered = new Set<string>();
  let seen = documents.flatMap(splitIntoShares);
  let isBehind: boolean | undefined;
  do {
    const request = { place, start, seen, options };
    const turn = await jobs.on(runner).run("countInIndex", request);
    merge(turn.counted);
    for (const path of turn.answered) answered.add(path);
    isBehind ??= turn.unknown >= WORTH_INDEXING ||
      (turn.hasLost && !options.glob && !options.paths);
    seen = turn.later;
  } while (seen.length > 0 && !jobs.interruption);
  return { unanswered: documents.filter(({ path }) => !answered.has(path)), isBehind };
}

/** Indexes these documents between calls, so that the next search need not open them. */
export async function indexLater(
  context: SearchContext,
  start: CheckedPath,
  documents: SeenFile[],
): Promise<void> {
  const index = context.index();
  if (!index.isKept) return;
  const { updateFolder, updateKey } = await import("../index/update.ts");
  const paths = new Set(documents.map(({ path }) => path));
  context.background.start(updateKey(start), (jobs) => {
    return updateFolder(jobs, index, start, ({ path }) => paths.has(path));
  });
}
