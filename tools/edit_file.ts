import * as z from "zod";
import type { Tool } from "../lib/app/tool.ts";
import { expandToOne } from "../lib/content/expand.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";

export const editFile: Tool = defineChangingTool({
  name: "edit_file",
  title: "Edit a text file",
  description: "Replaces passages in a text file or a .docx, all or none, keeping the rest. " +
    "Use it for corrections. It only previews a diff " +
    "until confirmed: ask the user first. Can be undone.",
  input: {
    path: field.path.optional(),
    edits: z.array(
      z.object({
        old_text: z.string().min(1).describe("Must match exactly once"),
        new_text: z.string(),
        all: z.boolean().optional().describe("Replace every match"),
      }),
    ).min(1).max(200)
      .optional(),
    track_changes: z.boolean().optional().describe("As Word's tracked changes"),
    to: field.path.optional().describe("Save as this new file instead"),
  },
  needs: ["path", "edits"],
  effect: "changes",
  async plan({ path, edits, track_changes, to }, context) {
    const named = await expandToOne(path, "file", "edit", context);
    const file = await context.paths.existing(named, "file", "edit");
    return await context.jobs.run("planEdit", {
      path: file,
      to: to?.trim() ? (await context.paths.target(to, "save as", file)).path : undefined,
      edits: edits.map(({ old_text, new_text, all }) => ({
        oldText: old_text,
        newText: new_text,
        all,
      })),
      isTracked: track_changes,
    });
  },
});
