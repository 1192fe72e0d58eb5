import { runJob } from "../app/jobs.ts";
import type { TextCache } from "../content/driver.ts";
import { JobContext, nextTurn } from "./context.ts";
import type { JobRequest } from "./messages.ts";

/** What the main thread does for a job while it runs. */
export interface JobHost {
  cache: TextCache;
  progress(message: string): void;
}

/** Somewhere to run jobs. */
export interface Runner {
  /** How many jobs of one call are worth running at once. */
  readonly concurrency: number;
  /** Gets ready for a call that will use more than one lane. */
  prepare(): void;
  run(request: JobRequest, host: JobHost): Promise<unknown>;
  close(): void;
}

/** Runs jobs on the main thread, for a launch that is not allowed to start Workers. */
export const inProcess: Runner = {
  concurrency: 1,
  prepare() {},
  async run({ name, input, scope, limits }, host) {
    await nextTurn();
    return await runJob(
      name,
      input,
      new JobContext({ ...host, scope, limits, sharesThread: true }),
    );
  },
  close() {},
};
