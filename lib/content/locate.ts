/** Follows a path that goes on inside a file: `a.zip/2024/m.eml/contrato.docx`. */
import { UserError } from "../base/errors.ts";
import { printable, quote } from "../base/words.ts";
import { Input } from "../formats/input.ts";
import { detectFormat, type Format } from "../formats/registry.ts";
import { OpenFile } from "../fs/open_file.ts";
import type { JobContext } from "../jobs/context.ts";
import { MAX_NESTING } from "../parsing/limits.ts";
import { tooLarge } from "../parsing/problem.ts";
import {
  absolute,
  below,
  type CheckedPath,
  joinRelative,
  type Location,
  nameOf,
} from "../sandbox/checked_path.ts";
import { Hidden, hiddenError } from "../sandbox/hidden.ts";
import { suggest } from "../sandbox/similar_names.ts";
import { nameKey } from "../text/fold.ts";
import { DocumentReader } from "./document_reader.ts";
import { listMembers, type Member } from "./members.ts";
import { stampContent } from "./provenance.ts";

/** A location, and the code page of the names in any ZIP on the way that does not state one. */
export interface Origin extends Location {
  encoding?: string;
}

/** An open file, on disk or inside another, or a folder inside it. */
export interface Located {
  reader: DocumentReader;
  input: Input;
  /** The file on disk. */
  file: CheckedPath;
  /** The path of `input` inside the file on disk, as that spells it. Empty for that file itself. */
  inner: string;
  /** The folder that was asked for among the members of `input`, if one was. */
  folder: string;
  depth: number;
  modified: number;
  /** Its Unix permissions, if its drive or its container keeps them. */
  mode?: number;
  /** Whether a path inside the file on disk is one that no tool may see. */
  isHidden(inner: string): boolean;
}

type Fold = (path: string) => string;
const AS_TYPED: Fold = (path) => path;

/** The names of a container's members are remembered up to here, to suggest one. */
const SUGGESTED_FROM = 2000;

/** Opens a location for as long as `use` runs. */
export async function locate<T>(
  { file, inner, encoding }: Origin,
  job: JobContext,
  use: (located: Located) => Promise<T>,
): Promise<T> {
  const work = { checkpoint: () => job.checkpoint(() => `Reading ${nameOf(file)}`) };
  async function open(path: string, fold: Fold, then: typeof use): Promise<T> {
    using onDisk = new OpenFile(absolute(file), nameOf(file));
    const input = Input.of(onDisk);
    const { keyring, cache } = job.accessTo(file);
    input.nameEncoding = encoding;
    input.keyring = keyring;
    const provenance = { file, stamp: stampContent(onDisk.info) };
    const top: Located = {
      reader: new DocumentReader(cache, work, !job.scope.noOcr, provenance),
      input,
      file,
      inner: "",
      folder: "",
      depth: 0,
      modified: Number(onDisk.info.mtime),
      mode: onDisk.info.mode ?? undefined,
      isHidden: hiddenTest(file, job),
    };
    return await descend(top, path.normalize("NFC"), fold, then);
  }
  try {
    // As on disk: the exact name first, then one that looks the same.
    return await open(inner, AS_TYPED, use).catch((error) => {
      if (error instanceof NotInside) return open(inner, nameKey, use);
      throw error;
    });
  } catch (error) {
    if (!(error instanceof IsFolder)) throw error;
    // Finding that out has used up the start of a container that may be a stream.
    return await open(error.container, AS_TYPED, (at) => use({ ...at, folder: error.folder }));
  }
}

/** The members of a located file that a tool may see, and that are in its `folder`. */
export async function* visibleMembers(
  { reader, input, inner, folder, isHidden }: Located,
  format: Format,
  onHidden: () => void = () => {},
): AsyncGenerator<Member> {
  for await (const member of listMembers(reader, input, format)) {
    await reader.work.checkpoint();
    if (folder !== "" && !`${member.path}/`.startsWith(`${folder}/`)) continue;
    if (!isHidden(joinRelative(inner, member.path))) yield member;
    else if (!member.isFolder) onHidden();
  }
}

/** Opens a member of a located file. */
export async function enter(outer: Located, member: Member): Promise<Located> {
  if (outer.depth >= MAX_NESTING) throw tooLarge(`${MAX_NESTING} levels of nesting`);
  return {
    ...outer,
    input: await member.open(),
    inner: joinRelative(outer.inner, member.path),
    folder: "",
    depth: outer.depth + 1,
    modified: member.modified || outer.modified,
    mode: findMode(member, outer),
  };
}

/** A file that is only compressed has the permissions of what holds it. */
export function findMode(member: Member, outer: Located): number | undefined {
  return member.role === "whole" ? outer.mode : member.mode;
}

class NotInside extends UserError {}

class IsFolder extends Error {
  constructor(readonly container: string, readonly folder: string) {
    super();
  }
}

async function descend<T>(
  at: Located,
  rest: string,
  fold: Fold,
  use: (located: Located) => Promise<T>,
): Promise<T> {
  if (rest === "") return await use(at);
  if (at.isHidden(joinRelative(at.inner, rest))) throw hiddenError();
  const format = await detectFormat(at.input);
  if (!format || format.kind === "picture") {
    throw new UserError(`not found; ${quote(at.input.name)} holds no other files`);
  }
  const wanted = rest.split("/");
  const seen: string[] = [];
  for await (const member of visibleMembers(at, format)) {
    const names = member.path.split("/");
    const shared = Math.min(names.length, wanted.length);
    if (fold(names.slice(0, shared).join("/")) !== fold(wanted.slice(0, shared).join("/"))) {
      if (seen.length < SUGGESTED_FROM) seen.push(member.path);
      continue;
    }
    if (names.length <= wanted.length && !member.isFolder) {
      return await descend(await enter(at, member), wanted.slice(shared).join("/"), fold, use);
    }
    if (names.length >= wanted.length) {
      throw new IsFolder(at.inner, names.slice(0, shared).join("/"));
    }
  }
  const hint = suggest(rest, seen);
  const reason = `not found; ${quote(rest)} is not in ${printable(at.input.name)}.${hint}`;
  throw new NotInside(reason, hint ? undefined : "list the folder");
}

function hiddenTest(file: CheckedPath, { scope }: JobContext): Located["isHidden"] {
  let hidden: Hidden | undefined;
  return (inner) => {
    if (scope.exclude.length === 0 && !/(^|\/)\./.test(inner)) return false;
    hidden ??= new Hidden(scope);
    return hidden.has(below(file, inner));
  };
}
