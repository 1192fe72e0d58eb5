/** Where what can be worked out again is kept. Keys are 64 hex digits. Neither method fails. */
export interface ByteCache {
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, value: Uint8Array): Promise<void>;
}
