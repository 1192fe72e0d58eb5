/** Writes all that a catalogue leads to, and so nothing of earlier revisions. */
import { Buffer } from "node:buffer";
import { release } from "../../base/memory.ts";
import type { Write } from "../write.ts";
import { Dictionary, Link, resolve, type Slot, type Value } from "./objects/values.ts";
import { ObjectWriter, type WriterOptions } from "./objects/writer.ts";

type Container = Dictionary | Value[];

export interface SaveOptions extends WriterOptions {
  info?: Dictionary;
  /** What is written in an object's place: itself, its twin, or nothing. */
  choose?(object: Dictionary): Dictionary | undefined;
  /** Changes a stream just as it is written, so that no two changed ones are in memory at once. */
  revise?(stream: Dictionary): Dictionary;
}

export class Saver {
  #writer: ObjectWriter;
  #slots = new Map<Container, Slot>();
  #waiting: Container[] = [];
  #root: Slot;
  #info?: Slot;

  constructor(catalog: Dictionary, write: Write, private options: SaveOptions = {}) {
    this.#writer = new ObjectWriter(write, options);
    this.#root = this.#admit(catalog);
    this.#info = options.info && this.#admit(options.info);
  }

  /** Writes for about this long, and says whether the file is whole. */
  writeSome(milliseconds = Infinity): boolean {
    const end = performance.now() + milliseconds;
    for (let next = this.#waiting.pop(); next; next = this.#waiting.pop()) {
      this.#writer.fill(this.#slots.get(next)!, this.#copyInside(next));
      if (performance.now() > end) return false;
    }
    this.#writer.end(this.#root, this.#info);
    return true;
  }

  #admit(object: Container): Slot {
    if (!this.#slots.has(object)) {
      this.#slots.set(object, this.#writer.reserve());
      this.#waiting.push(object);
    }
    return this.#slots.get(object)!;
  }

  #copy(given: Value): Value {
    const value = resolve(given);
    if (Array.isArray(value)) {
      return given instanceof Link ? this.#admit(value) : this.#copyInside(value);
    }
    if (!(value instanceof Dictionary)) return value;
    const chosen = this.options.choose ? this.options.choose(value) : value;
    if (!chosen) return null;
    return chosen.isShared || chosen.isStream ? this.#admit(chosen) : this.#copyInside(chosen);
  }

  #copyInside(object: Container): Value {
    if (Array.isArray(object)) return object.map((item) => this.#copy(item));
    const revised = object.isStream && this.options.revise?.(object) || object;
    const copy = revised.with({});
    for (const [key, value] of revised.entries) copy.set({ [key]: this.#copy(value) ?? undefined });
    return copy;
  }
}

/** A `Write` into memory, and what it has taken. */
export function gatherBytes(): { write: Write; join(): Uint8Array } {
  const blocks: Uint8Array[] = [];
  return {
    write: (bytes) => void blocks.push(new Uint8Array(bytes)),
    join() {
      const whole = Buffer.concat(blocks);
      blocks.splice(0).forEach(release);
      return whole;
    },
  };
}
