/** How jobs are named and typed. The table itself is at the top, where it can see every job. */
import type { JobContext } from "./context.ts";

/** Work that can run on any thread. Its input and its output must survive being cloned. */
export type Job = (input: never, context: JobContext) => unknown;

export type JobInput<Named> = Named extends Job ? Parameters<Named>[0] : never;
export type JobOutput<Named> = Named extends Job ? Awaited<ReturnType<Named>> : never;

/** Runs the job of that name on this thread. */
export type RunJob = (name: string, input: unknown, context: JobContext) => Promise<unknown>;
