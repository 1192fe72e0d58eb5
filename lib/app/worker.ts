/** A Worker's entry point: runs one job at a time, with the allowed folders as its only permission. */
import type { ByteCache } from "../base/cache.ts";
import { type Helpers, JobContext } from "../jobs/context.ts";
import {
  type FromWorker,
  type JobRequest,
  packError,
  type ToWorker,
  unpackError,
} from "../jobs/messages.ts";
import { runJob } from "./jobs.ts";

const port = self as unknown as {
  postMessage(message: FromWorker): void;
  onmessage(event: MessageEvent<ToWorker>): void;
};

/** Each may take 250 MB. */
const MAX_HELPERS = 3;

/** The questions to the main thread that await an answer. */
const asked = new Map<number, PromiseWithResolvers<unknown>>();
let lastId = 0;

/** The cache stays with the main thread, so that a Worker needs no permission for it. */
const cache: ByteCache = {
  get: async (key) => await ask({ type: "cacheGet", id: ++lastId, key }) as Uint8Array | undefined,
  put: async (key, value) => void await ask({ type: "cachePut", id: ++lastId, key, value }),
};

function ask(question: FromWorker & { id: number }): Promise<unknown> {
  const answer = Promise.withResolvers<unknown>();
  asked.set(question.id, answer);
  port.postMessage(question);
  return answer.promise;
}

async function run({ name, input, scope, limits, passwords }: JobRequest): Promise<void> {
  const progress = (message: string): void => port.postMessage({ type: "progress", message });
  const helpers: Helpers = {
    count: Math.min(navigator.hardwareConcurrency, MAX_HELPERS),
    run: (name, input) => ask({ type: "help", id: ++lastId, name, input }),
    runHere: (name, input) =>
      runJob(name, input, new JobContext({ ...setting, sharesThread: true })),
  };
  const setting = { scope, limits, cache, passwords, helpers, progress };
  try {
    const job = new JobContext({ ...setting, sharesThread: false });
    port.postMessage({ type: "done", output: await runJob(name, input, job) });
  } catch (error) {
    port.postMessage({ type: "failed", error: packError(error) });
  }
}

port.onmessage = ({ data }) => {
  if (data.type === "run") return void run(data.request);
  const { resolve, reject } = asked.get(data.id)!;
  if (data.error) reject(unpackError(data.error));
  else resolve(data.value);
  asked.delete(data.id);
};
