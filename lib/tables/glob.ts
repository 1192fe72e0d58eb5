import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { locate, type Located, visibleMembers } from "../content/locate.ts";
import { formatOf } from "../formats/registry.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import {
  absolute,
  below,
  type CheckedPath,
  joinRelative,
  type Location,
  nameOf,
} from "../sandbox/checked_path.ts";
import { byCodeUnit } from "../text/fold.ts";
import { globTest } from "../text/glob.ts";
import { entriesFitting } from "../walk/glob.ts";
import { hasOnlineOnlyFiles, isCloudStub, isOnlineOnly, ONLINE_ONLY } from "../walk/kinds.ts";
import { ROUTINE } from "../walk/skipped.ts";
import { MAX_FILES } from "./limits.ts";
import type { TableFile } from "./load.ts";

/** What Office, LibreOffice and macOS leave beside a real file. */
const COMPANION = /(^|\/)(~\$|\.~lock\.|\._)[^/]*$/;
const NAMED_FILES = 10;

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
  const names = files.filter((name) => !COMPANION.test(name));
  const stubs = await entriesFitting(folder, glob.replace(/[^/]*$/, ".$&.icloud"), job);
  requireDownloaded([...names.filter((name) => isInCloud(below(folder, name))), ...stubs.files]);
  return names.map((name) => ({ name, location: { file: below(folder, name), inner: "" } }));
}

function isInCloud(file: CheckedPath): boolean {
  if (isCloudStub(nameOf(file))) return true;
  const info = hasOnlineOnlyFiles() && tryLstat(absolute(file));
  return info ? isOnlineOnly(info) : false;
}

/** To leave such files out would make a total wrong, and to read them would download them. */
function requireDownloaded(onlineOnly: string[]): void {
  const names = [...new Set(onlineOnly)].map((path) => path.replace(/\.([^/]*)\.icloud$/, "$1"));
  if (names.length === 0) return;
  const listed = names.sort(byCodeUnit).slice(0, NAMED_FILES).map(quote).join(", ");
  const more = names.length > NAMED_FILES ? `, and ${names.length - NAMED_FILES} more` : "";
  throw new UserError(
    `it fits ${ONLINE_ONLY}: ${listed}${more}. Have them kept on this computer first, or leave ` +
      "them out of the pattern",
  );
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
