import { CFB } from "@e965/xlsx";
import { Buffer } from "node:buffer";
import { runLibrary } from "../../parsing/limits.ts";
import { truncated } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";

const SECTOR = 512;

interface Compound {
  FullPaths: string[];
  FileIndex: { type: number; content?: ArrayLike<number>; size: number }[];
}

/** The compound file in which Office kept documents until 2007, and still keeps locked ones. */
export class Ole {
  /** `streams` is by path, with `/` after a storage's name. */
  private constructor(private streams: Map<string, Compound["FileIndex"][number]>) {}

  static parse(bytes: Uint8Array): Ole {
    // Given a Buffer, the library does not copy streams into arrays of numbers.
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    try {
      const { FullPaths: paths, FileIndex: entries }: Compound = runLibrary(() =>
        CFB.parse(buffer)
      );
      const named = entries.map((entry, n) => [paths[n]!.slice(paths[0]!.length), entry] as const);
      return new Ole(new Map(named.filter(([path, { content }]) => content && path !== "")));
    } catch (error) {
      throw bytes.length % SECTOR === 0 ? error : truncated();
    }
  }

  /** The streams at the top. Those further down belong to embedded objects. */
  names(): string[] {
    return [...this.streams.keys()].filter((path) => !path.includes("/"));
  }

  /** A copy of the first stream at the top whose name fits. */
  stream(name: RegExp): Uint8Array | undefined {
    const found = this.names().find((candidate) => name.test(candidate));
    return found === undefined ? undefined : this.#content(found);
  }

  /** The storages whose paths fit, each as a compound file of its own. */
  storages(path: RegExp): Ole[] {
    const inside = Map.groupBy(this.streams, ([name]) => path.exec(name)?.[0] ?? "");
    inside.delete("");
    return Array.from(inside, ([prefix, streams]) => {
      return new Ole(new Map(streams.map(([name, entry]) => [name.slice(prefix.length), entry])));
    });
  }

  /** As a file, with other content for the `replaced` streams. */
  toBytes(replaced: Record<string, Uint8Array> = {}): Uint8Array {
    const file = CFB.utils.cfb_new();
    for (const path of this.streams.keys()) {
      CFB.utils.cfb_add(file, path, Buffer.from(replaced[path] ?? this.#content(path)));
    }
    const bytes = Buffer.from(runLibrary(() => CFB.write(file, { type: "buffer" })));
    // The library pads the allocation table with "end of chain", where the format has "free".
    const table = SECTOR * (1 + bytes.readUInt32LE(0x4c));
    const usedEntries = bytes.length / SECTOR - 1;
    return bytes.fill(0xff, table + usedEntries * 4, table + SECTOR * bytes.readUInt32LE(0x2c));
  }

  #content(path: string): Uint8Array {
    const { content, size } = this.streams.get(path)!;
    if (content!.length < size) throw truncated();
    return new Uint8Array(content!);
  }
}

export async function openOle(input: Input): Promise<Ole> {
  return Ole.parse(await input.bytes());
}
