import * as z from "zod";
import type { Tool } from "../lib/app/tool.ts";
import { UserError } from "../lib/base/errors.ts";
import { quote } from "../lib/base/words.ts";
import type { MoveRequest } from "../lib/planners/moves.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";
import { findItems } from "./support/items.ts";

export const moveFiles: Tool = defineChangingTool({
  name: "move_files",
  title: "Move, rename or copy",
  description: "Moves, renames or copies files and folders; swaps work. Use it for files that " +
    "you pick. A taken name is " +
    "numbered. It only previews until confirmed: ask the user first. Can be undone.",
  input: {
    moves: z.array(z.object({
      from: field.path.describe("A path or a glob"),
      to: field.path.describe("The new path, or a folder/"),
    })).min(1).max(field.MAX_BATCH)
      .optional(),
    copy: z.boolean().optional().describe("Keep the originals"),
  },
  needs: ["moves"],
  effect: "changes",
  view: "plan",
  async plan({ moves: typed, copy = false }, context) {
    const verb = copy ? "copy" : "move";
    const moves: MoveRequest[] = [];
    const warnings: string[] = [];
    for (const move of typed) {
      const { paths, isGlob, leftOut } = await findItems(move.from, verb, context);
      const { path, typedName, info } = await context.paths.target(move.to, `${verb} to`, paths[0]);
      if (isGlob && !info && /[*?]/.test(typedName)) {
        throw new UserError(
          `Cannot ${verb} to ${quote(move.to)}: it must be a folder. To rename by a pattern, ` +
            "give organize_folder a rule with rename.",
        );
      }
      const to = { path, typedName, isFolder: info?.isDirectory ?? /[\\/]$/.test(move.to) };
      for (const from of paths) moves.push({ from, to, isFromGlob: isGlob });
      if (leftOut) warnings.push(leftOut);
    }
    const plan = await context.jobs.run("planMoves", { moves, copy });
    return { ...plan, warnings: [...plan.warnings, ...warnings] };
  },
});
