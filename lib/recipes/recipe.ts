/** A recipe makes new files out of others. Each is one module with these three functions. */
import type { Order } from "../changes/plan.ts";
import type { Output } from "../changes/producer.ts";
import { writeAll } from "../fs/write.ts";
import type { JobContext } from "../jobs/context.ts";
import type { Write } from "../writers/write.ts";
import type { Draft } from "./support/draft.ts";

export interface Recipe<Own extends Order = Order> extends Maker<Own> {
  /** Adds outputs to a plan. It opens every input, so that most trouble shows in the preview. */
  describe(draft: Draft): Promise<void>;
}

/** The part of a recipe that carries out an order. */
export interface Maker<Own extends Order = Order> {
  /** Makes those of one group. */
  produce(outputs: Output<Own>[], job: JobContext): Promise<void>;
  /** Reads one back, and throws if it is not what was ordered. */
  verify(output: Output<Own>, job: JobContext): void | Promise<void>;
}

/** The `produce` of a recipe whose every output is one file, written from start to end. */
export function eachFile<Own extends Order>(
  make: (order: Own, write: Write, job: JobContext) => Promise<void>,
): Recipe<Own>["produce"] {
  return async (outputs, job) => {
    for (const { order, path } of outputs) {
      using file = Deno.openSync(path, { createNew: true, write: true });
      await make(order, (bytes) => writeAll(file, bytes), job);
      file.syncSync();
    }
  };
}
