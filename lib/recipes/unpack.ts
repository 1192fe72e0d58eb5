/** What archives and mail hold, as files. A file on disk is unpacked; what is named inside one is saved as it is. */
import { dirname, join } from "node:path";
import { attempt } from "../base/errors.ts";
import type { Output } from "../changes/producer.ts";
import { tryLstat } from "../fs/stat.ts";
import { writeAll } from "../fs/write.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, below, type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { hasContainerName } from "../text/file_names.ts";
import { ROUTINE, skip } from "../walk/skipped.ts";
import { MAX_DEPTH } from "../walk/walker.ts";
import type { Blocks } from "../writers/zip.ts";
import { refusal } from "./request.ts";
import type { Draft, Planned } from "./support/draft.ts";
import {
  addSizes,
  countFiles,
  type EntriesOrder,
  type InputFile,
  listFiles,
  requireSize,
  topName,
  trackProgress,
} from "./support/input_files.ts";
import { nameEntries, safeName } from "./support/names.ts";
import { eachContent } from "./support/open.ts";

/** Waiting for the drive after each small file would take longer than all the rest. */
const SYNCS_AT_ONCE = 32;

export async function describe(draft: Draft): Promise<void> {
  const lists: { to: CheckedPath; entries: InputFile[] }[] = [];
  for (const input of draft.request.inputs) {
    const { file, inner } = input.location;
    if (inner !== "") {
      const entries = (await draft.list(input)).map(({ entry }) => entry);
      lists.push({ to: draft.destination(nameOf(file)), entries });
      continue;
    }
    const containers = await draft.files(input, "archives or mail", hasContainerName);
    await draft.each(containers, async ({ entry, isNamed }) => {
      const entries = await draft.lister.membersOf(entry.location);
      if (entries.length > 0) lists.push({ to: draft.destination(entry.name), entries });
      else if (!isNamed || draft.lister.skipped.size > 0) {
        draft.leaveOut(entry, "nothing to unpack");
      } else throw refusal(input, "it holds no other files");
    });
  }
  for (const group of Map.groupBy(lists, ({ to }) => to.relative).values()) {
    unpackInto(group[0]!.to, group.flatMap(({ entries }) => entries), draft);
  }
}

/** A new folder is one output. In one that exists, each item at the top is, and none is merged. */
function unpackInto(folder: CheckedPath, members: InputFile[], draft: Draft): void {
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
  const isStrict = draft.drives.hasWindowsNames(folder);
  const { entries, changes } = nameEntries(allowed, (name) => safeName(name, isStrict));
  draft.warnOfSome("Names that clash, or that the drive forbids, are changed", changes);
  if (folder.relative !== "" && !tryLstat(absolute(folder))?.isDirectory) {
    return draft.make(folder, planOutput(entries));
  }
  const outputs = Array.from(Map.groupBy(entries, topName), ([name, group]) => {
    const inside = group.map((entry) => ({ ...entry, name: entry.name.slice(name.length + 1) }));
    return { name, ...planOutput(inside) };
  });
  draft.makeTogether(folder, outputs);
}

function planOutput(entries: InputFile[]): Planned {
  const order: EntriesOrder = { recipe: "unpack", entries };
  const isFolder = entries.some((entry) => entry.isFolder || entry.name !== "");
  const detail = isFolder ? countFiles(entries) : "";
  return {
    order,
    sources: entries,
    isFolder,
    detail,
    size: addSizes(entries),
    parts: listFiles(entries),
  };
}

/** Outputs that come out of one container share a single pass through it. It makes no link. */
export async function produce(outputs: Output<EntriesOrder>[], job: JobContext): Promise<void> {
  const placed = outputs.flatMap(({ order, path }) =>
    order.entries.map((entry) => ({ ...entry, path: join(path, entry.name) }))
  );
  const tracked = trackProgress("Unpacked", placed, job);
  makeFolders(placed);
  const times = new Map<string, number>();
  const syncing: Promise<void>[] = [];
  try {
    await eachContent(placed, job, async ({ path, mode }, { modified, blocks }) => {
      times.set(path, modified);
      if (!blocks) return;
      const file = await writeFile(path, tracked(blocks), mode);
      const synced = file.sync().finally(() => file.close());
      // Its failure is thrown when its turn comes.
      synced.catch(() => {});
      if (syncing.push(synced) > SYNCS_AT_ONCE) await syncing.shift();
    });
    await Promise.all(syncing);
  } finally {
    await Promise.allSettled(syncing);
  }
  // Last, since filling a folder changes its time. A drive may refuse a date that it cannot hold.
  for (const [path, time] of times) attempt(() => Deno.utimeSync(path, new Date(), new Date(time)));
}

function makeFolders(entries: (InputFile & { path: string })[]): void {
  const modes = new Map<string, number | undefined>();
  for (const { path, isFolder, mode } of entries) {
    if (isFolder) modes.set(path, mode);
    else if (!modes.has(dirname(path))) modes.set(dirname(path), undefined);
  }
  // Sorted, so that no folder is made on the way to another before its own mode is given.
  for (const path of [...modes.keys()].sort()) {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.mkdirSync(path, { recursive: true, mode: safeMode(modes.get(path) ?? 0o777, 0o700) });
  }
}

/** Without setuid and its kin. `needed` is what FileClerk takes to check the item and to undo it. */
function safeMode(mode: number, needed: number): number {
  return mode & 0o777 | needed;
}

/** The system takes the umask off the mode. */
async function writeFile(path: string, blocks: Blocks, mode = 0o666): Promise<Deno.FsFile> {
  const file = Deno.openSync(path, { createNew: true, write: true, mode: safeMode(mode, 0o400) });
  try {
    for await (const block of blocks) writeAll(file, block);
    return file;
  } catch (error) {
    file.close();
    throw error;
  }
}

export function verify({ order, path }: Output<EntriesOrder>): void {
  for (const entry of order.entries) {
    if (!entry.isFolder) requireSize(entry, tryLstat(join(path, entry.name))?.size);
  }
}
