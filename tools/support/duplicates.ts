/** What `find_duplicates` and `trash_files` share, so that both choose the same keepers. */
import type { Context } from "../../lib/app/tool.ts";
import { cannot } from "../../lib/base/errors.ts";
import { quote } from "../../lib/base/words.ts";
import type { DuplicatesQuery } from "../../lib/inventory/duplicates.ts";
import { isInside, nameOf } from "../../lib/sandbox/checked_path.ts";
import { parseSize } from "../../lib/walk/conditions.ts";

export const COPIES_NEEDED = "Copies that stay, since something needs them";

export async function duplicatesQuery(
  path: string,
  { min_size = "0", keep_in }: { min_size?: string; keep_in?: string },
  { paths }: Context,
): Promise<DuplicatesQuery> {
  const start = await paths.existing(path, "folder", "look in");
  const minSize = parseSize(min_size);
  if (!keep_in) return { start, minSize };
  const kept = await paths.existing(keep_in, "folder", "keep the copies in");
  if (!isInside(kept, start)) {
    const reason = `it is not a subfolder of ${quote(nameOf(start))}`;
    throw cannot(`keep the copies in ${quote(keep_in)}`, reason);
  }
  const preferred = kept.relative.slice(start.relative === "" ? 0 : start.relative.length + 1);
  return { start, minSize, preferred };
}
