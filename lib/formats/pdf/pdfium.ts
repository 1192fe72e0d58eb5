/** PDFium's C interface. The package's own classes have no form values and no limit on memory. */
import { PDFiumModule } from "@hyzyla/pdfium";
import binary from "@hyzyla/pdfium/pdfium.wasm" with { type: "bytes" };
import { formatSize } from "../../base/words.ts";
import { MAX_PAGE_MS, MAX_PARSER_BYTES, runParser } from "../limits.ts";
import { ReaderFailure, tooLarge } from "../problem.ts";

/** Memory never shrinks, so an instance that has grown past this is not used again. */
const REUSE_BYTES = 200_000_000;

type Exports = Record<`_FPDF${string}` | `_FORM_${string}`, (...values: number[]) => number> & {
  wasmExports: { malloc(size: number): number; free(pointer: number): void };
  HEAPU8: Uint8Array;
  addFunction(callback: (...values: number[]) => number, signature: string): number;
  removeFunction(pointer: number): void;
};

let compiled: Promise<WebAssembly.Module> | undefined;
let shared: Pdfium | undefined;

/** One instance of the library. */
export class Pdfium {
  #exports!: Exports;
  #maxBytes = MAX_PARSER_BYTES;
  #ranOut = false;
  #view?: DataView;
  #functions = new Map<string, (...values: number[]) => number>();

  /** The thread's instance, allowed enough memory for a file of this size. */
  static async for(fileBytes: number): Promise<Pdfium> {
    if (!shared || shared.heap.length > REUSE_BYTES) shared = await new Pdfium().#start();
    shared.#maxBytes = Math.max(shared.#maxBytes, fileBytes + MAX_PARSER_BYTES);
    return shared;
  }

  async #start(): Promise<this> {
    const module = await (compiled ??= WebAssembly.compile(binary));
    const options = {
      // Stdout belongs to the protocol.
      print() {},
      printErr() {},
      instantiateWasm: (
        imports: WebAssembly.Imports,
        done: (made: WebAssembly.Instance) => void,
      ) => {
        const grow = imports.env!.emscripten_resize_heap as (bytes: number) => boolean;
        imports.env!.emscripten_resize_heap = (bytes: number) => {
          this.#ranOut ||= bytes >>> 0 > this.#maxBytes;
          return !this.#ranOut && grow(bytes);
        };
        done(new WebAssembly.Instance(module, imports));
      },
    };
    this.#exports = await PDFiumModule(options) as unknown as Exports;
    this.call("_InitLibrary");
    return this;
  }

  get heap(): Uint8Array {
    return this.#exports.HEAPU8;
  }

  get view(): DataView {
    if (this.#view?.buffer !== this.heap.buffer) this.#view = new DataView(this.heap.buffer);
    return this.#view;
  }

  /** The function whose name is `FPDF` and then `name`, for calling many times over. */
  exported(name: string): (...values: number[]) => number {
    let found = this.#functions.get(name);
    if (!found) {
      found = this.#exports[`_FPDF${name}`]!;
      this.#functions.set(name, found);
    }
    return found;
  }

  /** Calls the function whose name is `FPDF` and then `name`. */
  call(name: string, ...values: number[]): number {
    return this.exported(name)(...values);
  }

  /** Calls the function whose name is `FORM_` and then `name`. */
  callForm(name: string, ...values: number[]): number {
    return this.#exports[`_FORM_${name}`]!(...values);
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
    const pointer = this.#exports.wasmExports.malloc(size);
    if (pointer === 0) throw new RangeError("Out of memory");
    return pointer;
  }

  free(pointer: number): void {
    this.#exports.wasmExports.free(pointer);
  }

  /** A pointer through which the library can call a function of integers. */
  addCallback(callback: (...values: number[]) => number): number {
    return this.#exports.addFunction(callback, "i".repeat(callback.length + 1));
  }

  removeCallback(pointer: number): void {
    this.#exports.removeFunction(pointer);
  }

  /** Lends `use` a block of the library's memory. */
  withBlock<T>(size: number, use: (pointer: number) => T): T {
    const pointer = this.allocate(size);
    const result = use(pointer);
    this.free(pointer);
    return result;
  }

  /** A string from a function that gives its length in bytes, and fills a buffer if given one. */
  string(get: (buffer: number, size: number) => number): string {
    const size = get(0, 0);
    if (size <= 2) return "";
    return this.withBlock(size, (buffer) => {
      const end = buffer + get(buffer, size) - 2;
      return new TextDecoder("utf-16le").decode(this.heap.subarray(buffer, Math.max(buffer, end)));
    });
  }
}
