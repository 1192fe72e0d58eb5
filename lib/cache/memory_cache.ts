import type { ByteCache } from "../base/cache.ts";
import { goesWith } from "./keys.ts";

/** A cache that forgets what was used longest ago once it holds more than `maxBytes`. */
export class MemoryCache implements ByteCache {
  #entries = new Map<string, Uint8Array>();
  #bytes = 0;

  constructor(private maxBytes: number) {}

  get(key: string): Promise<Uint8Array | undefined> {
    const value = this.#entries.get(key);
    if (value) this.put(key, value);
    return Promise.resolve(value);
  }

  put(key: string, value: Uint8Array): Promise<void> {
    this.forget(key);
    this.#entries.set(key, value);
    this.#bytes += value.length;
    for (const oldest of this.#entries.keys()) {
      if (this.#bytes <= this.maxBytes) break;
      this.forget(oldest);
    }
    return Promise.resolve();
  }

  keys(): Promise<string[]> {
    return Promise.resolve([...this.#entries.keys()]);
  }

  /** Deletes the entries of some owners, and those that have none. */
  async purge(owners: Set<string>): Promise<void> {
    for (const key of await this.keys()) {
      if (goesWith(key, owners)) this.forget(key);
    }
  }

  forget(key: string): void {
    this.#bytes -= this.#entries.get(key)?.length ?? 0;
    this.#entries.delete(key);
  }
}
