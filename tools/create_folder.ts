import type { Tool } from "../lib/app/tool.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";

export const createFolder: Tool = defineChangingTool({
  name: "create_folder",
  title: "Create a folder",
  description: "Makes an empty folder. Use it only for that: moving and writing make their own " +
    "folders. It only previews until confirmed. Can be undone.",
  input: { path: field.path.optional() },
  needs: ["path"],
  effect: "adds",
  plan: async ({ path }, { paths, jobs }) =>
    jobs.run("planFolder", (await paths.target(path, "create")).path),
});
