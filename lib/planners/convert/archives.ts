/** Plans that pack and unpack. */
import { count, formatSize, quote } from "../../base/words.ts";
import { safeName, Tree } from "../../convert/names.ts";
import type { Entry } from "../../convert/recipe.ts";
import { tryLstat } from "../../fs/stat.ts";
import { absolute, below, type CheckedPath, nameOf, parentOf } from "../../sandbox/checked_path.ts";
import { Hidden } from "../../sandbox/hidden.ts";
import { hasContainerName } from "../../text/file_names.ts";
import { nameKey } from "../../text/fold.ts";
import { ROUTINE, skip } from "../../walk/skipped.ts";
import { MAX_DEPTH } from "../../walk/walker.ts";
import { type Draft, refusal } from "./draft.ts";

export async function planZip(draft: Draft): Promise<void> {
  const lists: Entry[][] = [];
  for (const input of draft.request.inputs) {
    lists.push((await draft.list(input)).map(({ entry }) => entry));
  }
  // A file that two inputs name is packed once.
  const keyOf = ({ location, name }: Entry): string => JSON.stringify([location, name]);
  const all = [...new Map(lists.flat().map((entry) => [keyOf(entry), entry])).values()];
  for (const [name, group] of Map.groupBy(all, (entry) => draft.isForEach ? topOf(entry) : "")) {
    const entries = named(group, (name) => safeName(name.normalize(), true), "Windows", draft);
    const away = entries.filter((entry) => entry.isOnlineOnly).map((entry) => quote(entry.name));
    draft.warnOfSome("Online-only cloud files will be downloaded", away);
    draft.make(
      draft.destination({ ...group[0]!, name }),
      { make: "zip", entries },
      amount(entries),
    );
  }
}

/** A file on disk is unpacked. What is named inside one is saved as it is. */
export async function planUnpack(draft: Draft): Promise<void> {
  const lists: { of: Entry; entries: Entry[] }[] = [];
  for (const input of draft.request.inputs) {
    const { file, inner } = input.location;
    if (inner !== "" || (input.glob && Deno.statSync(absolute(file)).isFile)) {
      const entries = (await draft.list(input)).map(({ entry }) => entry);
      lists.push({ of: { ...entries[0]!, name: nameOf(file) }, entries });
      continue;
    }
    const containers = await draft.files(input, "archives or mail", hasContainerName);
    await draft.each(containers, async ({ entry, isNamed }) => {
      const entries = await draft.lister.membersOf(entry.location);
      if (entries.length > 0) lists.push({ of: entry, entries });
      else if (!isNamed || draft.lister.skipped.size > 0) {
        draft.leaveOut(entry, "nothing to unpack");
      } else throw refusal(input, "it holds no other files");
    });
  }
  for (const group of Map.groupBy(lists, ({ of }) => draft.destination(of).relative).values()) {
    unpackInto(draft.destination(group[0]!.of), group.flatMap(({ entries }) => entries), draft);
  }
}

/** A new folder is one output. In one that exists, each item at the top is, and none is merged. */
function unpackInto(folder: CheckedPath, members: Entry[], draft: Draft): void {
  const hidden = new Hidden(draft.job.scope);
  const allowed = members.filter((entry) => {
    const names = entry.name.split("/");
    if (names.length > MAX_DEPTH) draft.leaveOut(entry, `more than ${MAX_DEPTH} folders deep`);
    else if (/(^|\/)\.git(\/|$)/i.test(entry.name)) draft.leaveOut(entry, "Git's own data");
    else if (hidden.has(below(folder, entry.name))) skip(draft.lister.skipped, ROUTINE.hidden);
    else return true;
    return false;
  });
  if (allowed.length === 0) return;
  const safe = (name: string): string => safeName(name, draft.hasStrictNames);
  const entries = named(allowed, safe, "the drive", draft);
  if (folder.relative !== "" && !tryLstat(absolute(folder))?.isDirectory) {
    const recipe = { make: "files", entries } as const;
    const output = { name: nameOf(folder), recipe, detail: amount(entries), isFolder: true };
    return draft.makeTogether(parentOf(folder), [output], sizeOf(entries));
  }
  const outputs = Array.from(Map.groupBy(entries, topOf), ([name, group]) => {
    const inside = group.map((entry) => ({ ...entry, name: entry.name.slice(name.length + 1) }));
    const isFolder = inside.some((entry) => entry.isFolder || entry.name !== "");
    const detail = isFolder ? amount(group) : formatSize(sizeOf(group));
    return { name, recipe: { make: "files", entries: inside } as const, detail, isFolder };
  });
  draft.makeTogether(folder, outputs, sizeOf(entries));
}

/** Gives each entry a path of its own, and warns of those that `adapt` changes to suit `judge`. */
function named(
  entries: Entry[],
  adapt: (name: string) => string,
  judge: "Windows" | "the drive",
  draft: Draft,
): Entry[] {
  const tree = new Tree(nameKey);
  const changes: string[] = [];
  const renamed = entries.map((entry) => {
    const name = tree.claim(entry.name.split("/").map(adapt).join("/"), entry.isFolder);
    if (name !== entry.name.normalize()) {
      changes.push(`${quote(entry.name)} becomes ${quote(name)}`);
    }
    return { ...entry, name };
  });
  draft.warnOfSome(`Names that clash, or that ${judge} forbids, are changed`, changes);
  // An archive may list a folder twice, and it is met only once.
  return [...new Map(renamed.map((entry) => [entry.name, entry])).values()];
}

function topOf({ name }: Entry): string {
  return name.split("/", 1)[0]!;
}

function sizeOf(entries: Entry[]): number {
  return entries.reduce((sum, { size }) => sum + size, 0);
}

function amount(entries: Entry[]): string {
  const files = entries.filter(({ isFolder }) => !isFolder);
  return `${count(files.length, "file")}, ${formatSize(sizeOf(files))}`;
}
