/** PDFium's C interface, within limits on time and memory. Only this folder calls it. */
import { type Functions, init } from "@embedpdf/pdfium";
import binary from "@embedpdf/pdfium/pdfium.wasm" with { type: "bytes" };
import { formatSize } from "../base/words.ts";
import { MAX_PAGE_MS, MAX_PARSER_BYTES, runParser } from "../parsing/limits.ts";
import { ReaderFailure, tooLarge } from "../parsing/problem.ts";

/** Memory never shrinks, so an instance that has grown past this is not used again. */
const REUSE_BYTES = 200_000_000;

type Numbers<List> = { -readonly [Index in keyof List]: number };

/** The module's own exports. The package's wrappers check and convert every argument of every call. */
type Api =
  & { [Name in keyof Functions]: (...values: Numbers<Functions[Name][0]>) => number }
  & { malloc(size: number): number; free(pointer: number): void };

interface Runtime {
  HEAPU8: Uint8Array;
  addFunction(callback: (...values: number[]) => number, signature: string): number;
  removeFunction(pointer: number): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;
let shared: Pdfium | undefined;

/** One instance of the library. */
export class Pdfium {
  api!: Api;
  /** 64 bytes for what a function gives back through pointers. Read them before the next call. */
  scratch = 0;
  #runtime!: Runtime;
  #maxBytes = MAX_PARSER_BYTES;
  #ranOut = false;
  #view?: DataView;

  /** The thread's instance, allowed enough memory for a file of this size. */
  static async for(fileBytes: number): Promise<Pdfium> {
    if (!shared || shared.heap.length > REUSE_BYTES) shared = await new Pdfium().#start();
    shared.#maxBytes = Math.max(shared.#maxBytes, fileBytes + MAX_PARSER_BYTES);
    return shared;
  }

  async #start(): Promise<this> {
    const module = await (compiled ??= WebAssembly.compile(binary));
    const { promise: failure, reject } = Promise.withResolvers<never>();
    const options = {
      // Stdout belongs to the protocol.
      print() {},
      printErr() {},
      instantiateWasm: (
        imports: WebAssembly.Imports,
        done: (made: WebAssembly.Instance) => void,
      ) => {
        this.#instantiate(module, imports).then(done, reject);
        return {};
      },
    };
    const { pdfium } = await Promise.race([init(options), failure]);
    this.#runtime = pdfium as unknown as Runtime;
    this.api.FPDF_InitLibrary();
    this.scratch = this.allocate(64);
    return this;
  }

  async #instantiate(
    module: WebAssembly.Module,
    imports: WebAssembly.Imports,
  ): Promise<WebAssembly.Instance> {
    const grow = imports.env!.emscripten_resize_heap as (bytes: number) => boolean;
    imports.env!.emscripten_resize_heap = (bytes: number) => {
      this.#ranOut ||= bytes >>> 0 > this.#maxBytes;
      return !this.#ranOut && grow(bytes);
    };
    const instance = await WebAssembly.instantiate(module, imports);
    this.api = instance.exports as unknown as Api;
    return instance;
  }

  get heap(): Uint8Array {
    return this.#runtime.HEAPU8;
  }

  get view(): DataView {
    if (this.#view?.buffer !== this.heap.buffer) this.#view = new DataView(this.heap.buffer);
    return this.#view;
  }

  /** The float at this place in `scratch`. */
  float(place: number): number {
    return this.view.getFloat32(this.scratch + place * 4, true);
  }

  /** The unsigned integer at this place in `scratch`. */
  integer(place: number): number {
    return this.view.getUint32(this.scratch + place * 4, true);
  }

  /** Runs a step of work under the limits. After a failure the instance is not used again. */
  step<T>(work: () => T, milliseconds = MAX_PAGE_MS): T {
    try {
      const result = runParser(work, milliseconds);
      if (this.#ranOut) throw new RangeError("Out of memory");
      return result;
    } catch (error) {
      if (shared === this) shared = undefined;
      if (this.#ranOut) throw tooLarge(`${formatSize(MAX_PARSER_BYTES)} of memory`, true);
      throw error instanceof WebAssembly.RuntimeError ? new ReaderFailure() : error;
    }
  }

  /** Whether the instance is still sound, and so worth tidying up. */
  get isInUse(): boolean {
    return shared === this;
  }

  allocate(size: number): number {
    const pointer = this.api.malloc(size);
    if (pointer === 0) throw new RangeError("Out of memory");
    return pointer;
  }

  /** A structure of integers and pointers, which the caller frees. */
  allocateStruct(...fields: number[]): number {
    const pointer = this.allocate(fields.length * 4);
    new Uint32Array(this.heap.buffer, pointer, fields.length).set(fields);
    return pointer;
  }

  /** A pointer through which the library can call a function of integers. */
  addCallback(callback: (...values: number[]) => number): number {
    return this.#runtime.addFunction(callback, "i".repeat(callback.length + 1));
  }

  removeCallback(pointer: number): void {
    this.#runtime.removeFunction(pointer);
  }

  /** Lends `use` a block of the library's memory. */
  withBlock<T>(size: number, use: (pointer: number) => T): T {
    const pointer = this.allocate(size);
    const result = use(pointer);
    this.api.free(pointer);
    return result;
  }

  /** Lends `use` a C string. */
  withText<T>(text: string, use: (pointer: number) => T): T {
    const bytes = new TextEncoder().encode(`${text}\0`);
    return this.withBlock(bytes.length, (pointer) => {
      this.heap.set(bytes, pointer);
      return use(pointer);
    });
  }

  /** A string from a function that gives its length in bytes, and fills a buffer if given one. */
  string(
    get: (buffer: number, size: number) => number,
    encoding: "utf-16le" | "utf-8" = "utf-16le",
  ): string {
    const terminator = encoding === "utf-8" ? 1 : 2;
    const size = get(0, 0);
    if (size <= terminator) return "";
    return this.withBlock(size, (buffer) => {
      const end = buffer + get(buffer, size) - terminator;
      return new TextDecoder(encoding).decode(this.heap.subarray(buffer, Math.max(buffer, end)));
    });
  }
}
