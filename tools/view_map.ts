import { defineTool, type Tool } from "../lib/app/tool.ts";
import { expandToArea } from "../lib/content/expand.ts";
import { diskMap } from "../lib/inventory/disk_map.ts";
import * as field from "./support/fields.ts";

/** The view asks again when it goes into a folder, so it never needs more than it can draw. */
const DETAIL = { files: 1000, folders: 1000 };

export const viewMap: Tool = defineTool({
  name: "view_map",
  title: "Data for the disk map",
  description: "For a view only.",
  input: { path: field.path },
  effect: "reads",
  isForViews: true,
  async run({ path }, context) {
    const { area } = await expandToArea(path, { verb: "map" }, context);
    return JSON.stringify(await diskMap(context.jobs, area, DETAIL));
  },
});
