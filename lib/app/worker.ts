/** A Worker's entry point: runs one job at a time, with the allowed folders as its only permission. */
import type { ByteCache } from "../base/cache.ts";
import { JobContext } from "../jobs/context.ts";
import { type FromWorker, type JobRequest, packError, type ToWorker } from "../jobs/messages.ts";
import { runJob } from "./jobs.ts";

const port = self as unknown as {
  postMessage(message: FromWorker): void;
  onmessage(event: MessageEvent<ToWorker>): void;
};

/** The questions to the cache that await an answer. */
const asked = new Map<number, (value: Uint8Array | undefined) => void>();
let lastId = 0;

/** The cache stays with the main thread, so that a Worker needs no permission for it. */
const cache: ByteCache = {
  get: (key) => ask({ type: "cacheGet", id: ++lastId, key }),
  put: async (key, value) => void await ask({ type: "cachePut", id: ++lastId, key, value }),
};

function ask(question: FromWorker & { id: number }): Promise<Uint8Array | undefined> {
  port.postMessage(question);
  return new Promise((resolve) => asked.set(question.id, resolve));
}

async function run({ name, input, scope, limits, passwords }: JobRequest): Promise<void> {
  const progress = (message: string): void => port.postMessage({ type: "progress", message });
  try {
    const job = new JobContext({ scope, limits, cache, passwords, progress, sharesThread: false });
    port.postMessage({ type: "done", output: await runJob(name, input, job) });
  } catch (error) {
    port.postMessage({ type: "failed", error: packError(error) });
  }
}

port.onmessage = ({ data }) => {
  if (data.type === "run") return void run(data.request);
  asked.get(data.id)!(data.value);
  asked.delete(data.id);
};
