/** Opens the inputs of a conversion. Whatever goes wrong with one names it. */
import { Buffer } from "node:buffer";
import { cannot, errorCode, reasonOf, UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import { locate, type Located, type Origin, visibleMembers } from "../../content/locate.ts";
import { Input } from "../../formats/input.ts";
import { detectFormat } from "../../formats/registry.ts";
import { verified } from "../../formats/support/streams.ts";
import { withFile } from "../../fs/open_file.ts";
import { readBlocks } from "../../fs/source.ts";
import { Interrupted, type JobContext } from "../../jobs/context.ts";
import {
  absolute,
  joinRelative,
  type Location,
  locationId,
  nameOf,
} from "../../sandbox/checked_path.ts";
import type { Content } from "../../writers/zip.ts";
import type { InputFile } from "./input_files.ts";

export interface InputLocation extends Origin {
  /** The PDF that the file was printed as, in base64. It is opened in the file's place. */
  printed?: string;
}

/** Tells inputs apart. One file is printed differently by each query. */
export function identifyInput(location: InputLocation): string {
  return locationId(location) + (location.printed ?? "");
}

/** A failure that already says which input it is about. */
export class InputError extends UserError {
  readonly reason: string;

  constructor(location: Location, cause: unknown, verb = "convert") {
    const { message, advice } = cannot(`${verb} ${quote(pathTo(location))}`, cause);
    super(message, advice);
    this.reason = reasonOf(cause);
  }
}

/** A location's path from the top of its allowed folder. */
export function pathTo({ file, inner }: Location): string {
  return [file.relative || nameOf(file), inner].filter(Boolean).join("/");
}

export async function naming<T>(
  location: Location,
  work: () => Promise<T>,
  verb?: string,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const isOfOutput = ["ENOSPC", "EDQUOT", "EFBIG"].includes(errorCode(error) ?? "");
    if (isOfOutput || error instanceof Interrupted || error instanceof InputError) throw error;
    throw new InputError(location, error, verb);
  }
}

export function withInput<T>(
  location: InputLocation,
  job: JobContext,
  use: (at: Located) => Promise<T>,
  verb?: string,
): Promise<T> {
  const { printed } = location;
  const usePrinted = async (at: Located): Promise<T> => {
    const input = await Input.from(`${at.input.name}.pdf`, Buffer.from(printed!, "base64"));
    return await use({ ...at, input });
  };
  return naming(location, () => locate(location, job, printed ? usePrinted : use), verb);
}

/** Gives `use` each entry's content. A container is gone through once, in its own order. */
export async function eachContent<E extends InputFile>(
  entries: E[],
  job: JobContext,
  use: (entry: E, content: Content) => Promise<void>,
): Promise<void> {
  const groups = Map.groupBy(
    entries,
    (entry) =>
      entry.container === undefined
        ? entry
        : locationId({ ...entry.location, inner: entry.container }),
  );
  for (const group of groups.values()) {
    const entry = group[0]!;
    const { location, container } = entry;
    if (container !== undefined) {
      await withInput({ ...location, inner: container }, job, (at) => eachMember(at, group, use));
    } else if (location.inner !== "") {
      await withInput(location, job, ({ input, modified }) => {
        return use(entry, { modified, mode: entry.mode, blocks: input.blocks() });
      });
    } else {
      await naming(location, () => useFromDisk(entry, use));
    }
  }
}

async function useFromDisk<E extends InputFile>(
  entry: E,
  use: (entry: E, content: Content) => Promise<void>,
): Promise<void> {
  const path = absolute(entry.location.file);
  const { mtime, mode } = Deno.statSync(path);
  const hasMode = Deno.build.os !== "windows" && mode !== null;
  const about = { modified: Number(mtime), mode: hasMode ? mode : undefined };
  if (entry.isFolder) return await use(entry, about);
  await withFile(path, entry.name, (file) => use(entry, { ...about, blocks: readBlocks(file) }));
}

async function eachMember<E extends InputFile>(
  at: Located,
  entries: E[],
  use: (entry: E, content: Content) => Promise<void>,
): Promise<void> {
  const keyOf = (inner: string, isFolder?: boolean): string => isFolder ? `${inner}/` : inner;
  const wanted = new Map(entries.map((one) => [keyOf(one.location.inner, one.isFolder), one]));
  for await (const member of visibleMembers(at, (await detectFormat(at.input))!)) {
    const key = keyOf(joinRelative(at.inner, member.path), member.isFolder);
    const entry = wanted.get(key);
    if (!entry) continue;
    const modified = member.modified || at.modified;
    await naming(entry.location, async () => {
      const input = member.isFolder ? undefined : await member.open();
      // The preview's size is what was checked against the limits and the disk.
      const blocks = input && verified(input.blocks(), entry.size, member.checksum);
      await use(entry, { modified, mode: entry.mode, blocks });
    });
    wanted.delete(key);
    if (wanted.size === 0) return;
  }
  throw new UserError("it changed after the preview");
}
