/** A job's context on the test's own thread. */
import { runJob } from "../../lib/app/jobs.ts";
import { openCache } from "../../lib/cache/mod.ts";
import { JobContext } from "../../lib/jobs/context.ts";

export function runJobHere(home, work) {
  const run = (name, input) => runJob(name, input, job);
  const job = new JobContext({
    scope: { roots: [home.root], exclude: [] },
    limits: { cancelled: new Int32Array(1), deadline: Infinity },
    cache: openCache(),
    helpers: { count: 1, run, runHere: run },
    progress() {},
    sharesThread: false,
  });
  return work(job);
}
