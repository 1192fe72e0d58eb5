import ignore, { type Ignore } from "ignore";
import { tryLstat } from "../fs/stat.ts";
import {
  absolute,
  ancestorsOf,
  below,
  type CheckedPath,
  rootPath,
} from "../sandbox/checked_path.ts";
import { decode } from "../text/decode.ts";

const MAX_IGNORE_BYTES = 1_000_000;

/**
 * The folders, relative to the root and outermost first, whose `.gitignore` files are in force.
 * Outside a repository there is no such list, and a `.gitignore` means nothing.
 */
export type IgnoreChain = string[] | undefined;

/** Answers for the `.gitignore` files of one allowed folder. */
export class GitIgnores {
  #rules = new Map<string, Ignore>();

  constructor(private root: string) {}

  /** The chain that a walk inherits, without any rules that ignore the very folder asked for. */
  above(start: CheckedPath): IgnoreChain {
    if (start.relative === "") return undefined;
    const chain = [rootPath(this.root), ...ancestorsOf(start)]
      .reduce<IgnoreChain>((outer, folder) => this.within(folder, outer), undefined);
    return chain?.filter((folder) => !this.ignores([folder], `${start.relative}/`));
  }

  /** The chain inside a folder. `has` spares looking for a name that is known to be absent. */
  within(
    folder: CheckedPath,
    outer: IgnoreChain,
    has = (name: string): boolean => tryLstat(absolute(below(folder, name))) !== undefined,
  ): IgnoreChain {
    const chain = has(".git") ? [] : outer;
    return chain && has(".gitignore") ? [...chain, folder.relative] : chain;
  }

  /** Whether a path relative to the root is ignored. A folder's path ends in a slash. */
  ignores(chain: string[], path: string): boolean {
    for (const folder of chain.toReversed()) {
      const inside = folder === "" ? path : path.slice(folder.length + 1);
      const { ignored, unignored } = this.#rulesOf(folder).test(inside);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  #rulesOf(folder: string): Ignore {
    let rules = this.#rules.get(folder);
    if (!rules) {
      this.#rules.set(folder, rules = ignore({ ignorecase: false, allowRelativePaths: true }));
      const path = absolute(below(below(rootPath(this.root), folder), ".gitignore"));
      const info = tryLstat(path);
      try {
        // Not through a link, which could lead out.
        if (info?.isFile && info.size < MAX_IGNORE_BYTES) {
          rules.add(decode(Deno.readFileSync(path)));
        }
      } catch {
        // Without its rules more is searched, never less.
      }
    }
    return rules;
  }
}
