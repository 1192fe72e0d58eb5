import { createContext, Script } from "node:vm";
import { errorCode } from "./errors.ts";

/** Thrown when {@link withTimeLimit} had to stop its work. */
export class TimeLimitError extends Error {
  override name = "TimeLimitError";
}

let runner: { script: Script; context: { work?: () => unknown } } | undefined;

/**
 * Runs synchronous work and stops it after `ms`, even inside a regex or WebAssembly, which
 * `Worker.terminate` cannot do. Stopped work skips its `finally` blocks, so it must hold no handle.
 */
export function withTimeLimit<T>(ms: number, work: () => T): T {
  runner ??= { script: new Script("work()"), context: createContext({}) };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: ms });
  } catch (error) {
    if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new TimeLimitError(`Stopped after ${ms} ms`);
  } finally {
    runner.context.work = undefined;
  }
}
