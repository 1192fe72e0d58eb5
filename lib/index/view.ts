/** Servers with different `--exclude` globs share the index, and see different members of a file. */
import { createHash } from "node:crypto";
import { absolute, below, type CheckedPath } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import type { Scope } from "../sandbox/scope.ts";
import type { Summary } from "./indexed_document.ts";

/** Equal for two servers if they hide the same members of this file. */
export function viewOf({ exclude }: Scope, file: CheckedPath): string | undefined {
  if (exclude.length === 0) return undefined;
  const globsAndPath = JSON.stringify([exclude, absolute(file)]);
  return createHash("sha256").update(globsAndPath).digest("base64url");
}

/** Makes the test of whether a summary is what this server would find in the file at `path`. */
export function viewTest(
  scope: Scope,
  start: CheckedPath,
): (summary: Summary, path: string) => boolean {
  const hidden = scope.exclude.length > 0 ? new Hidden(scope) : undefined;
  return ({ view, entries, until, hasOcr }, path) => {
    if (hasOcr !== undefined && hasOcr !== !scope.noOcr) return false;
    if (until !== undefined && Date.now() >= until) return false;
    if (view !== undefined) return view === viewOf(scope, below(start, path));
    return !hidden ||
      !entries.some(({ inner }) => inner && hidden.has(below(start, `${path}/${inner}`)));
  };
}
