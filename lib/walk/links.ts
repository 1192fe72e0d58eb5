/** What the symbolic links of an allowed folder lead to, which tidying must leave where it is. */
import { relative, sep } from "node:path";
import { ifPossible } from "../base/errors.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, below, type CheckedPath, pathId, rootPath } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { reasonToKeepAllFiles } from "./kinds.ts";
import { listFolder } from "./listing.ts";

export const IS_LINKED = "a link leads to it";
export const LINKS_CUT_SHORT =
  "The allowed folder is too large to search whole for links, so one that leads here may break";

const SEARCH_MS = 3000;

export interface LinkTargets {
  /** From the top of the allowed folder. */
  targets: Set<string>;
  isCutShort: boolean;
}

/** Looks below `near`, unless its links are known, then in the rest. Shallow folders come first. */
export async function findLinkTargets(
  near: CheckedPath,
  job: JobContext,
  knownLinks?: string[],
): Promise<LinkTargets> {
  const hidden = new Hidden(job.scope);
  const targets = new Set<string>();

  function note(folder: CheckedPath, links: string[]): void {
    for (const link of links) {
      const target = followLink(below(folder, link));
      if (target) targets.add(target);
    }
  }

  async function search(top: CheckedPath): Promise<boolean> {
    const end = Date.now() + SEARCH_MS;
    const queue = [top];
    for (const folder of queue) {
      await job.yieldToCalls();
      if (Date.now() >= end || job.interruption) return false;
      const { links, folders } = listFolder(folder, folder.relative, hidden, new Map());
      note(folder, links);
      for (const name of folders.filter((name) => !reasonToKeepAllFiles(name))) {
        const inner = below(folder, name);
        if (pathId(inner) !== pathId(near)) queue.push(inner);
      }
    }
    return true;
  }

  note(near, knownLinks ?? []);
  const isNearWhole = knownLinks !== undefined || await search(near);
  const isRestWhole = near.relative === "" || await search(rootPath(near.root));
  return { targets, isCutShort: !isNearWhole || !isRestWhole };
}

/** Nothing if it dangles or cannot be followed. */
function followLink(link: CheckedPath): string | undefined {
  return ifPossible(() => {
    const top = Deno.realPathSync(absolute(rootPath(link.root)));
    return relative(top, Deno.realPathSync(absolute(link))).replaceAll(sep, "/");
  });
}
