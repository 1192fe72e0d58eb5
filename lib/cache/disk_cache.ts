import type { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { join } from "node:path";
import type { ByteCache } from "../base/cache.ts";
import { goesWith, isMemoryOnly } from "./keys.ts";
import type { MemoryCache } from "./memory_cache.ts";

const CHECKSUM_BYTES = 32;
const DISK_BLOCK = 4096;
const OWN_FILE = /^[0-9a-f]{64}(-[0-9a-f]+)?(\.[0-9a-f-]+)?$/;

/**
 * A cache of one private file an entry: a SHA-256 checksum, then the value. An entry appears by rename
 * and is checked when read, so servers can share the folder and damage is only a miss.
 */
export class DiskCache implements ByteCache {
  /** What may be added before the folder has to be measured again. */
  #room = 0;

  /** `spare` takes what the disk refuses or must not have, so a value there is newer than the disk's. */
  constructor(private folder: string, private maxBytes: number, private spare: MemoryCache) {}

  async get(key: string): Promise<Uint8Array | undefined> {
    const inMemory = await this.spare.get(key);
    return inMemory || isMemoryOnly(key) ? inMemory : await this.#read(key);
  }

  async #read(key: string): Promise<Uint8Array | undefined> {
    const path = join(this.folder, key);
    const stored = await Deno.readFile(path).catch(() => undefined);
    if (!stored) return undefined;
    const value = stored.subarray(CHECKSUM_BYTES);
    if (!checksum(key, value).equals(stored.subarray(0, CHECKSUM_BYTES))) return undefined;
    Deno.utime(path, new Date(), new Date()).catch(() => {});
    return value;
  }

  async put(key: string, value: Uint8Array): Promise<void> {
    if (isMemoryOnly(key)) return await this.spare.put(key, value);
    const draft = join(this.folder, `${key}.${crypto.randomUUID()}`);
    try {
      await Deno.mkdir(this.folder, { recursive: true, mode: 0o700 });
      // In two writes, since to join them would copy a value that may be large.
      await Deno.writeFile(draft, checksum(key, value), { createNew: true, mode: 0o600 });
      await Deno.writeFile(draft, value, { append: true, create: false });
      await Deno.rename(draft, join(this.folder, key));
      this.spare.forget(key);
      this.#room -= Math.max(value.length, DISK_BLOCK);
      if (this.#room < 0) await this.#prune();
    } catch {
      await Deno.remove(draft).catch(() => {});
      await this.spare.put(key, value);
    }
  }

  /** Of what is on the disk, with any draft that a kill has left. */
  async keys(): Promise<string[]> {
    const files = await Array.fromAsync(Deno.readDir(this.folder)).catch(() => []);
    return files.map(({ name }) => name).filter((name) => OWN_FILE.test(name));
  }

  /** Deletes the entries of some owners, and those that have none. */
  async purge(owners: Set<string>): Promise<void> {
    await this.spare.purge(owners);
    for (const key of await this.keys()) {
      if (goesWith(key, owners)) await Deno.remove(join(this.folder, key)).catch(() => {});
    }
  }

  /** Removes the entries that were used longest ago, until a tenth of the space is free. */
  async #prune(): Promise<void> {
    this.#room = this.maxBytes / 10;
    const entries: { path: string; size: number; used: number }[] = [];
    for (const key of await this.keys()) {
      const path = join(this.folder, key);
      const info = await Deno.lstat(path).catch(() => undefined);
      if (info) entries.push({ path, size: info.size, used: Number(info.mtime) });
    }
    let kept = 0;
    for (const { path, size } of entries.sort((a, b) => b.used - a.used)) {
      kept += Math.max(size, DISK_BLOCK);
      if (kept > this.maxBytes * 0.9) await Deno.remove(path).catch(() => {});
    }
  }
}

function checksum(key: string, value: Uint8Array): Buffer {
  return createHash("sha256").update(key).update(value).digest();
}

/** Deletes every entry in a folder, and gives the bytes that they held. */
export function emptyCache(folder: string): number {
  let bytes = 0;
  for (const { name } of Deno.readDirSync(folder)) {
    if (!OWN_FILE.test(name)) continue;
    bytes += Deno.lstatSync(join(folder, name)).size;
    Deno.removeSync(join(folder, name));
  }
  return bytes;
}
