/** What a glob that takes files away leaves alone: what organising does, unless it is spelled out. */
import { joinRelative } from "../sandbox/checked_path.ts";
import { isUnfinishedDownload } from "../text/file_names.ts";
import { companionsIn } from "./companions.ts";
import type { Listing } from "./listing.ts";
import { skip, type Skipped } from "./skipped.ts";
import { filesToLeave, foldersToKeepWhole, IS_PROJECT, projectMark } from "./untouchable.ts";
import type { Step } from "./walker.ts";

export class Sparer {
  #parts: string[];
  /** Of the folder that was sifted last. */
  #keptWhole = new Map<string, string>();

  /** Without `sparesFiles` it only stays out of folders, since what is trashed by a pattern is often junk. */
  constructor(glob: string, private sparesFiles: boolean) {
    this.#parts = glob.split("/");
  }

  reasonToStayOut(name: string): string | undefined {
    return this.#keptWhole.get(name);
  }

  sift({ visit, listing }: Step, fits: (name: string) => boolean, skipped: Skipped): void {
    const isSpelled = visit.depth === 0 || this.#parts.includes(visit.folder.split("/").at(-1)!);
    if (!isSpelled && projectMark(listing)) {
      skip(skipped, IS_PROJECT, `${visit.folder}/`);
      Object.assign(listing, { files: [], folders: [], links: [] });
    }
    this.#keptWhole = foldersToKeepWhole(listing);
    if (!this.sparesFiles) return;
    const reasons = this.#findReasons(listing, fits);
    listing.files = listing.files.filter((name) => {
      const reason = fits(name) && reasons.get(name);
      if (reason) skip(skipped, reason, joinRelative(visit.folder, name));
      return !reason;
    });
  }

  #findReasons(listing: Listing, fits: (name: string) => boolean): Map<string, string> {
    const last = this.#parts.at(-1)!;
    const asksForThem = /^[.~]/.test(last) || isUnfinishedDownload(last) || !/[*?[{]/.test(last);
    const reasons = asksForThem ? new Map<string, string>() : filesToLeave(listing.files);
    for (const { names, followers } of companionsIn(listing)) {
      if (names.some((name) => !followers.has(name) && fits(name))) continue;
      for (const name of followers) {
        reasons.set(name, "it belongs with a file that the pattern does not take");
      }
    }
    return reasons;
  }
}
