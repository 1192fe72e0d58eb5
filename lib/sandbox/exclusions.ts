/** From what a user wrote after `--exclude` to the globs that hide what they meant. */
import { basename, dirname, isAbsolute, join } from "node:path";
import { ifPossible } from "../base/errors.ts";
import { isGranted } from "../base/permissions.ts";
import { nameKey } from "../text/fold.ts";
import { withSlashes } from "../text/glob_syntax.ts";
import { namesBelow, unwrap } from "./spelling.ts";

/**
 * Every reading of a pattern. One without a slash is a name at any depth. One with a slash may be
 * absolute, start inside an allowed folder, or start with that folder's own name.
 */
export function exclusionGlobs(pattern: string, roots: string[]): string[] {
  const written = withSlashes(pattern);
  const bare = withSlashes(unwrap(pattern)) || written;
  if (!withoutFolderMark(bare).includes("/")) return [...new Set([written, bare])];
  const isAbsoluteHere = isAbsolute(bare) && roots.some((root) => isIn(root, bare));
  const readings = isAbsoluteHere ? [] : roots.flatMap((root) => readingsIn(root, bare));
  const absolute = isAbsolute(bare) ? [realGlob(bare)] : [];
  const spelled = readings.map(({ root, rest }) => joinGlob(root, rest));
  const real = readings.map(({ root, rest }) => realGlob(join(root, rest)));
  return [...new Set([written, bare, ...absolute, ...spelled, ...real])];
}

/** A pattern respelled so that it reaches its allowed folder by no link but the folder's own. */
export function withoutOutsideLinks(pattern: string, roots: string[]): string {
  if (!isAbsolute(pattern) || roots.some((root) => namesBelow(root, pattern))) return pattern;
  for (const root of roots) {
    const names = namesBelow(realPathOf(root), realPathOf(pattern));
    if (names) return join(root, ...names);
  }
  return pattern;
}

/** `private/` and `private/**` both mean the folder itself. */
export function withoutFolderMark(glob: string): string {
  return glob.replace(/(?<=.)(\/\*\*|\/)+$/, "");
}

/** The glob that matches just this path. */
export function literalGlob(path: string): string {
  return withSlashes(path).replace(/[*?[\]{}!]/g, "\\$&");
}

/** A path with the links in its existing part resolved, as far as this process may look. */
export function realPathOf(path: string): string {
  const { real, rest } = splitAtExisting(path);
  return join(real, ...rest);
}

function isIn(root: string, path: string): boolean {
  return namesBelow(realPathOf(root), realPathOf(path)) !== undefined;
}

/** What the pattern could name inside one allowed folder. */
function readingsIn(root: string, glob: string): { root: string; rest: string }[] {
  const names = glob.split("/").filter((name) => !["", ".", "~"].includes(name));
  const rests = [names];
  // A launch scoped to its folders cannot follow a link that is outside them.
  const mayStartAnywhere = isAbsolute(glob) && !isGranted({ name: "read", path: glob });
  for (const folder of new Set([root, realPathOf(root)])) {
    const folderKey = nameKey(withSlashes(folder));
    for (let count = 1; count < names.length; count++) {
      const start = names.slice(mayStartAnywhere ? count - 1 : 0, count).join("/");
      if (folderKey.endsWith(`/${nameKey(start)}`)) rests.push(names.slice(count));
    }
  }
  return rests.map((rest) => ({ root, rest: rest.join("/") }));
}

function realGlob(glob: string): string {
  const { real, rest } = splitAtExisting(glob);
  return joinGlob(real, rest.join("/"));
}

function joinGlob(folder: string, rest: string): string {
  return rest === "" ? literalGlob(folder) : `${literalGlob(folder).replace(/\/$/, "")}/${rest}`;
}

function splitAtExisting(path: string): { real: string; rest: string[] } {
  const rest: string[] = [];
  let start = join(path);
  while (start !== dirname(start) && isGranted({ name: "read", path: start })) {
    const real = ifPossible(() => Deno.realPathSync(start));
    if (real !== undefined) return { real, rest };
    rest.unshift(basename(start));
    start = dirname(start);
  }
  return { real: start, rest };
}
