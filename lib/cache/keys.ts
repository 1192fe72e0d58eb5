/**
 * An entry's key begins with its owner, such as the hash of the file that it was made from, so that
 * all of an owner's entries can be deleted together. A bare hash has no owner, and goes with any.
 */
import { hash } from "node:crypto";
import type { ByteCache } from "../base/cache.ts";

const OWNER_LENGTH = 64;
const OWN_LENGTH = 32;

/** The key of one of an owner's entries. `subject` has all else that the entry depends on. */
export function entryKey(owner: string, ...subject: unknown[]): string {
  return `${owner}-${hash("sha256", JSON.stringify(subject)).slice(0, OWN_LENGTH)}`;
}

/** An owner that is no file's content. */
export function namedOwner(name: string): string {
  return hash("sha256", `owner ${name}`);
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
  return {
    get: (key) => cache.get(entryKey(owner, key)),
    put: (key, value) => cache.put(entryKey(owner, key), value),
  };
}
