/** An instance of `kernel.wat`, and the memory that it works in. Addresses count bytes. */
import binary from "./kernel.wasm" with { type: "bytes" };

interface Exports {
  memory: WebAssembly.Memory;
  features(pixels: number, column: number, cells: number, filters: number, to: number): void;
  list(row: number, signals: number, least: number, to: number): void;
  sum(
    block: number,
    lists: number,
    listBytes: number,
    count: number,
    to: number,
    toBytes: number,
  ): void;
  step(gates: number, states: number, cells: number, to: number): void;
}

/** The weight or sum that stands for 1. */
export const UNIT = 512;
/** The system gives memory only to the pages that are written, and the views never go stale. */
const MEMORY_PAGES = 1024;

export class Kernel {
  readonly run: Exports;
  readonly floats: Float32Array;
  readonly signals: Int16Array;
  #used = 0;

  constructor() {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary));
    this.run = exports as unknown as Exports;
    this.run.memory.grow(MEMORY_PAGES);
    this.floats = new Float32Array(this.run.memory.buffer);
    this.signals = new Int16Array(this.run.memory.buffer);
  }

  /** The address of some zeroed memory. */
  allocate(bytes: number): number {
    const address = this.#used;
    this.#used += Math.ceil(bytes / 64) * 64;
    this.floats.fill(0, address / 4, this.#used / 4);
    return address;
  }

  /** Takes back afterwards whatever `work` allocates. */
  temporarily<T>(work: () => T): T {
    const used = this.#used;
    try {
      return work();
    } finally {
      this.#used = used;
    }
  }

  copySignals(from: number, to: number, count: number): void {
    this.signals.copyWithin(to / 2, from / 2, from / 2 + count);
  }
}
