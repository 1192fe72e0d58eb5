/** The files inside a file, under names that work as paths. */
import { Input } from "../formats/input.ts";
import type { Child } from "../formats/parts.ts";
import { detectFormat, type Format } from "../formats/registry.ts";
import { isTar } from "../parsing/signatures.ts";
import { splitName } from "../text/file_names.ts";
import { Numberer } from "../text/free_name.ts";
import type { DocumentReader } from "./document_reader.ts";

export interface Member extends Omit<Child, "kind" | "name" | "open"> {
  /** Plain names joined by `/`, and unlike that of any other member of the container. */
  path: string;
  /** The container's own spelling, which may be `../x`. */
  storedName: string;
  isFolder: boolean;
  /** It works once, and only until the next member is asked for. */
  open(): Promise<Input>;
}

/** What could not be typed, or would make a path mean something else. */
const UNUSABLE = Deno.build.os === "windows" ? /[\p{Cc}:]/gu : /\p{Cc}/gu;

/** After a byte that could not be decoded, a backslash may be the second half of that letter. */
const SEPARATOR = /\/|(?<!\ufffd)\\/;
const ENDS_AS_FOLDER = new RegExp(`(${SEPARATOR.source})$`);

/** A container's members, in its own order. Those of `a.tar.gz` are those of the tar. */
export async function* listMembers(
  reader: DocumentReader,
  input: Input,
  format: Format,
): AsyncGenerator<Member> {
  const names = new MemberNames();
  for await (const part of reader.partsOf(input, format)) {
    if (part.kind === "text" || part.kind === "table") return;
    if (part.kind !== "child" || part.role === "inline") continue;
    const isFolder = ENDS_AS_FOLDER.test(part.name);
    const path = isFolder ? plainPath(part.name) : names.claim(plainPath(part.name) || "unnamed");
    if (path === "") continue;
    const { kind: _, name: storedName, open: openPart, ...facts } = part;
    const about = { ...facts, path, storedName, isFolder };
    const open = async (): Promise<Input> => {
      const member = await Input.from(path.split("/").at(-1)!, await openPart(), part.size);
      return member.inside(input);
    };
    yield* part.role === "whole" ? unwrapped(reader, about, await open()) : lend(about, open);
  }
}

async function* unwrapped(
  reader: DocumentReader,
  about: Omit<Member, "open">,
  whole: Input,
): AsyncGenerator<Member> {
  try {
    if (isTar(whole.head, splitName(whole.name)[1].slice(1))) {
      yield* listMembers(reader, whole, (await detectFormat(whole))!);
    } else {
      yield { ...about, size: whole.size, open: () => Promise.resolve(whole) };
    }
  } finally {
    await whole.close();
  }
}

/** Gives a member, and afterwards lets go of whatever of it was opened. */
async function* lend(about: Omit<Member, "open">, open: Member["open"]): AsyncGenerator<Member> {
  let opened: Input | undefined;
  try {
    yield {
      ...about,
      async open() {
        opened = await open();
        return opened;
      },
    };
  } finally {
    await opened?.close();
  }
}

function plainPath(stored: string): string {
  return stored.toWellFormed().normalize("NFC").replace(UNUSABLE, "_").split(SEPARATOR)
    .map((name) => name.replaceAll("\\", "_").trim())
    .filter((name) => name !== "" && name !== ".")
    .map((name) => name === ".." ? "__" : name)
    .join("/");
}

/** Numbers the second of two members with one name: `a (2).txt`. */
class MemberNames {
  #taken = new Set<string>();
  #numberer = new Numberer(2);

  claim(wanted: string): string {
    const folder = wanted.slice(0, wanted.lastIndexOf("/") + 1);
    const isTaken = (name: string): boolean => this.#taken.has(folder + name);
    const [name] = this.#numberer.findFree(folder, [wanted.slice(folder.length)], isTaken);
    this.#taken.add(folder + name);
    return folder + name;
  }
}

/** For a listing of members whose names had to be guessed at. */
export function describeAssumed(encoding: string): string {
  return `its names state no code page, so ${encoding} was assumed`;
}
