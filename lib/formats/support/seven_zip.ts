/**
 * 7-Zip's own program, in WebAssembly. It sees one file, and what it prints becomes a stream: it is
 * suspended at each write until the block is wanted, so nothing is unpacked ahead or to disk.
 */
import createModule from "7z-wasm";
import binary from "7z-wasm/7zz.wasm" with { type: "bytes" };
import { Buffer } from "node:buffer";
import { formatSize } from "../../base/words.ts";
import type { Interruptible, Source } from "../../fs/source.ts";
import { MAX_PARSER_BYTES } from "../../parsing/limits.ts";
import {
  corrupt,
  DocumentProblem,
  inParts,
  libraryProblem,
  LOCKED,
  tooLarge,
  truncated,
} from "../../parsing/problem.ts";

const ARCHIVE = "/archive";
const NAMES = "/names";
const STDOUT = 1;

/** The engine's promise integration, which TypeScript does not describe yet. */
const Stacks = WebAssembly as unknown as {
  Suspending: new (call: (...values: number[]) => Promise<number>) => WebAssembly.ImportValue;
  promising(call: unknown): (...values: number[]) => Promise<number>;
};

/** The little of Emscripten's module that is used here. */
interface Program {
  callMain(args: string[]): void;
  FS: {
    writeFile(path: string, text: string): void;
    lookupPath(path: string): { node: { usedBytes: number; stream_ops: object } };
  };
}

/** The archive wants a password, or another one. */
export class Refused extends DocumentProblem {
  constructor() {
    super(LOCKED);
  }
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** What a command prints for an archive. With `names`, it is about those members alone. */
export async function* sevenZip(
  source: Source,
  command: string[],
  work: Interruptible,
  names?: string[],
): AsyncGenerator<Uint8Array> {
  const run = new Run();
  const program = await run.load();
  mount(program, source);
  program.FS.writeFile(NAMES, names?.join("\n") ?? "");
  const options = ["-bd", "-y", "-spd", "-sccUTF-8", "-scsUTF-8"];
  program.callMain([...command, ...options, ARCHIVE, ...names ? [`@${NAMES}`] : []]);
  for (let block = await run.first(); block; block = await run.next()) {
    yield block;
    await work.checkpoint();
  }
}

function mount({ FS }: Program, source: Source): void {
  FS.writeFile(ARCHIVE, "");
  const { node } = FS.lookupPath(ARCHIVE);
  const read = (
    _: unknown,
    heap: Int8Array,
    at: number,
    length: number,
    position: number,
  ): number => {
    const bytes = source.read(position, length);
    heap.set(bytes, at);
    return bytes.length;
  };
  node.usedBytes = source.size;
  node.stream_ops = { ...node.stream_ops, read };
}

/** One run of the program, which can be used only once. */
class Run {
  #memory!: WebAssembly.Memory;
  #complaints = "";
  #ranOut = false;
  /** Settled by the next write, or by the program's end. */
  #output = Promise.withResolvers<Uint8Array | undefined>();
  #resume?: () => void;

  async load(): Promise<Program> {
    compiled ??= WebAssembly.compile(binary);
    const module = await compiled;
    const instantiateWasm = (imports: WebAssembly.Imports, done: (made: object) => void): void =>
      done({ exports: this.#instantiate(module, imports) });
    return await (createModule as unknown as (options: object) => Promise<Program>)({
      instantiateWasm,
      // Its default is the real one, which belongs to the protocol.
      stdin: () => null,
    });
  }

  /** The first block of output, or nothing if there is none. */
  first(): Promise<Uint8Array | undefined> {
    return this.#output.promise;
  }

  /** Lets the program go on to its next block, or to its end. */
  next(): Promise<Uint8Array | undefined> {
    this.#output = Promise.withResolvers();
    this.#resume!();
    return this.#output.promise;
  }

  #instantiate(module: WebAssembly.Module, imports: WebAssembly.Imports): WebAssembly.Exports {
    const { env, wasi_snapshot_preview1: system } = imports;
    const grow = env!.emscripten_resize_heap as (bytes: number) => boolean;
    env!.emscripten_resize_heap = (bytes: number) => {
      this.#ranOut ||= bytes >>> 0 > MAX_PARSER_BYTES;
      return !this.#ranOut && grow(bytes);
    };
    system!.fd_write = new Stacks.Suspending((...values) => this.#write(...values));
    const { exports } = new WebAssembly.Instance(module, imports);
    this.#memory = exports.memory as WebAssembly.Memory;
    const main = Stacks.promising(exports.__main_argc_argv);
    const start = (count: number, args: number): number => {
      main(count, args).then((status) => this.#end(status), (error) => this.#end(error));
      return 0;
    };
    return { ...exports, __main_argc_argv: start };
  }

  async #write(...[descriptor, vectors = 0, count = 0, written = 0]: number[]): Promise<number> {
    const { buffer } = this.#memory;
    const runs = new Uint32Array(buffer, vectors, count * 2);
    const block = Buffer.concat(
      Array.from({ length: count }, (_, n) => new Uint8Array(buffer, runs[n * 2], runs[n * 2 + 1])),
    );
    new Uint32Array(buffer, written, 1)[0] = block.length;
    if (descriptor !== STDOUT) {
      this.#complaints = (this.#complaints + block.toString()).slice(-10_000);
      return 0;
    }
    await new Promise<void>((resume) => {
      this.#resume = resume;
      this.#output.resolve(block);
    });
    return 0;
  }

  /** `outcome` is an exit status, the address of a C++ exception, or an error of ours. */
  #end(outcome: unknown): void {
    const isWarning = outcome === 1 || /data after the end/i.test(this.#complaints);
    if (outcome === 0 || isWarning) return this.#output.resolve(undefined);
    this.#output.reject(this.#problem(outcome));
  }

  #problem(outcome: unknown): unknown {
    if (this.#ranOut) return tooLarge(`${formatSize(MAX_PARSER_BYTES)} of memory`, true);
    if (/password/i.test(this.#complaints)) return new Refused();
    if (/missing volume/i.test(this.#complaints)) return inParts();
    if (/unexpected end/i.test(this.#complaints)) return truncated();
    return typeof outcome === "number" ? corrupt() : libraryProblem(outcome);
  }
}
