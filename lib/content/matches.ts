/** Matches a glob below a folder, or inside an archive or a mail. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { detectFormat } from "../formats/registry.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, below, joinRelative, type Location } from "../sandbox/checked_path.ts";
import { lastName, pathsTo } from "../text/file_names.ts";
import { listFitting, type Sparing, wholePathTest } from "../walk/glob.ts";
import { hasOnlineOnlyFiles, isCloudStub, isOnlineOnly } from "../walk/kinds.ts";
import { mergeSkipped, ROUTINE, skip, type Skipped } from "../walk/skipped.ts";
import { locate, type Located, type Origin, visibleMembers } from "./locate.ts";

export interface Match {
  location: Location;
  /** Its path from where the glob begins. */
  name: string;
  isFolder: boolean;
  isOnlineOnly?: boolean;
  /** Of a member: the path inside the file on disk of what holds it, and what that says of it. */
  member?: { container: string; size?: number; modified: number };
}

export interface Matches {
  matches: Match[];
  skipped: Skipped;
}

/** Job: the files and folders that fit a glob, or only the folders if it ends in a slash. */
export async function matchGlob(
  { start, glob, sparing }: { start: Origin; glob: string; sparing: Sparing },
  job: JobContext,
): Promise<Matches> {
  const pattern = glob.replace(/\/+$/, "");
  const { matches, skipped } = Deno.statSync(absolute(start.file)).isDirectory
    ? await matchOnDisk(start, pattern, sparing, job)
    : await locate(start, job, (at) => matchMembers(start, at, pattern));
  const wanted = matches.filter(({ isFolder }) => isFolder || pattern === glob);
  return { matches: wanted, skipped: mergeSkipped(new Map(), skipped, start.file.relative) };
}

/** Job: whether a path inside a file leads to something, taken letter by letter. */
export function hasMember(location: Origin, job: JobContext): Promise<boolean> {
  return locate(location, job, () => Promise.resolve(true)).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    return false;
  });
}

async function matchOnDisk(
  { file: folder }: Location,
  glob: string,
  sparing: Sparing,
  job: JobContext,
): Promise<Matches> {
  const { files, folders, links, skipped } = await listFitting(folder, glob, sparing, job);
  for (const link of links) skip(skipped, ROUTINE.link, link);
  const match = (name: string, isFolder: boolean): Match => {
    const file = below(folder, name);
    const info = !isFolder && hasOnlineOnlyFiles() && tryLstat(absolute(file));
    const isInCloud = isCloudStub(lastName(name)) || Boolean(info && isOnlineOnly(info));
    return { location: { file, inner: "" }, name, isFolder, isOnlineOnly: isInCloud };
  };
  const matches = files.map((name) => match(name, false));
  return { matches: matches.concat(folders.map((name) => match(name, true))), skipped };
}

async function matchMembers({ file }: Location, at: Located, glob: string): Promise<Matches> {
  const format = await detectFormat(at.input);
  if (!format || format.kind === "picture") {
    throw new UserError(`${quote(at.input.name)} holds no other files`);
  }
  const fits = wholePathTest(glob);
  const matches = new Map<string, Match>();
  const skipped: Skipped = new Map();
  for await (const member of visibleMembers(at, format, () => skip(skipped, ROUTINE.hidden))) {
    const path = at.folder === "" ? member.path : member.path.slice(at.folder.length + 1);
    // An archive need not list the folders on the way to a member.
    for (const name of pathsTo(path).filter((name) => !matches.has(name) && fits(name))) {
      const inner = joinRelative(at.inner, joinRelative(at.folder, name));
      const { size, modified } = member;
      matches.set(name, {
        location: { file, inner },
        name,
        isFolder: name !== path || member.isFolder,
        member: { container: at.inner, size, modified: modified || at.modified },
      });
    }
  }
  return { matches: [...matches.values()], skipped };
}
