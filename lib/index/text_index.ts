import type { Cache } from "../cache/mod.ts";
import type { Runner } from "../jobs/runner.ts";
import type { IndexPlace } from "./database/place.ts";

/** A session's hold on the index. */
export interface TextIndex {
  place: IndexPlace;
  /** Runs one job at a time, where the index may be opened and the user's files may not. */
  runner: Runner;
  /** It outlives the call. */
  isKept: boolean;
  /** Text that leaves the index leaves this too. */
  cache?: Cache;
  /** Why it is in memory, if the one on disk has failed. */
  trouble?: string;
}
