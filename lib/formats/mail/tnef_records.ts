/** The records of Microsoft's [MS-OXTNEF], for which there is no library that is kept up. */
import { corrupt } from "../../parsing/problem.ts";
import { Bytes } from "../support/bytes.ts";

const HEADER_BYTES = 6;
/** A level, an id and a length. */
const ATTRIBUTE_HEAD_BYTES = 9;
const CHECKSUM_BYTES = 2;
const GUID_BYTES = 16;
const FIRST_NAMED_ID = 0x8000;
const MULTIPLE = 0x1000;
export const TYPE = { object: 0x0d, text: 0x1e, unicode: 0x1f, binary: 0x102 };
/** By type, the sizes that are not 4. */
const FIXED_BYTES: Record<number, number> = {
  0x05: 8,
  0x06: 8,
  0x07: 8,
  0x14: 8,
  0x40: 8,
  0x48: 16,
};

export interface Attribute {
  id: number;
  /** Absent for the one in which the file breaks off. */
  data?: Uint8Array;
}

export interface Property {
  type: number;
  data: Uint8Array;
}

export function* readAttributes(file: Uint8Array): Generator<Attribute> {
  const bytes = new Bytes(file);
  // Some servers add a line end.
  for (let at = HEADER_BYTES; at + ATTRIBUTE_HEAD_BYTES <= file.length;) {
    const start = at + ATTRIBUTE_HEAD_BYTES;
    const end = start + bytes.long(at + 5);
    yield {
      id: bytes.short(at + 1),
      data: end <= file.length ? file.subarray(start, end) : undefined,
    };
    at = end + CHECKSUM_BYTES;
  }
}

/** By id, the first value of each property that is text or bytes. */
export function readProperties(list: Uint8Array): Map<number, Property> {
  const bytes = new Bytes(list);
  const properties = new Map<number, Property>();
  let at = 0;
  const nextLong = (): number => bytes.long((at += 4) - 4);
  const nextRun = (length: number): Uint8Array => {
    const run = bytes.run(at, length);
    if (run.length < length) throw corrupt();
    at += length + (-length & 3);
    return run;
  };
  for (let left = nextLong(); left > 0; left--) {
    const tag = nextLong();
    const [id, type] = [tag >>> 16, tag & 0xffff & ~MULTIPLE];
    if (id >= FIRST_NAMED_ID) {
      at += GUID_BYTES;
      const isSpelled = nextLong() === 1;
      nextRun(isSpelled ? nextLong() : 4);
    }
    const hasLength = Object.values(TYPE).includes(type);
    for (let values = hasLength || tag & MULTIPLE ? nextLong() : 1; values > 0; values--) {
      const data = nextRun(hasLength ? nextLong() : FIXED_BYTES[type] ?? 4);
      if (!hasLength || properties.has(id)) continue;
      properties.set(id, { type, data: type === TYPE.object ? data.subarray(GUID_BYTES) : data });
    }
  }
  return properties;
}
