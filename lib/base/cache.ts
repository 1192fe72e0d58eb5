/**
 * Where what can be worked out again is kept. A key is 64 hex digits, or one that `cache/keys.ts`
 * makes. Neither method fails.
 */
export interface ByteCache {
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, value: Uint8Array): Promise<void>;
}
