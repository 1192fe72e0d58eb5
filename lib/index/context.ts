/** What work on the index needs of a call. */
import type { Background } from "../jobs/background.ts";
import type { JobGroup } from "../jobs/group.ts";
import type { dropIndex } from "./database/database.ts";
import type { findChanges } from "./database/known_files.ts";
import type { forgetFiles, linkFiles, storeFiles } from "./database/write.ts";
import type { extractFiles, keyFiles } from "./extract.ts";
import type { listFilesSlice } from "./files.ts";
import type { rankDocuments } from "./rank/rank.ts";
import type { TextIndex } from "./text_index.ts";

export interface IndexJobs {
  // These open the user's files.
  listFilesSlice: typeof listFilesSlice;
  keyFiles: typeof keyFiles;
  extractFiles: typeof extractFiles;
  // These open the index, and so go to its own runner.
  findChanges: typeof findChanges;
  linkFiles: typeof linkFiles;
  storeFiles: typeof storeFiles;
  forgetFiles: typeof forgetFiles;
  rankDocuments: typeof rankDocuments;
  dropIndex: typeof dropIndex;
}

export interface IndexContext<OtherJobs = unknown> {
  jobs: JobGroup<IndexJobs & OtherJobs>;
  background: Background<IndexJobs>;
  index: TextIndex;
}
