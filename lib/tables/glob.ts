import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { locate, type Located, visibleMembers } from "../content/locate.ts";
import { formatOf } from "../formats/registry.ts";
import type { JobContext } from "../jobs/context.ts";
import { below, type CheckedPath, joinRelative, type Location } from "../sandbox/checked_path.ts";
import { byCodeUnit } from "../text/fold.ts";
import { globTest } from "../text/glob.ts";
import { entriesFitting } from "../walk/glob.ts";
import { ROUTINE } from "../walk/skipped.ts";
import { MAX_FILES } from "./limits.ts";
import type { TableFile } from "./load.ts";

/** What Office, LibreOffice and macOS leave beside a real file. */
const COMPANION = /(^|\/)(~\$|\.~lock\.|\._)[^/]*$/;

/** Job: the files below a folder, or inside an archive, whose path from there fits a glob. */
export async function filesFitting(
  { start, isFolder, glob }: { start: Location; isFolder: boolean; glob: string },
  job: JobContext,
): Promise<TableFile[]> {
  const test = globTest(glob, { mayNegate: false });
  const fits = (path: string): boolean => (path === glob || test(path)) && !COMPANION.test(path);
  const files = isFolder
    ? await onDisk(start.file, glob, job)
    : await locate(start, job, (at) => inside(at, start.file, fits));
  return files.sort((a, b) => byCodeUnit(a.name, b.name)).slice(0, MAX_FILES + 1);
}

async function onDisk(folder: CheckedPath, glob: string, job: JobContext): Promise<TableFile[]> {
  const { files, links, skipped } = await entriesFitting(folder, glob, job);
  const link = links.find((path) => !COMPANION.test(path));
  if (link) {
    throw new UserError(`${quote(link)} fits it, but is a link, and links are not followed`);
  }
  const routine: string[] = Object.values(ROUTINE);
  const trouble = [...skipped.keys()].find((reason) => !routine.includes(reason));
  if (trouble) {
    throw new UserError(`a folder on the way was not read (${trouble}), so files could be missed`);
  }
  return files.filter((name) => !COMPANION.test(name))
    .map((name) => ({ name, location: { file: below(folder, name), inner: "" } }));
}

async function inside(
  at: Located,
  file: CheckedPath,
  fits: (path: string) => boolean,
): Promise<TableFile[]> {
  const format = await formatOf(at.input);
  if (!format) throw new UserError(`${quote(at.input.name)} holds no other files`);
  const files: TableFile[] = [];
  for await (const { path, isFolder } of visibleMembers(at, format)) {
    const name = at.folder === "" ? path : path.slice(at.folder.length + 1);
    if (!isFolder && fits(name)) {
      files.push({ name, location: { file, inner: joinRelative(at.inner, path) } });
    }
  }
  return files;
}
