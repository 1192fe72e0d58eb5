import { CFB } from "@e965/xlsx";
import { Buffer } from "node:buffer";
import { runParser } from "../limits.ts";
import { DocumentProblem, truncated } from "../problem.ts";

interface Compound {
  FullPaths: string[];
  FileIndex: { content?: ArrayLike<number>; size: number }[];
}

/** The compound file in which Office kept documents until 2007, and still keeps locked ones. */
export class Ole {
  #compound: Compound;

  constructor(readonly bytes: Uint8Array) {
    // Given a Buffer, the library does not copy streams into arrays of numbers.
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    try {
      this.#compound = runParser(() => CFB.parse(buffer));
    } catch (error) {
      throw error instanceof DocumentProblem || bytes.length % 512 === 0 ? error : truncated();
    }
  }

  /** A stream at the top of the file. Those further down belong to embedded objects. */
  stream(name: string): Uint8Array | undefined {
    const { FullPaths: paths, FileIndex: streams } = this.#compound;
    const stream = streams[paths.indexOf(`${paths[0]}${name}`)];
    if (!stream?.content) return undefined;
    if (stream.content.length < stream.size) throw truncated();
    return new Uint8Array(stream.content);
  }
}
