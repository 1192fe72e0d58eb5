import * as z from "zod";
import type { Tool } from "../lib/app/tool.ts";
import type { MoveRequest } from "../lib/planners/moves.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";

export const moveFiles: Tool = defineChangingTool({
  name: "move_files",
  title: "Move, rename or copy",
  description: "Moves, renames or copies files and folders in one batch; swaps work. Use it for " +
    "changes that you choose file by file. `to` is the new path, or a folder to go into. A taken " +
    "name is numbered. It only previews until confirmed: ask the user first. Can be undone.",
  input: {
    moves: z.array(z.object({ from: field.path, to: field.path })).min(1).max(field.MAX_BATCH)
      .optional(),
    copy: z.boolean().optional(),
  },
  needs: ["moves"],
  effect: "changes",
  view: "plan",
  async plan({ moves: typed, copy = false }, { paths, jobs }) {
    const verb = copy ? "copy" : "move";
    const moves: MoveRequest[] = [];
    for (const move of typed) {
      const from = await paths.existing(move.from, copy ? "file or folder" : "entry", verb);
      const { path, typedName, info } = await paths.target(move.to, `${verb} to`, from);
      moves.push({
        from,
        to: { path, typedName, isFolder: info?.isDirectory ?? /[\\/]$/.test(move.to) },
      });
    }
    return await jobs.run("planMoves", { moves, copy });
  },
});
