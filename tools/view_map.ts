import { defineTool, type Tool } from "../lib/app/tool.ts";
import { diskMap } from "../lib/inventory/disk_map.ts";
import * as field from "./support/fields.ts";

/** The view asks again when it goes into a folder, so it never needs more than it can draw. */
const DETAIL = { files: 1000, folders: 1000 };

export const viewMap: Tool = defineTool({
  name: "view_map",
  title: "Data for the disk map",
  description: "For the disk map view only.",
  input: { path: field.path },
  effect: "reads",
  isForViews: true,
  run: async ({ path }, { paths, jobs }) =>
    JSON.stringify(await diskMap(jobs, await paths.existing(path, "folder", "map"), DETAIL)),
});
