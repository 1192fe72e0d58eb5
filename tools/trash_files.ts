import * as z from "zod";
import type { Tool } from "../lib/app/tool.ts";
import type { CheckedPath } from "../lib/sandbox/checked_path.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";

export const trashFiles: Tool = defineChangingTool({
  name: "trash_files",
  title: "Move to the trash",
  description:
    "Moves files and folders to FileClerk's trash. Use it when asked to delete; nothing " +
    "is deleted for good. It only previews until confirmed: ask the user first. Can be undone.",
  input: { paths: z.array(field.path).min(1).max(field.MAX_BATCH).optional() },
  needs: ["paths"],
  effect: "changes",
  view: "plan",
  async plan({ paths: typed }, { paths, jobs }) {
    const items: CheckedPath[] = [];
    for (const path of typed) items.push(await paths.existing(path, "entry", "trash"));
    return await jobs.run("planTrash", items);
  },
});
