/** Finds out whether an `--exclude` pattern hides anything. It looks at names and opens no file. */
import { nameKey, stripAccents } from "../text/fold.ts";
import { withSlashes } from "../text/glob_syntax.ts";
import { absolute, below, type CheckedPath, isPlainRelative, rootPath } from "./checked_path.ts";
import { exclusionGlobs, withoutFolderMark } from "./exclusions.ts";
import { Hidden } from "./hidden.ts";
import type { Scope } from "./scope.ts";

/** `unknown` means that nothing had matched when the limit was reached. */
export type ExclusionResult = "matches" | "matches nothing" | "unknown";

/** Looks for a first match, shallow folders first, among at most `maxNames` names. */
export async function checkExclusion(
  pattern: string,
  { roots, realRoots }: Pick<Scope, "roots" | "realRoots">,
  maxNames: number,
): Promise<ExclusionResult> {
  const exclude = exclusionGlobs(pattern, roots);
  const hidden = new Hidden({ exclude, realRoots });
  const stems = exclude.map(stemOf);
  const mayHoldMatch = (folder: CheckedPath): boolean =>
    hidden.spellings(folder.root, folder.relative).some((spelling) => {
      const path = `${folded(spelling)}/`;
      return stems.some((stem) => stem.startsWith(path) || path.startsWith(stem));
    });

  const folders = roots.map(rootPath);
  let seen = 0;
  for (const folder of folders) {
    if (seen > maxNames) return "unknown";
    const entries = await readableEntries(folder);
    seen += entries.length;
    for (const { name, isDirectory } of entries) {
      if (hidden.isExcluded(folder, name)) return "matches";
      if (!isDirectory || !isPlainRelative(name)) continue;
      const subfolder = below(folder, name);
      if (mayHoldMatch(subfolder)) folders.push(subfolder);
    }
  }
  return "matches nothing";
}

async function readableEntries(folder: CheckedPath): Promise<Deno.DirEntry[]> {
  try {
    return await Array.fromAsync(Deno.readDir(absolute(folder)));
  } catch {
    return [];
  }
}

/** The folders that every match of a glob starts with, ending in a slash; or nothing. */
function stemOf(glob: string): string {
  const whole = withoutFolderMark(glob);
  if (!whole.includes("/")) return "";
  const [literal = ""] = `${whole.replace(/^\.\//, "")}/`.split(/[*?[{!\\]/);
  return folded(literal.slice(0, literal.lastIndexOf("/") + 1));
}

function folded(path: string): string {
  return stripAccents(nameKey(withSlashes(path)));
}
