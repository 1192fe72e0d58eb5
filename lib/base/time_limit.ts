import { createContext, Script } from "node:vm";
import { errorCode } from "./errors.ts";

let runner: { script: Script; context: { work?: () => unknown } } | undefined;

/**
 * Runs synchronous work and stops it after `ms`, even inside a regex or WebAssembly, which
 * `Worker.terminate` cannot do. Stopped work skips its `finally` blocks, so it must hold no handle.
 */
export function withTimeLimit<T>(ms: number, makeError: () => Error, work: () => T): T {
  runner ??= { script: new Script("work()"), context: createContext({}) };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: ms });
  } catch (error) {
    throw errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? makeError() : error;
  } finally {
    runner.context.work = undefined;
  }
}
