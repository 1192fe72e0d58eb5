/**
 * An entry's key begins with its owner, such as the hash of the file that it was made from, so that
 * all of an owner's entries can be deleted together. A bare hash has no owner, and goes with any.
 */
import { hash } from "node:crypto";
import type { ByteCache } from "../base/cache.ts";

const OWNER_LENGTH = 64;
const OWN_LENGTH = 32;
const MEMORY_ONLY = " in memory ";

/** The key of one of an owner's entries. `subject` has all else that the entry depends on. */
export function entryKey(owner: string, ...subject: unknown[]): string {
  return `${owner}-${hash("sha256", JSON.stringify(subject)).slice(0, OWN_LENGTH)}`;
}

/** An owner that is no file's content. */
export function namedOwner(name: string): string {
  return hash("sha256", `owner ${name}`);
}

/** The key of an entry that must never reach the disk. It has the owner of `key`. */
export function memoryOnlyKey(key: string, subject = ""): string {
  return `${key}${MEMORY_ONLY}${subject}`;
}

export function isMemoryOnly(key: string): boolean {
  return key.includes(MEMORY_ONLY);
}

export function findOwner(key: string): string | undefined {
  return key[OWNER_LENGTH] === "-" ? key.slice(0, OWNER_LENGTH) : undefined;
}

/** Whether an entry must go when these owners do. */
export function goesWith(key: string, owners: Set<string>): boolean {
  const owner = findOwner(key);
  return owner === undefined || owners.has(owner);
}

/** The part of a cache that belongs to one owner. */
export function ownedPart(cache: ByteCache, owner: string): ByteCache {
  const own = (key: string): string =>
    isMemoryOnly(key) ? memoryOnlyKey(entryKey(owner, key)) : entryKey(owner, key);
  return {
    get: (key) => cache.get(own(key)),
    put: (key, value) => cache.put(own(key), value),
  };
}
