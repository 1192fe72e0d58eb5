/** The files that a path names: one, or all that fit its glob. */
import { cannot, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { expandGlob, type Finder, keepDocuments } from "../content/expand.ts";
import type { Match, Matches } from "../content/matches.ts";
import { locationFrom } from "../sandbox/checked_path.ts";
import { isByproduct } from "../text/file_names.ts";
import { ONLINE_ONLY } from "../walk/kinds.ts";
import { describeSkipped, ROUTINE, skip } from "../walk/skipped.ts";
import { MAX_FILES } from "./limits.ts";
import type { LoadRequest } from "./loading/load.ts";
import { IS_FOLDER } from "./wording.ts";

export async function findTableFiles(
  typed: string,
  finder: Finder,
): Promise<Pick<LoadRequest, "files" | "namesFiles">> {
  const found = await expandGlob(typed, { verb: "query", keep: keepAllOrNone }, finder);
  if (found) {
    const files = found.matches.map(({ location, name }) => ({ location, name }));
    if (files.length <= MAX_FILES) return { files, namesFiles: true };
    throw cannot(
      `query ${quote(typed)}`,
      `more than ${MAX_FILES} files fit it, which is the limit`,
    );
  }
  const { file, inner, info } = await finder.paths.location(typed, "query");
  if (info.isDirectory) {
    throw cannot(`query ${quote(typed)}`, IS_FOLDER);
  }
  const location = { file, inner };
  return { files: [{ location, name: locationFrom(location) }], namesFiles: false };
}

/** To leave a file out would make a total wrong, and to read an online-only one would download it. */
function keepAllOrNone(found: Matches): Match[] {
  const files = keepDocuments(found);
  const missed = new Map(found.skipped);
  for (const { location, isOnlineOnly } of files) {
    if (isOnlineOnly) skip(missed, ONLINE_ONLY, location.file.relative);
  }
  missed.delete(ROUTINE.hidden);
  missed.delete(ROUTINE.special);
  if (missed.get(ROUTINE.link)?.paths.every(isByproduct)) missed.delete(ROUTINE.link);
  if (missed.size === 0) return files;
  const advice = missed.has(ONLINE_ONLY)
    ? "Have them kept on this computer first, or leave"
    : "Leave";
  const list = describeSkipped(missed, "files would be missed");
  throw new UserError(`${list}\n${advice} them out of the pattern`);
}
