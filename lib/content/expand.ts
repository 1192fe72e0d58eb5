/** What a typed path stands for: one thing, or all that fit a glob. Every tool asks here. */
import { basename, join } from "node:path";
import { cannot, UserError } from "../base/errors.ts";
import { count, quote } from "../base/words.ts";
import type { JobGroup } from "../jobs/group.ts";
import {
  absolute,
  type CheckedPath,
  commonFolder,
  locationId,
  nameOf,
  pathFrom,
} from "../sandbox/checked_path.ts";
import { insideContainer, type Resolver } from "../sandbox/resolver.ts";
import { unwrap } from "../sandbox/spelling.ts";
import { isByproduct, pathsTo } from "../text/file_names.ts";
import { byCodeUnit } from "../text/fold.ts";
import { splitAtGlob, spreadBraces } from "../text/glob_syntax.ts";
import type { Sparing } from "../walk/glob.ts";
import type { Area } from "../walk/parallel.ts";
import { describeSkipped, mergeSkipped, type Skipped } from "../walk/skipped.ts";
import type { hasMember, Match, Matches, matchGlob } from "./matches.ts";

const MAX_MATCHES = 250_000;

export interface Finder {
  paths: Resolver;
  jobs: JobGroup<{ matchGlob: typeof matchGlob; hasMember: typeof hasMember }>;
}

export interface GlobUse {
  /** Words the error: `Cannot read "x": …`. */
  verb: string;
  sparing?: Sparing;
  /** The code page of the names in a ZIP that does not state one. */
  encoding?: string;
  /** Leaves the matches that the tool has a use for. */
  keep?(found: Matches): Match[];
}

/**
 * The matches of a glob, in order, and what it passed over, by paths from the allowed folder.
 * Nothing if the path is no glob, or is something's real name.
 */
export async function expandGlob(
  typed: string,
  use: GlobUse,
  finder: Finder,
): Promise<Matches | undefined> {
  const path = unwrap(typed);
  if (!splitAtGlob(path) || await isRealName(typed, use, finder)) return undefined;
  const refusal = (cause: unknown): UserError => cannot(`${use.verb} ${quote(typed)}`, cause);
  const branches: Match[][] = [];
  const skipped: Skipped = new Map();
  for (const branch of spreadBraces(path)) {
    const found = await matchBranch(branch, use, finder, refusal);
    branches.push(found.matches);
    mergeSkipped(skipped, found.skipped);
  }
  const matches = branches.length === 1 ? branches[0]! : joinBranches(branches);
  if (matches.length > MAX_MATCHES) {
    throw refusal(`it fits ${count(matches.length, "item")}, and the limit is ${MAX_MATCHES}`);
  }
  return { matches: matches.sort((a, b) => byCodeUnit(a.name, b.name)), skipped };
}

/** Takes each match once, and names it from the folder that they all share. */
function joinBranches(branches: Match[][]): Match[] {
  const distinct = new Map(branches.flat().map((match) => [locationId(match.location), match]));
  const files = [...distinct.values()].map(({ location }) => location.file);
  const shared = commonFolder(files);
  const spansRoots = files.some(({ root }) => root !== shared.root);
  return [...distinct.values()].map((match) => {
    const { file, inner } = match.location;
    const names = spansRoots ? [basename(file.root), file.relative] : [pathFrom(shared, file)];
    return { ...match, name: [...names, inner].filter(Boolean).join("/") };
  });
}

/** A real name may have a glob's signs in it, as a message's has the question mark of its subject. */
async function isRealName(
  typed: string,
  { verb, encoding }: GlobUse,
  { paths, jobs }: Finder,
): Promise<boolean> {
  const literal = await paths.location(typed, verb).catch((error) => {
    if (/is ambiguous/.test(error.message)) throw error;
  });
  if (!literal) return await paths.existing(typed, "entry", verb).then(() => true, () => false);
  const { file, inner } = literal;
  return !splitAtGlob(inner) || await jobs.run("hasMember", { file, inner, encoding });
}

