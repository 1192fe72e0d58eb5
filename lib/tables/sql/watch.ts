/** Holds a query to its limits of time and memory. */
import { UserError } from "../../base/errors.ts";
import { formatSize } from "../../base/words.ts";
import { Interrupted, type JobContext } from "../../jobs/context.ts";
import { MAX_QUERY_BYTES, MAX_QUERY_MS } from "../limits.ts";

const MEMORY_CHECK_MS = 50;

export class Watch {
  /** Why the query was stopped. SQLite does not always hand a function's exception on. */
  stop?: Error;
  #end = performance.now() + MAX_QUERY_MS;
  #nextLook = performance.now() + MEMORY_CHECK_MS;
  #memoryAtStart = Deno.memoryUsage().rss;

  constructor(private job: JobContext) {}

  check(): 1 {
    if (this.stop) throw this.stop;
    const now = performance.now();
    if (now < this.#nextLook) return 1;
    this.#nextLook = now + MEMORY_CHECK_MS;
    const { interruption } = this.job;
    if (interruption) this.stop = new Interrupted(interruption);
    if (now > this.#end) this.stop = tooMuch(`time: the limit is ${MAX_QUERY_MS / 1000} s`);
    if (Deno.memoryUsage().rss - this.#memoryAtStart > MAX_QUERY_BYTES) {
      this.stop = tooMuch(`memory: the limit is ${formatSize(MAX_QUERY_BYTES)}`);
    }
    if (this.stop) throw this.stop;
    return 1;
  }
}

function tooMuch(what: string): UserError {
  return new UserError(
    `The query was stopped for taking too much ${what}. Look for a join with no condition, or a ` +
      "recursion with no end.",
  );
}
