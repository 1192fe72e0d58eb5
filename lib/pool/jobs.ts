/** The table of jobs. Each module is loaded by the thread that first needs it. */
import type { Job } from "./job.ts";

const JOBS = {
  readFile: async () => (await import("../read/read_file.ts")).readFile,
  listTree: async () => (await import("../scan/tree.ts")).listTree,
  statsSlice: async () => (await import("../scan/stats.ts")).statsSlice,
  mapSlice: async () => (await import("../scan/disk_map.ts")).mapSlice,
  findSlice: async () => (await import("../scan/find.ts")).findSlice,
  sizesSlice: async () => (await import("../scan/duplicates.ts")).sizesSlice,
  hashFiles: async () => (await import("../scan/duplicates.ts")).hashFiles,
  searchSlice: async () => (await import("../search/jobs.ts")).searchSlice,
  countInFiles: async () => (await import("../search/jobs.ts")).countInFiles,
  excerptsOf: async () => (await import("../search/jobs.ts")).excerptsOf,
  planOrganize: async () => (await import("../organize/plan.ts")).planOrganize,
  filesIn: async () => (await import("../scan/tree.ts")).filesIn,
  planMoves: async () => (await import("../changes/plans/moves.ts")).planMoves,
  planTrash: async () => (await import("../changes/plans/trash.ts")).planTrash,
  planFolder: async () => (await import("../changes/plans/folder.ts")).planFolder,
  planWrite: async () => (await import("../changes/plans/write.ts")).planWrite,
  planEdit: async () => (await import("../changes/plans/write.ts")).planEdit,
  applyPlan: async () => (await import("../changes/apply.ts")).applyPlan,
  undoOperation: async () => (await import("../changes/undo.ts")).undoOperation,
  probeSandbox: async () => (await import("../sandbox/probe.ts")).probeSandbox,
  listTrash: async () => (await import("../changes/empty_trash.ts")).listTrash,
  emptyTrash: async () => (await import("../changes/empty_trash.ts")).emptyTrash,
};

export type JobName = keyof typeof JOBS;
type JobFunction<Name extends JobName> = Awaited<ReturnType<typeof JOBS[Name]>>;
export type JobInput<Name extends JobName> = Parameters<JobFunction<Name>>[0];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<JobFunction<Name>>>;

/** Runs a job on this thread. `Task.run` is what ties the input's type to the name. */
export async function runJob(name: JobName, input: unknown, job: Job): Promise<unknown> {
  return await (await JOBS[name]())(input as never, job);
}