/** A glob with no folder is tried in each allowed one. */
async function matchBranch(
  branch: string,
  { verb, sparing = "nothing", encoding, keep = ({ matches }) => matches }: GlobUse,
  { paths, jobs }: Finder,
  refusal: (cause: unknown) => UserError,
): Promise<Matches> {
  paths.requireFolders();
  const lastName = branch.search(/[^/]*\/?$/);
  const { folder, glob } = splitAtGlob(branch) ??
    { folder: branch.slice(0, lastName), glob: branch.slice(lastName) };
  const results: Matches[] = [];
  for (const name of folder === "" ? paths.folders.roots : [folder]) {
    const { file, inner } = await paths.location(name, verb);
    const result = await jobs.run("matchGlob", { start: { file, inner, encoding }, glob, sparing })
      .then((found) => ({ ...found, matches: keep(found) }))
      .catch((error) => Promise.reject(refusal(error)));
    results.push(result);
  }
  const [found, ...others] = results.filter(({ matches }) => matches.length > 0);
  if (others.length > 0) {
    throw refusal("files in more than one allowed folder fit it. Start it with the folder");
  }
  if (found) return found;
  const reason = `not found; nothing fits ${quote(branch)} as a pattern, or has that name.`;
  throw refusal([reason, ...results.map(describeLeftOut)].filter(Boolean).join("\n"));
}

/** Says what a glob might have been expected to take, and did not. Empty if there is nothing. */
export function describeLeftOut(found: Matches | undefined): string {
  return found ? describeSkipped(found.skipped, "The pattern leaves out") : "";
}

/** The files that people made: no folders, and not what Office and macOS leave beside a file. */
export function keepDocuments({ matches }: Matches): Match[] {
  return matches.filter(({ name, isFolder }) => !isFolder && !isByproduct(name));
}

/** Drops what is inside a folder that is a match too. */
export function keepOutermost(matches: Match[]): Match[] {
  const folders = new Set(matches.filter(({ isFolder }) => isFolder).map(({ name }) => name));
  if (folders.size === 0) return matches;
  return matches.filter(({ name }) => !pathsTo(name).slice(0, -1).some((up) => folders.has(up)));
}

/** The path of a match that must not be inside another file. */
export function requireOnDisk({ location: { file, inner } }: Match): CheckedPath {
  if (inner === "") return file;
  throw cannot(`use ${quote(`${nameOf(file)}/${inner}`)}`, insideContainer(file));
}

/** For a tool that takes one thing: the path as typed, or that of a glob's only match. */
export async function expandToOne(
  typed: string,
  wanted: "file" | "folder",
  verb: string,
  finder: Finder,
): Promise<string> {
  const keepFolders = ({ matches }: Matches): Match[] => matches.filter(({ isFolder }) => isFolder);
  const keep = wanted === "file" ? keepDocuments : keepFolders;
  const found = await expandGlob(typed, { verb, keep }, finder);
  if (!found) return typed;
  const [first, second] = found.matches;
  if (!second) return join(absolute(first!.location.file), first!.location.inner);
  const fit = `${count(found.matches.length, wanted)} fit it`;
  const reason = `${fit}, such as ${quote(first!.name)} and ${quote(second.name)}. Name one`;
  throw cannot(`${verb} ${quote(typed)}`, reason);
}

/** For a tool that walks: a folder, or the matches of a glob with all that is in them. */
export async function expandToArea(
  typed: string,
  use: GlobUse,
  finder: Finder,
): Promise<{ area: Area; leftOut: string }> {
  const found = await expandGlob(typed, use, finder);
  found?.matches.forEach(requireOnDisk);
  const area = found
    ? coverMatches(found.matches)
    : { start: await finder.paths.existing(typed, "folder", use.verb) };
  return { area, leftOut: describeLeftOut(found) };
}

/** A match that is inside another file stands for that whole file. */
export function coverMatches(matches: Match[]): Area {
  const outermost = keepOutermost(matches);
  const start = commonFolder(outermost.map(({ location }) => location.file));
  const files = new Set<string>();
  const folders = new Set<string>();
  for (const { location: { file }, isFolder, member } of outermost) {
    if (file.root !== start.root) {
      throw new UserError("That pattern spans allowed folders. Ask about one at a time.");
    }
    (isFolder && !member ? folders : files).add(pathFrom(start, file));
  }
  return { start, picked: { files: [...files], folders: [...folders] } };
}
