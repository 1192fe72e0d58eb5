import * as z from "zod";
import type { Tool } from "../lib/app/tool.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";

export const writeFile: Tool = defineChangingTool({
  name: "write_file",
  title: "Write a file or a letter",
  description:
    "Creates a file, or replaces one with overwrite. Use it to save a note, CSV text as .csv or " +
    ".xlsx, or a letter in Markdown as .docx or .pdf (tables, ![](photo.jpg){width=5cm}, " +
    "\\pagebreak; no HTML). It only previews until confirmed: ask the user first. Can be undone.",
  input: {
    path: field.path.optional(),
    content: z.string().optional(),
    overwrite: z.boolean().optional().describe("Needed if the file exists"),
  },
  needs: ["path", "content"],
  effect: "changes",
  view: "plan",
  async plan({ path: typed, content, overwrite = false }, { paths, jobs }) {
    const { path } = await paths.target(typed, "write");
    return await jobs.run("planWrite", { path, content, overwrite });
  },
});
