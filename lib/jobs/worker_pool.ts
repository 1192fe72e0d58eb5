import type { Helpers } from "./context.ts";
import {
  type FromWorker,
  type JobRequest,
  packError,
  type ToWorker,
  unpackError,
} from "./messages.ts";
import type { JobHost, Runner } from "./runner.ts";

/** The server sits idle most of the day, and a Worker starts again in a few hundredths of a second. */
const IDLE_MS = 10_000;
/** Workers beyond those of one call, so that a short call need not wait for a long one. */
const SPARE_WORKERS = 2;
/** Started side by side before there is work for both. More would be wasted on a small folder. */
const EAGER_WORKERS = 2;

type Help = Helpers["run"];

/** Runs jobs in Workers that hold only the given permissions. They start on demand. */
export class WorkerPool implements Runner {
  readonly concurrency: number;
  #maxBusy: number;
  #idle: { worker: Worker; timer: ReturnType<typeof setTimeout> }[] = [];
  #busy = 0;
  #waiting: (() => void)[] = [];

  /** A serial pool runs one job at a time, whichever call it is for. */
  constructor(
    private script: URL,
    private permissions: () => Deno.PermissionOptions,
    { isSerial = false } = {},
  ) {
    this.concurrency = isSerial ? 1 : Math.min(navigator.hardwareConcurrency, 8);
    this.#maxBusy = isSerial ? 1 : this.concurrency + SPARE_WORKERS;
  }

  prepare(): void {
    while (this.#busy + this.#idle.length < Math.min(this.concurrency, EAGER_WORKERS)) {
      this.#rest(this.#start());
    }
  }

  async run(request: JobRequest, host: JobHost): Promise<unknown> {
    if (this.#busy < this.#maxBusy) this.#busy++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await this.#runAtOnce(request, host);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy--;
    }
  }

  close(): void {
    while (this.#idle.length > 0) this.#take().terminate();
  }

  /** A job's helpers do not queue, since the jobs ahead of them may all be waiting for their own. */
  async #runAtOnce(request: JobRequest, host: JobHost): Promise<unknown> {
    const worker = this.#take();
    const help: Help = (name, input) => this.#runAtOnce({ ...request, name, input }, host);
    const outcome = await converse(worker, request, host, help);
    this.#rest(worker);
    if (outcome.type === "failed") throw unpackError(outcome.error);
    return outcome.output;
  }

  #start(): Worker {
    return new Worker(this.script, { type: "module", deno: { permissions: this.permissions() } });
  }

  #take(): Worker {
    const rested = this.#idle.pop();
    if (!rested) return this.#start();
    clearTimeout(rested.timer);
    return rested.worker;
  }

  #rest(worker: Worker): void {
    const retire = (): void => {
      clearTimeout(timer);
      this.#idle = this.#idle.filter((rested) => rested.worker !== worker);
      worker.terminate();
    };
    const timer = setTimeout(retire, IDLE_MS);
    worker.onmessage = null;
    worker.onerror = (event) => {
      event.preventDefault();
      retire();
    };
    this.#idle.push({ worker, timer });
  }
}

/** Hands a Worker a job and serves its requests until it ends. Rejects if the Worker dies. */
function converse(
  worker: Worker,
  request: JobRequest,
  { cache, progress }: JobHost,
  help: Help,
): Promise<Extract<FromWorker, { type: "done" | "failed" }>> {
  const send = (message: ToWorker): void => worker.postMessage(message);
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(new Error(`A Worker stopped: ${event.message}`));
    };
    worker.onmessage = async ({ data }: MessageEvent<FromWorker>) => {
      if (data.type === "progress") progress(data.message);
      else if (data.type === "cacheGet") {
        send({ type: "answer", id: data.id, value: await cache.get(data.key) });
      } else if (data.type === "cachePut") {
        await cache.put(data.key, data.value);
        send({ type: "answer", id: data.id });
      } else if (data.type === "help") {
        await help(data.name, data.input).then(
          (value) => send({ type: "answer", id: data.id, value }),
          (error) => send({ type: "answer", id: data.id, error: packError(error) }),
        );
      } else resolve(data);
    };
    send({ type: "run", request });
  });
}
