/** The objects in an iWork part: Protocol Buffers messages, in blocks packed with Snappy. */
import { Buffer } from "node:buffer";
import snappy from "snappyjs";
import { MAX_EXPANSION_BYTES, runLibrary } from "../../parsing/limits.ts";
import { corrupt } from "../../parsing/problem.ts";
import { Bytes } from "../support/bytes.ts";

export interface IworkObject {
  id: number;
  type: number;
  message: Message;
}

/** A message's fields by number. Nothing here knows their meaning. */
export class Message {
  #fields?: Map<number, (number | Uint8Array)[]>;

  constructor(private bytes: Uint8Array) {}

  number(field: number): number {
    return Number(this.#values(field)[0] ?? 0);
  }

  messages(field: number): Message[] {
    return this.#runs(field).map((bytes) => new Message(bytes));
  }

  strings(field: number): string[] {
    return this.#runs(field).map((bytes) => new TextDecoder().decode(bytes));
  }

  /** The ids of the objects that a field points to. */
  references(field: number): number[] {
    return this.messages(field).map((reference) => reference.number(1));
  }

  #runs(field: number): Uint8Array[] {
    return this.#values(field).filter((value) => typeof value !== "number");
  }

  #values(field: number): (number | Uint8Array)[] {
    this.#fields ??= readFields(new Cursor(this.bytes));
    return this.#fields.get(field) ?? [];
  }
}

export function objectsIn(part: Uint8Array): IworkObject[] {
  const cursor = new Cursor(unpack(new Bytes(part)));
  const objects: IworkObject[] = [];
  while (!cursor.isAtEnd) {
    const header = new Message(cursor.take(cursor.varint()));
    for (const [index, about] of header.messages(2).entries()) {
      const message = new Message(cursor.take(about.number(3)));
      if (index === 0) objects.push({ id: header.number(1), type: about.number(1), message });
    }
  }
  return objects;
}

function unpack(part: Bytes): Uint8Array {
  const blocks: Uint8Array[] = [];
  let room = MAX_EXPANSION_BYTES;
  for (let at = 0; at < part.length;) {
    const length = part.long(at) >>> 8;
    const packed = new Uint8Array(part.run(at + 4, length));
    blocks.push(runLibrary(() => snappy.uncompress(packed, room)));
    room -= blocks.at(-1)!.length;
    at += 4 + length;
  }
  return Buffer.concat(blocks);
}

function readFields(cursor: Cursor): Map<number, (number | Uint8Array)[]> {
  const fields = new Map<number, (number | Uint8Array)[]>();
  while (!cursor.isAtEnd) {
    const tag = cursor.varint();
    const wireType = tag & 7;
    const length = wireType === 2 ? cursor.varint() : { 1: 8, 5: 4 }[wireType];
    const value = length === undefined ? cursor.varint() : cursor.take(length);
    if (!fields.has(tag >>> 3)) fields.set(tag >>> 3, []);
    fields.get(tag >>> 3)!.push(value);
  }
  return fields;
}

class Cursor {
  #at = 0;

  constructor(private bytes: Uint8Array) {}

  get isAtEnd(): boolean {
    return this.#at >= this.bytes.length;
  }

  take(length: number): Uint8Array {
    if (!(this.#at + length <= this.bytes.length)) throw corrupt();
    this.#at += length;
    return this.bytes.subarray(this.#at - length, this.#at);
  }

  varint(): number {
    let value = 0;
    for (let weight = 1;; weight *= 128) {
      const byte = this.take(1)[0]!;
      value += (byte & 0x7f) * weight;
      if (byte < 0x80) return value;
    }
  }
}
