/** Which copies something needs, by the rules that organising goes by. */
import type { JobContext } from "../jobs/context.ts";
import {
  ancestorsOf,
  below,
  type CheckedPath,
  nameOf,
  parentOf,
  rootPath,
} from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { pathsTo, splitName } from "../text/file_names.ts";
import { nameKey } from "../text/fold.ts";
import { type Companions, companionsIn } from "../walk/companions.ts";
import { findLinkTargets, IS_LINKED } from "../walk/links.ts";
import { listFolder } from "../walk/listing.ts";
import {
  BEING_DOWNLOADED,
  filesToLeave,
  foldersToKeepWhole,
  IS_PROJECT,
  OPEN_IN_OFFICE,
  projectMark,
  UNFINISHED,
} from "../walk/untouchable.ts";
import { findReferences } from "./references.ts";

export interface Need {
  reason: string;
  /** It is a program's, which may delete it any day, so it cannot be the copy that is kept. */
  isForeign?: boolean;
  /** The paths of its set, if nothing else needs it. The first leads. */
  companions?: string[];
}

export interface NeedsRequest {
  start: CheckedPath;
  /** Files and folders, from `start`. */
  paths: string[];
  /** All the links below `start`, if a walk has met them. */
  knownLinks?: string[];
}

interface Folder {
  isProject: boolean;
  files: Map<string, string>;
  folders: Map<string, string>;
  sets: Map<string, Companions>;
  references: Set<string>;
}

/** Job: why each of some copies must stay, for those that must. */
export async function findNeeds(
  { start, paths, knownLinks }: NeedsRequest,
  job: JobContext,
): Promise<{ needs: Map<string, Need>; isCutShort: boolean }> {
  const { targets, isCutShort } = await findLinkTargets(
    start,
    job,
    knownLinks,
  );
  const finder = new NeedFinder(start, new Hidden(job.scope), targets);
  const needs = new Map<string, Need>();
  for (const path of paths) {
    await job.yieldToCalls();
    const need = finder.find(path);
    if (need) needs.set(path, need);
  }
  return { needs, isCutShort };
}

class NeedFinder {
  #folders = new Map<string, Folder>();
  #linkTargets: Set<string>;
  #aboveTargets: Set<string>;
  /** Where the allowed folder is itself a tree of sources, every part of it has a Makefile. */
  #isSourceTree: boolean;

  constructor(private start: CheckedPath, private hidden: Hidden, targets: Set<string>) {
    // A link to the folder that was asked about needs none of its files in particular.
    this.#linkTargets = targets.difference(new Set(pathsTo(start.relative)));
    this.#aboveTargets = new Set([...this.#linkTargets].flatMap(pathsTo));
    const top = listFolder(rootPath(start.root), "", hidden, new Map());
    this.#isSourceTree = top.files.includes("Makefile");
  }

  find(relative: string): Need | undefined {
    const path = below(this.start, relative);
    const name = nameOf(path);
    const sealed = this.#findSeal(path);
    if (sealed) return { reason: sealed, isForeign: true };
    const isLinked = this.#aboveTargets.has(path.relative) ||
      pathsTo(path.relative).some((holder) => this.#linkTargets.has(holder));
    if (isLinked) return { reason: IS_LINKED };
    const { files, sets } = this.#describe(parentOf(path));
    const reason = files.get(name);
    // A download that has all the bytes of another file is whole, and has only been left behind.
    if (reason && reason !== UNFINISHED) {
      return { reason, isForeign: reason !== OPEN_IN_OFFICE && reason !== BEING_DOWNLOADED };
    }
    if (this.#isUsed(path)) return { reason: "a page or a document uses it by its path" };
    const set = sets.get(name);
    if (!set) return undefined;
    const folder = relative.slice(0, -name.length);
    return {
      reason: "it belongs with a file beside it",
      companions: set.names.map((one) => folder + one),
    };
  }

  /** TeX leaves a file's ending out. */
  #isUsed(path: CheckedPath): boolean {
    const keys = [path.relative, splitName(path.relative)[0]].map(nameKey);
    return [...ancestorsOf(path), rootPath(path.root)].some((folder) => {
      const { references } = this.#describe(folder);
      return keys.some((key) => references.has(key));
    });
  }

  /** An allowed folder is no project, whatever stray file it has. */
  #findSeal(path: CheckedPath): string | undefined {
    for (const step of [...ancestorsOf(path), path].filter(({ relative }) => relative !== "")) {
      const holder = parentOf(step);
      const { isProject, folders } = this.#describe(holder);
      if (isProject && holder.relative !== "") return `in ${IS_PROJECT}`;
      const isBelowStart = step.relative.length > this.start.relative.length;
      const reason = isBelowStart && folders.get(nameOf(step));
      if (reason) return reason;
    }
  }

  #describe(path: CheckedPath): Folder {
    let folder = this.#folders.get(path.relative);
    if (!folder) {
      const listing = listFolder(path, "", this.hidden, new Map());
      const marks = listing.files.filter((name) => !this.#isSourceTree || name !== "Makefile");
      folder = {
        isProject: projectMark({ ...listing, files: marks }) !== undefined,
        files: filesToLeave(listing.files),
        folders: foldersToKeepWhole(listing),
        sets: new Map(companionsIn(listing).flatMap((set) => set.names.map((name) => [name, set]))),
        references: findReferences(path, listing.files),
      };
      this.#folders.set(path.relative, folder);
    }
    return folder;
  }
}
