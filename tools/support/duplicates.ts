/** What `find_duplicates` and `trash_files` share, so that both choose the same keepers. */
import type { Context } from "../../lib/app/tool.ts";
import { cannot } from "../../lib/base/errors.ts";
import { quote } from "../../lib/base/words.ts";
import { expandToArea } from "../../lib/content/expand.ts";
import type { DuplicatesQuery } from "../../lib/inventory/duplicates.ts";
import { isInside, nameOf, pathFrom } from "../../lib/sandbox/checked_path.ts";
import { parseSize } from "../../lib/walk/conditions.ts";

export const COPIES_NEEDED = "Copies that stay, since something needs them";

export async function duplicatesQuery(
  path: string,
  { min_size = "0", keep_in }: { min_size?: string; keep_in?: string },
  context: Context,
): Promise<DuplicatesQuery & { leftOut: string }> {
  const use = { verb: "look in", sparing: "projects" } as const;
  const { area, leftOut } = await expandToArea(path, use, context);
  const query = { ...area, minSize: parseSize(min_size), leftOut };
  if (!keep_in) return query;
  const kept = await context.paths.existing(keep_in, "folder", "keep the copies in");
  if (!isInside(kept, area.start)) {
    const reason = `it is not a subfolder of ${quote(nameOf(area.start))}`;
    throw cannot(`keep the copies in ${quote(keep_in)}`, reason);
  }
  return { ...query, preferred: pathFrom(area.start, kept) };
}
