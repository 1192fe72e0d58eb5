/** The files that web pages, style sheets, Markdown and TeX use by their paths. */
import { posix } from "node:path";
import { ifPossible } from "../base/errors.ts";
import { tryLstat } from "../fs/stat.ts";
import { absolute, below, type CheckedPath } from "../sandbox/checked_path.ts";
import { decode } from "../text/decode.ts";
import { pathsTo } from "../text/file_names.ts";
import { nameKey } from "../text/fold.ts";
import { isOnlineOnly } from "../walk/kinds.ts";

const SOURCE = /\.(x?html?|css|md|markdown|tex)$/i;
const MAX_SOURCE_BYTES = 2_000_000;
/** `src="a"`, `url(a)`, `](a)` and `\includegraphics[width=2cm]{a}`. */
const REFERENCE =
  /(?:\b(?:src|href|poster)=["']|url\(["']?|\]\(|\\(?:in(?:clude|put)|bibliography|addbib)\w*(?:\[[^\]]{0,200}\])?\{)([^"'<>{}#?:\n)]{1,300})/gi;

/** What some files of a folder use, and the folders on the way, as name keys of their whole paths. */
export function findReferences(folder: CheckedPath, files: string[]): Set<string> {
  const used = new Set<string>();
  for (const name of files.filter((name) => SOURCE.test(name))) {
    const path = absolute(below(folder, name));
    const info = tryLstat(path);
    if (!info || info.size > MAX_SOURCE_BYTES || isOnlineOnly(info)) continue;
    const text = ifPossible(() => decode(Deno.readFileSync(path))) ?? "";
    for (const [, written = ""] of text.matchAll(REFERENCE)) {
      const target = posix.join(folder.relative, ifPossible(() => decodeURI(written)) ?? written);
      for (const step of pathsTo(nameKey(target))) used.add(step);
    }
  }
  return used;
}
