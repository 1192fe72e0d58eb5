/** How the engine comes by new content, of whose formats it knows nothing. */
import type { JobContext } from "../jobs/context.ts";
import type { Order } from "./plan.ts";

export interface Output<Own extends Order = Order> {
  order: Own;
  /** A free name, in a folder that exists. After a failure, the engine clears it. */
  path: string;
}

/** Makes the outputs of one group, whole and on the disk, or throws. */
export type Producer = (outputs: Output[], job: JobContext) => Promise<void>;
