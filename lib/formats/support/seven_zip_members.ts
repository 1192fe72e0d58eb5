/** The members of any archive that 7-Zip reads. */
import { Buffer } from "node:buffer";
import type { Interruptible, Source } from "../../fs/source.ts";
import { DocumentProblem, locked } from "../../parsing/problem.ts";
import type { Child } from "../parts.ts";
import { sevenZip } from "./seven_zip.ts";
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

/** Members are usually packed as one stream, so it is unpacked once, as far as is needed. */
export async function* membersOf(source: Source, work: Interruptible): AsyncGenerator<Child> {
  const { listed, problem } = await list(source, work);
  const readable = listed.filter(({ isFolder, isLocked }) => !isFolder && !isLocked);
  const only = listed.some(({ isLocked }) => isLocked)
    ? readable.map(({ name }) => name)
    : undefined;
  const output = new Output(sevenZip(source, ["x", "-so", "-p-"], work, only));
  let position = 0;
  for (const { name, size, modified, checksum, mode, isFolder, isLocked, isLink } of listed) {
    const start = position;
    if (!isFolder && !isLocked) position += size;
    const open = (): AsyncIterable<Uint8Array> => {
      if (isLocked) throw locked();
      return verified(output.stretch(start, size), size, checksum);
    };
    const about = { size, modified, mode, isLocked, isLink };
    yield { kind: "child", name: isFolder ? `${name}/` : name, ...about, open };
  }
  if (problem) throw problem;
}

/** An archive that is cut short still lists the members that it has. */
async function list(
  source: Source,
  work: Interruptible,
): Promise<{ listed: Listed[]; problem?: unknown }> {
  const blocks: Uint8Array[] = [];
  let problem: unknown;
  try {
    for await (const block of sevenZip(source, ["l", "-slt"], work)) {
      // It asks when the very names are encrypted.
      if (/^Enter password/m.test(Buffer.from(block).toString())) throw locked();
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
