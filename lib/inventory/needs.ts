/** Which copies something needs, by the rules that organising goes by. */
import type { JobContext } from "../jobs/context.ts";
import {
  ancestorsOf,
  below,
  type CheckedPath,
  joinRelative,
  nameOf,
  parentOf,
} from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { pathsTo } from "../text/file_names.ts";
import { type Companions, companionsIn } from "../walk/companions.ts";
import { reasonToKeepAllFiles } from "../walk/kinds.ts";
import { listFolder } from "../walk/listing.ts";
import {
  BEING_DOWNLOADED,
  filesToLeave,
  findLinkTarget,
  foldersToKeepWhole,
  IS_LINKED,
  IS_PROJECT,
  OPEN_IN_OFFICE,
  projectMark,
  UNFINISHED,
} from "../walk/untouchable.ts";
import { walkVisible } from "../walk/walker.ts";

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
  hasLinks: boolean;
}

interface Folder {
  isProject: boolean;
  files: Map<string, string>;
  folders: Map<string, string>;
  sets: Map<string, Companions>;
}

/** Job: why each of some copies must stay, for those that must. */
export async function findNeeds(
  { start, paths, hasLinks }: NeedsRequest,
  job: JobContext,
): Promise<Map<string, Need>> {
  const finder = new NeedFinder(start, new Hidden(job.scope));
  if (hasLinks) await finder.findLinks(job);
  const needs = new Map<string, Need>();
  for (const path of paths) {
    await job.yieldToCalls();
    const need = finder.find(path);
    if (need) needs.set(path, need);
  }
  return needs;
}

class NeedFinder {
  #folders = new Map<string, Folder>();
  #linkTargets = new Set<string>();
  #aboveTargets = new Set<string>();

  constructor(private start: CheckedPath, private hidden: Hidden) {}

  async findLinks(job: JobContext): Promise<void> {
    for (const { visit, listing } of walkVisible(this.start, this.hidden, new Map())) {
      await job.yieldToCalls();
      listing.folders = listing.folders.filter((name) => !reasonToKeepAllFiles(name));
      for (const name of listing.links) {
        const target = findLinkTarget(below(this.start, joinRelative(visit.folder, name)));
        // A link to the folder that was asked about needs none of its files in particular.
        if (!target || target.length <= this.start.relative.length) continue;
        this.#linkTargets.add(target);
        for (const holder of pathsTo(target)) this.#aboveTargets.add(holder);
      }
    }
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
    const set = sets.get(name);
    if (!set) return undefined;
    const folder = relative.slice(0, -name.length);
    return {
      reason: "it belongs with a file beside it",
      companions: set.names.map((one) => folder + one),
    };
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
      folder = {
        isProject: projectMark(listing) !== undefined,
        files: filesToLeave(listing.files),
        folders: foldersToKeepWhole(listing),
        sets: new Map(companionsIn(listing).flatMap((set) => set.names.map((name) => [name, set]))),
      };
      this.#folders.set(path.relative, folder);
    }
    return folder;
  }
}
