import { corrupt } from "../../parsing/problem.ts";

/** Little-endian numbers in a binary document. One that lies past the end means damage. */
export class Bytes {
  #view: DataView;

  constructor(readonly all: Uint8Array) {
    this.#view = new DataView(all.buffer, all.byteOffset, all.length);
  }

  get length(): number {
    return this.all.length;
  }

  byte(at: number): number {
    return this.#view.getUint8(this.#checked(at, 1));
  }

  short(at: number): number {
    return this.#view.getUint16(this.#checked(at, 2), true);
  }

  long(at: number): number {
    return this.#view.getUint32(this.#checked(at, 4), true);
  }

  /** Up to `length` bytes: fewer if the end comes first. */
  run(at: number, length: number): Uint8Array {
    return this.all.subarray(at, at + length);
  }

  #checked(at: number, length: number): number {
    if (!(at >= 0 && at + length <= this.all.length)) throw corrupt();
    return at;
  }
}
