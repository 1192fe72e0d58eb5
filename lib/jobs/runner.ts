import type { ByteCache } from "../base/cache.ts";
import { type Helpers, JobContext, nextTurn } from "./context.ts";
import type { JobRequest } from "./messages.ts";
import type { RunJob } from "./table.ts";

/** What the main thread does for a job while it runs. */
export interface JobHost {
  cache: ByteCache;
  progress(message: string): void;
}

/** Somewhere to run jobs. */
export interface Runner {
  /** How many jobs of one call are worth running at once. */
  readonly concurrency: number;
  /** Gets ready for a call that will run several jobs at once. */
  prepare(): void;
  run(request: JobRequest, host: JobHost): Promise<unknown>;
  close(): void;
}

/** Runs jobs on the main thread, for a launch that is not allowed to start Workers. */
export function inProcess(runJob: RunJob): Runner {
  return {
    concurrency: 1,
    prepare() {},
    async run({ name, input, scope, limits, passwords }, host) {
      await nextTurn();
      const run: Helpers["run"] = (name, input) => runJob(name, input, context);
      const helpers = { count: 1, run, runHere: run };
      const setting = { ...host, scope, limits, passwords, helpers, sharesThread: true };
      const context = new JobContext(setting);
      return await runJob(name, input, context);
    },
    close() {},
  };
}
