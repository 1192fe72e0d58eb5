/** A Worker's entry point: runs one job at a time, with the allowed folders as its only permission. */
import type { ByteCache } from "../base/cache.ts";
import { JobContext } from "../jobs/context.ts";
import { type FromWorker, type JobRequest, packError, type ToWorker } from "../jobs/messages.ts";
import { runJob } from "./jobs.ts";

const port = self as unknown as {
  postMessage(message: FromWorker): void;
  onmessage(event: MessageEvent<ToWorker>): void;
};

let answerFromCache: (value: Uint8Array | undefined) => void;

/** The cache stays with the main thread, so that a Worker needs no permission for it. */
const cache: ByteCache = {
  get: (key) => ask({ type: "cacheGet", key }),
  put: async (key, value) => void await ask({ type: "cachePut", key, value }),
};

function ask(question: FromWorker): Promise<Uint8Array | undefined> {
  port.postMessage(question);
  return new Promise((resolve) => answerFromCache = resolve);
}

async function run({ name, input, scope, limits }: JobRequest): Promise<void> {
  const progress = (message: string): void => port.postMessage({ type: "progress", message });
  try {
    const job = new JobContext({ scope, limits, cache, progress, sharesThread: false });
    port.postMessage({ type: "done", output: await runJob(name, input, job) });
  } catch (error) {
    port.postMessage({ type: "failed", error: packError(error) });
  }
}

port.onmessage = ({ data }) => {
  if (data.type === "run") run(data.request);
  else answerFromCache(data.value);
};
