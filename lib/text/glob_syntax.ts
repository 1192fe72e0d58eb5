/** Where the glob in a typed path is. Nothing here matches one. */

/** A path's folders up to its first name with a wildcard, and the rest. Nothing if it has none. */
export function splitAtGlob(path: string): { folder: string; glob: string } | undefined {
  // The question mark of a Windows device path is no wildcard.
  const slashed = withSlashes(path).replace(/^\/\/\?\//, "//./");
  // Square brackets count only in the last name, since real folders often have them.
  const wildcard = slashed.search(/[*?]|\{[^{}]*,.*\}|\[[^/]*\][^/]*$/);
  if (wildcard < 0) return undefined;
  const start = slashed.lastIndexOf("/", wildcard) + 1;
  return { folder: path.slice(0, start), glob: slashed.slice(start) };
}

/** `a/x` and `b/y` for `{a/x,b/y}`. Braces that span no folders are left as they are. */
export function spreadBraces(path: string): string[] {
  const groups = withSlashes(path).matchAll(/\{((?:[^{}]|\{[^{}]*\})*)\}/g);
  const group = groups.find(([, list]) => list!.includes("/") && list!.includes(","));
  if (!group) return [path];
  const before = path.slice(0, group.index);
  const after = path.slice(group.index + group[0].length);
  const choices = group[1]!.split(/,(?![^{]*\})/);
  return choices.flatMap((choice) => spreadBraces(before + choice.trim() + after));
}

export function withSlashes(path: string): string {
  return Deno.build.os === "windows" ? path.replaceAll("\\", "/") : path;
}
