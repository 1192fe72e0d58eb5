import type { Context } from "../../lib/app/tool.ts";
import { expandGlob, type GlobUse } from "../../lib/content/expand.ts";
import type { ConvertInput } from "../../lib/recipes/request.ts";

/** What a recipe is to read: a file, a folder or a member, or the matches of a glob. */
export async function findInput(
  typed: string,
  use: GlobUse,
  context: Context,
): Promise<Pick<ConvertInput, "location" | "glob">> {
  const glob = await expandGlob(typed, use, context);
  if (glob) return { location: glob.matches[0]!.location, glob };
  const { file, inner } = await context.paths.location(typed, use.verb);
  return { location: { file, inner } };
}
