/** Names for what goes into an archive or comes out of one, so that none is lost to another. */
import { quote } from "../../base/words.ts";
import { joinRelative } from "../../sandbox/checked_path.ts";
import { isDeviceName } from "../../sandbox/spelling.ts";
import { splitName } from "../../text/file_names.ts";
import { nameKey } from "../../text/fold.ts";
import { markNames, Numberer } from "../../text/free_name.ts";
import type { InputFile } from "./input_files.ts";

/** The nearest name that a drive accepts. `isStrict` is for Windows and its drives. */
export function safeName(name: string, isStrict: boolean): string {
  if (isStrict) name = name.replace(/[<>:"|?*\\]|[. ]$/g, "_");
  if (isStrict && isDeviceName(name)) name = `_${name}`;
  return markNames([name], splitName(name)[0].length, "")[0]!;
}

/** Gives each entry a path of its own, whose names `adapt` has made fit. `changes` are for a warning. */
export function nameEntries(
  given: InputFile[],
  adapt: (name: string) => string,
): { entries: InputFile[]; changes: string[] } {
  const tree = new Tree();
  const changes: string[] = [];
  // An archive may list a folder twice, and it is met only once.
  const byName = new Map<string, InputFile>();
  for (const entry of given) {
    const name = tree.claim(entry.name.split("/").map(adapt).join("/"), entry.isFolder);
    if (name !== entry.name.normalize()) {
      changes.push(`${quote(entry.name)} becomes ${quote(name)}`);
    }
    byName.set(name, { ...entry, name });
  }
  return { entries: [...byName.values()], changes };
}

/** The paths in one new tree. Folders of one name are one folder, and anything else is numbered. */
class Tree {
  #taken = new Set<string>();
  /** By the key of the path that was asked for. */
  #folders = new Map<string, string>();
  #numberer = new Numberer();

  claim(path: string, isFolder = false): string {
    const key = nameKey(path);
    const known = isFolder ? this.#folders.get(key) : undefined;
    if (known) return known;
    const cut = path.lastIndexOf("/");
    const folder = cut < 0 ? "" : this.claim(path.slice(0, cut), true);
    const isTaken = (name: string): boolean => this.#taken.has(nameKey(joinRelative(folder, name)));
    const [name] = this.#numberer.findFree(folder, [path.slice(cut + 1)], isTaken);
    const free = joinRelative(folder, name!);
    this.#taken.add(nameKey(free));
    if (isFolder) this.#folders.set(key, free);
    return free;
  }
}
