import type { ByteCache } from "../base/cache.ts";
import { memoryOnlyKey } from "../cache/keys.ts";

/** The session's passwords, and whether a piece of work has seen what one of them protects. */
export class Keyring {
  #isUsed = false;

  /** The newest password is first. */
  constructor(readonly passwords: readonly string[] = [], private onUse?: () => void) {}

  /** From here on, what the work finds may come from a locked file. */
  get isUsed(): boolean {
    return this.#isUsed;
  }

  markUsed(): void {
    this.#isUsed = true;
    this.onUse?.();
  }

  /**
   * A cache that keeps entries off the disk once the keyring is used. To read such an entry is a use
   * too. Only work with the same `subject` finds them.
   */
  guard(cache: ByteCache, subject = ""): ByteCache {
    if (this.passwords.length === 0) return cache;
    return {
      get: async (key) => {
        const secret = await cache.get(memoryOnlyKey(key, subject));
        if (secret) this.markUsed();
        return secret ?? await cache.get(key);
      },
      put: (key, value) => cache.put(this.#isUsed ? memoryOnlyKey(key, subject) : key, value),
    };
  }
}
