/** The members of any archive that 7-Zip reads. */
import { Buffer } from "node:buffer";
import type { Interruptible, Source } from "../../fs/source.ts";
import type { Keyring } from "../../jobs/keyring.ts";
import { DocumentProblem, needsPassword } from "../../parsing/problem.ts";
import type { Child } from "../parts.ts";
import { Refused, sevenZip } from "./seven_zip.ts";
import { verified } from "./streams.ts";

interface Listed {
  name: string;
  size: number;
  modified?: number;
  checksum?: number;
  mode?: number;
  isFolder: boolean;
  isLocked: boolean;
  isLink: boolean;
}

interface Listing {
  listed: Listed[];
  problem?: unknown;
}

/** Members are usually packed as one stream, so it is unpacked once, as far as is needed. */
export async function* listMembers(
  source: Source,
  keyring: Keyring,
  work: Interruptible,
): AsyncGenerator<Child> {
  const { listed, problem } = await listWithPasswords(source, keyring, work);
  const files = listed.filter(({ isFolder }) => !isFolder);
  const locked = files.filter(({ isLocked }) => isLocked);
  const unpack = (some: Listed[], password = "-"): Output => {
    const names = some.length < files.length ? some.map(({ name }) => name) : undefined;
    return new Output(sevenZip(source, ["x", "-so", `-p${password}`], work, names));
  };
  const plainOutput = unpack(files.filter(({ isLocked }) => !isLocked));
  let lockedOutput: Promise<Output> | undefined;
  const unlock = async (): Promise<Output> =>
    unpack(locked, await findPassword(source, locked, keyring, work));
  const positions = { plain: 0, locked: 0 };
  for (const { name, size, modified, checksum, mode, isFolder, isLocked, isLink } of listed) {
    const stream = isLocked ? "locked" : "plain";
    const start = positions[stream];
    if (!isFolder) positions[stream] += size;
    const open = async (): Promise<AsyncIterable<Uint8Array>> => {
      const output = isLocked ? await (lockedOutput ??= unlock()) : plainOutput;
      return verified(output.stretch(start, size), size, checksum);
    };
    const about = { size, modified, mode, isLocked, isLink };
    yield { kind: "child", name: isFolder ? `${name}/` : name, ...about, open };
  }
  if (problem) throw problem;
}

/** These formats tell a wrong password only by failing, so each is tried on the first member. */
async function findPassword(
  source: Source,
  locked: Listed[],
  keyring: Keyring,
  work: Interruptible,
): Promise<string> {
  const { name } = locked.find(({ size }) => size > 0) ?? locked[0]!;
  for (const password of keyring.passwords) {
    try {
      for await (const _ of sevenZip(source, ["x", "-so", `-p${password}`], work, [name]));
      keyring.markUsed();
      return password;
    } catch (error) {
      if (!looksRefused(error)) throw error;
    }
  }
  throw needsPassword(keyring);
}

/** What a wrong password decrypts to may just as well pass for damage. */
function looksRefused(error: unknown): boolean {
  const isDamage = error instanceof DocumentProblem && error.reason.startsWith("damaged");
  return isDamage || error instanceof Refused;
}

/** The very names may be encrypted. */
async function listWithPasswords(
  source: Source,
  keyring: Keyring,
  work: Interruptible,
): Promise<Listing> {
  for (const password of [undefined, ...keyring.passwords]) {
    const listing = await list(source, work, password);
    const { problem } = listing;
    if (password === undefined ? problem instanceof Refused : looksRefused(problem)) continue;
    if (password !== undefined) keyring.markUsed();
    return listing;
  }
  throw needsPassword(keyring);
}

/** An archive that is cut short still lists the members that it has. */
async function list(source: Source, work: Interruptible, password?: string): Promise<Listing> {
  const blocks: Uint8Array[] = [];
  const command = ["l", "-slt", ...password ? [`-p${password}`] : []];
  let problem: unknown;
  try {
    for await (const block of sevenZip(source, command, work)) {
      if (/^Enter password/m.test(Buffer.from(block).toString())) throw new Refused();
      blocks.push(block);
    }
  } catch (error) {
    if (!(error instanceof DocumentProblem)) throw error;
    problem = error;
  }
  const [, members = ""] = Buffer.concat(blocks).toString().split("\n----------\n");
  const records = members.split("\n\n").filter((record) => record.startsWith("Path = "));
  return { listed: records.map(parseRecord), problem };
}

function parseRecord(record: string): Listed {
  const field = (name: string): string =>
    new RegExp(`^${name} = ([^\\n]*)`, "m").exec(record)?.[1] ?? "";
  return {
    name: field("Path"),
    size: Number(field("Size")),
    modified: Date.parse(field("Modified").replace(" ", "T").slice(0, 19)) || undefined,
    checksum: field("CRC") ? parseInt(field("CRC"), 16) : undefined,
    mode: parseMode(field("Attributes")),
    isFolder: field("Folder") === "+" || /^[A-Z]*D/.test(field("Attributes")),
    isLocked: field("Encrypted") === "+",
    isLink: /\bl[rwx-]{9}/.test(field("Attributes")) || field("Symbolic Link") !== "",
  };
}

/** From a listing's `-rw-r-----`. Small letters are permissions that are given. */
function parseMode(attributes: string): number | undefined {
  const letters = /[-d]((?:[-r][-w][-xsStT]){3})/.exec(attributes)?.[1];
  return letters
    ? parseInt(letters.replace(/./g, (one) => /[a-z]/.test(one) ? "1" : "0"), 2)
    : undefined;
}

/** Hands out stretches of a stream, in order. */
class Output {
  #block: Uint8Array = new Uint8Array(0);
  #blockStart = 0;

  constructor(private blocks: AsyncIterator<Uint8Array>) {}

  async *stretch(start: number, size: number): AsyncGenerator<Uint8Array> {
    const end = start + size;
    for (let position = start; position < end;) {
      const piece = this.#block.subarray(position - this.#blockStart, end - this.#blockStart);
      position += piece.length;
      if (piece.length > 0) {
        yield piece;
        continue;
      }
      const { done, value } = await this.blocks.next();
      if (done) return;
      this.#blockStart += this.#block.length;
      this.#block = value;
    }
  }
}
