import * as z from "zod";
import type { Tool } from "../lib/app/tool.ts";
import { expandToOne } from "../lib/content/expand.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";

export const editFile: Tool = defineChangingTool({
  name: "edit_file",
  title: "Edit a text file",
  description:
    "Replaces passages in a text file, all or none, keeping its encoding and line ends. " +
    "Use it for corrections. It only previews a diff " +
    "until confirmed: ask the user first. Can be undone.",
  input: {
    path: field.path.optional(),
    edits: z.array(
      z.object({
        old_text: z.string().min(1).describe("Must match exactly once"),
        new_text: z.string(),
      }),
    ).min(1).max(200)
      .optional(),
  },
  needs: ["path", "edits"],
  effect: "changes",
  async plan({ path, edits }, context) {
    const named = await expandToOne(path, "file", "edit", context);
    return await context.jobs.run("planEdit", {
      path: await context.paths.existing(named, "file", "edit"),
      edits: edits.map(({ old_text, new_text }) => ({ oldText: old_text, newText: new_text })),
    });
  },
});
