import { Buffer } from "node:buffer";
import { formatSize } from "../base/words.ts";
import { memorySource, readBlocks, type Source } from "../fs/source.ts";
import { Keyring } from "../jobs/keyring.ts";
import { MAX_DOCUMENT_BYTES, MAX_UNPACKED_BYTES } from "../parsing/limits.ts";
import { corrupt, tooLarge } from "../parsing/problem.ts";
import { HEAD_BYTES } from "../text/binary.ts";

export type Opened = Uint8Array | Source | AsyncIterable<Uint8Array>;

/**
 * A file to be read, on disk or inside another. One that arrives as a stream is held in memory
 * only if a format needs to move about in it.
 */
export class Input {
  /** The code page that the user gave for the names inside it. */
  nameEncoding?: string;
  /** The passwords that may open it, or a file inside it. */
  keyring: Keyring = new Keyring();
  #source?: Source;
  /** What has been taken from the stream so far, and the rest of it. */
  #taken: Uint8Array[] = [];
  #rest?: AsyncIterator<Uint8Array>;
  #remembered = new Map<unknown, unknown>();

  private constructor(readonly name: string, readonly head: Uint8Array, public size?: number) {}

  static of(source: Source, name: string = source.name): Input {
    const input = new Input(name, source.read(0, HEAD_BYTES), source.size);
    input.#source = source;
    return input;
  }

  /** `size` is what the container says, if it does. */
  static async from(name: string, opened: Opened, size?: number): Promise<Input> {
    if (opened instanceof Uint8Array) return Input.of(memorySource(name, opened));
    if (!(Symbol.asyncIterator in opened)) return Input.of(opened, name);
    const rest = opened[Symbol.asyncIterator]();
    const taken: Uint8Array[] = [];
    for (let length = 0; length < HEAD_BYTES;) {
      const { done, value } = await rest.next();
      if (done) return Input.of(memorySource(name, Buffer.concat(taken)));
      taken.push(value);
      length += value.length;
    }
    const input = new Input(name, Buffer.concat(taken, HEAD_BYTES), size);
    input.#taken = taken;
    input.#rest = rest;
    return input;
  }

  /** Gives it what the user said of the file that it came out of. */
  inside(outer: Input): this {
    this.nameEncoding = outer.nameEncoding;
    this.keyring = outer.keyring;
    return this;
  }

  /** The file at any position, if that costs nothing. */
  get readySource(): Source | undefined {
    return this.#source;
  }

  /** The file from start to end. A stream can be gone through only once. */
  async *blocks(): AsyncGenerator<Uint8Array> {
    if (this.#source) return yield* readBlocks(this.#source);
    yield* this.#taken.splice(0);
    while (true) {
      const { done, value } = await this.#rest!.next();
      if (done) return;
      yield value;
    }
  }

  /** The file at any position. */
  async source(): Promise<Source> {
    this.#source ??= memorySource(this.name, await this.#gather());
    this.size = this.#source.size;
    return this.#source;
  }

  /** All of the file in memory. */
  async bytes(): Promise<Uint8Array> {
    const source = await this.source();
    if (source.size > MAX_DOCUMENT_BYTES) throw tooLarge(formatSize(MAX_DOCUMENT_BYTES));
    return source.read(0, source.size);
  }

  /** `open(this)`, worked out once however many steps of reading need it. */
  once<T>(open: (input: Input) => T): T {
    if (!this.#remembered.has(open)) this.#remembered.set(open, open(this));
    return this.#remembered.get(open) as T;
  }

  /** Lets go of a stream that was not read to its end. */
  async close(): Promise<void> {
    await this.#rest?.return?.();
  }

  async #gather(): Promise<Uint8Array> {
    const refusal = (): Error => tooLarge(`${formatSize(MAX_UNPACKED_BYTES)} inside another file`);
    if ((this.size ?? 0) > MAX_UNPACKED_BYTES) throw refusal();
    // The system gives memory only to the pages that are written.
    const whole = new Uint8Array(this.size ?? MAX_UNPACKED_BYTES);
    let length = 0;
    for await (const block of this.blocks()) {
      if (length + block.length > whole.length) throw this.size ? corrupt() : refusal();
      whole.set(block, length);
      length += block.length;
    }
    return length === whole.length ? whole : whole.slice(0, length);
  }
}
