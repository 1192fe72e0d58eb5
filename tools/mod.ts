/** The tool table. A new tool is one file and one line here. */
import type { Features } from "../lib/app/tool.ts";
import { arithmeticTools } from "./arithmetic.ts";
import { calculate } from "./calculate.ts";
import { convertFiles } from "./convert_files.ts";
import { createFolder } from "./create_folder.ts";
import { editFile } from "./edit_file.ts";
import { editPdf } from "./edit_pdf.ts";
import { findDocuments } from "./find_documents.ts";
import { findDuplicates } from "./find_duplicates.ts";
import { findFiles } from "./find_files.ts";
import { folderStats } from "./folder_stats.ts";
import { listChanges } from "./list_changes.ts";
import { listFolder } from "./list_folder.ts";
import { moveFiles } from "./move_files.ts";
import { organizeFolder } from "./organize_folder.ts";
import { PROMPTS } from "./prompts.ts";
import { queryTable } from "./query_table.ts";
import { readFile } from "./read_file.ts";
import { searchInFiles } from "./search_in_files.ts";
import { TRANSLATIONS } from "./translations.ts";
import { trashFiles } from "./trash_files.ts";
import { undo } from "./undo.ts";
import { viewApply } from "./view_apply.ts";
import { viewFigures } from "./view_figures.ts";
import { viewMap } from "./view_map.ts";
import { viewPlan } from "./view_plan.ts";
import { writeFile } from "./write_file.ts";

export const FEATURES: Features = {
  tools: [
    listFolder,
    readFile,
    searchInFiles,
    findDocuments,
    findFiles,
    findDuplicates,
    folderStats,
    queryTable,
    listChanges,
    organizeFolder,
    moveFiles,
    trashFiles,
    writeFile,
    editFile,
    createFolder,
    convertFiles,
    editPdf,
    undo,
    calculate,
    ...arithmeticTools,
    viewMap,
    viewPlan,
    viewApply,
    viewFigures,
  ],
  translations: TRANSLATIONS,
  prompts: PROMPTS,
};
