/** The table of jobs. Each module is loaded by the thread that first needs it. */
import type { Plan } from "../changes/plan.ts";
import type { JobContext } from "../jobs/context.ts";
import type { JobGroup } from "../jobs/group.ts";
import type { RunJob } from "../jobs/table.ts";

const JOBS = {
  readFile: async () => (await import("../read/read_file.ts")).readFile,
  compareFiles: async () => (await import("../read/compare/compare.ts")).compareFiles,
  listTree: async () => (await import("../inventory/tree.ts")).listTree,
  listMatches: async () => (await import("../inventory/tree.ts")).listMatches,
  listMembers: async () => (await import("../inventory/members.ts")).listMembers,
  statsSlice: async () => (await import("../inventory/stats.ts")).statsSlice,
  mapSlice: async () => (await import("../inventory/disk_map.ts")).mapSlice,
  findSlice: async () => (await import("../inventory/find.ts")).findSlice,
  sizesSlice: async () => (await import("../inventory/duplicates.ts")).sizesSlice,
  hashFiles: async () => (await import("../inventory/duplicates.ts")).hashFiles,
  summarizeFolders: async () => (await import("../inventory/copied_folders.ts")).summarizeFolders,
  findUnpacked: async () => (await import("../inventory/copied_folders.ts")).findUnpacked,
  findNeeds: async () => (await import("../inventory/needs.ts")).findNeeds,
  sketchPictures: async () => (await import("../inventory/similar/jobs.ts")).sketchPictures,
  isSamePicture: async () => (await import("../inventory/similar/jobs.ts")).isSamePicture,
  searchSlice: async () => (await import("../search/text_files.ts")).searchSlice,
  countInFiles: async () => (await import("../search/documents.ts")).countInFiles,
  fetchExcerpts: async () => (await import("../search/documents.ts")).fetchExcerpts,
  queryTables: async () => (await import("../tables/query.ts")).queryTables,
  readRecords: async () => (await import("../records/read.ts")).readRecords,
  queryRecords: async () => (await import("../records/query.ts")).queryRecords,
  findUnrecognised: async () => (await import("../recognition/page_tables.ts")).findUnrecognised,
  recogniseSome: async () => (await import("../recognition/job.ts")).recogniseSome,
  listFilesSlice: async () => (await import("../index/files.ts")).listFilesSlice,
  keyFiles: async () => (await import("../index/extract.ts")).keyFiles,
  extractFiles: async () => (await import("../index/extract.ts")).extractFiles,
  findChanges: async () => (await import("../index/database/known_files.ts")).findChanges,
  countInIndex: async () => (await import("../search/stored_documents.ts")).countInIndex,
  linkFiles: async () => (await import("../index/database/write.ts")).linkFiles,
  storeFiles: async () => (await import("../index/database/write.ts")).storeFiles,
  forgetFiles: async () => (await import("../index/database/write.ts")).forgetFiles,
  findRowsLike: async () => (await import("../index/database/deleted.ts")).findRowsLike,
  forgetRows: async () => (await import("../index/database/deleted.ts")).forgetRows,
  dropIndex: async () => (await import("../index/database/database.ts")).dropIndex,
  rankDocuments: async () => (await import("../index/rank/rank.ts")).rankDocuments,
  planOrganize: async () => (await import("../planners/organize.ts")).planOrganize,
  filesIn: async () => (await import("../inventory/tree.ts")).filesIn,
  planMoves: async () => (await import("../planners/moves.ts")).planMoves,
  planTrash: async () => (await import("../planners/trash.ts")).planTrash,
  planDuplicates: async () => (await import("../planners/clean_up.ts")).planDuplicates,
  planEmptyFolders: async () => (await import("../planners/clean_up.ts")).planEmptyFolders,
  hasMember: async () => (await import("../content/matches.ts")).hasMember,
  matchGlob: async () => (await import("../content/matches.ts")).matchGlob,
  readRules: async () => (await import("../planners/rules_file.ts")).readRules,
  planFolder: async () => (await import("../planners/folder.ts")).planFolder,
  planWrite: async () => (await import("../planners/write.ts")).planWrite,
  planEdit: async () => (await import("../planners/edit.ts")).planEdit,
  planConvert: async () => (await import("../recipes/mod.ts")).planConvert,
  planEditPdf: async () => (await import("../recipes/editing/plan.ts")).planEditPdf,
  recognisePage: async () => (await import("../writers/pdf/pixels/jobs.ts")).recognisePage,
  drawAsPixels: async () => (await import("../writers/pdf/pixels/jobs.ts")).drawAsPixels,
  reducePhoto: async () => (await import("../writers/pdf/pixels/jobs.ts")).reducePhoto,
  applyPlan: async () => {
    const { applyPlan } = await import("../changes/apply/apply.ts");
    const { produce } = await import("../recipes/mod.ts");
    return (plan: Plan, job: JobContext) => applyPlan(plan, produce, job);
  },
  checkPlan: async () => (await import("../changes/apply/apply.ts")).checkPlan,
  reportOn: async () => (await import("../changes/report.ts")).reportOn,
  makeThumbnail: async () => (await import("../read/thumbnail.ts")).makeThumbnail,
  rehearse: async () => (await import("../recipes/rehearse.ts")).rehearse,
  drawPageInMemory: async () => (await import("../content/draw_page.ts")).drawPageInMemory,
  drawChart: async () => (await import("../writers/chart/svg.ts")).drawChart,
  showSource: async () => (await import("../records/show_source.ts")).showSource,
  trashedFrom: async () => (await import("../inventory/disk_map.ts")).trashedFrom,
  undoOperation: async () => (await import("../changes/undo/undo.ts")).undoOperation,
  selectForUndo: async () => (await import("../changes/undo/by_file.ts")).selectForUndo,
  undoSteps: async () => (await import("../changes/undo/by_file.ts")).undoSteps,
  listChanges: async () => (await import("../changes/past.ts")).listChanges,
  probeSandbox: async () => (await import("../sandbox/probe.ts")).probeSandbox,
  listTrash: async () => (await import("../changes/empty_trash.ts")).listTrash,
  identifyTrash: async () => (await import("../changes/empty_trash.ts")).identifyTrash,
  emptyTrash: async () => (await import("../changes/empty_trash.ts")).emptyTrash,
};

type JobName = keyof typeof JOBS;

export type JobTable = { [Name in JobName]: Awaited<ReturnType<typeof JOBS[Name]>> };

/** A call's jobs, with every job of the table to choose from. */
export type Jobs = JobGroup<JobTable>;

/** `JobGroup.run` is what ties the input's type to the name. */
export const runJob: RunJob = async (name, input, context) => {
  const job = await JOBS[name as JobName]();
  return await job(input as never, context);
};
