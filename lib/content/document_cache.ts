/** Documents by their whole content, so that each is parsed once and no record can be stale. */
import { createHash } from "node:crypto";
import type { ByteCache } from "../base/cache.ts";
import { formatSize } from "../base/words.ts";
import { entryKey, findOwner, namedOwner } from "../cache/keys.ts";
import type { Input } from "../formats/input.ts";
import { type Interruptible, readBlocks, type Source } from "../fs/source.ts";
import { MAX_DOCUMENT_BYTES } from "../parsing/limits.ts";
import { tooLarge } from "../parsing/problem.ts";
import { type CacheRecord, decodeRecord, encodeRecord } from "./cache_record.ts";
import { READING_VERSIONS } from "./versions.ts";

/** Up to this size, hashing a file is as quick as asking the cache for its hash. */
const ALWAYS_HASH_BYTES = 100_000;
const HASHES = namedOwner("hashes");

export class DocumentCache {
  constructor(private cache: ByteCache, private work: Interruptible) {}

  /** The key of a file's record. Its owner is the hash of the content. */
  async keyOf(input: Input): Promise<string> {
    // A few formats are told by the extension as well as by the bytes.
    const extension = /\.\w+$/.exec(input.name)?.[0];
    return entryKey(await this.hash(input), READING_VERSIONS, extension);
  }

  /** The hash of a file's content. For a large file it is itself cached, to spare reading it again. */
  async hash(input: Input): Promise<string> {
    const source = await input.source();
    if (source.size > MAX_DOCUMENT_BYTES) throw tooLarge(formatSize(MAX_DOCUMENT_BYTES));
    const alias = aliasFor(source);
    const known = alias && await this.#recallHash(alias);
    if (known) return known;

    const hasher = createHash("sha256");
    for (const block of readBlocks(source)) {
      hasher.update(block);
      await this.work.checkpoint();
    }
    const hash = hasher.digest("hex");
    if (alias) await this.cache.put(alias, new TextEncoder().encode(hash));
    return hash;
  }

  /** Like {@link hash}, but nothing for a large file whose hash is not known and could be kept. */
  async hashIfQuick(input: Input): Promise<string | undefined> {
    const source = await input.source();
    const alias = source.size <= MAX_DOCUMENT_BYTES && aliasFor(source);
    return await (alias ? this.#recallHash(alias) : this.hash(input));
  }

  /** The record under a key, unless its problem may have passed, as it may with one more password. */
  async get(key: string, passwords = 0): Promise<CacheRecord | undefined> {
    const stored = await this.cache.get(key);
    const record = stored && decodeRecord(stored);
    const { until = Infinity, tried = passwords } = record?.problem ?? {};
    return Date.now() < until && tried === passwords ? record : undefined;
  }

  /** Stores nothing if the file has changed, since `key` stands for what it held before. */
  async put(input: Input, key: string, record: CacheRecord): Promise<void> {
    if (!await hasChanged(input)) await this.cache.put(key, encodeRecord(record));
  }

  async #recallHash(alias: string): Promise<string | undefined> {
    const known = await this.cache.get(alias);
    return known && new TextDecoder().decode(known);
  }
}

/** The hash of the content that a record's key stands for. */
export function hashInKey(key: string): string {
  return findOwner(key)!;
}

/** Whether a file, or the one on disk that it is a stretch of, has changed since it was opened. */
export async function hasChanged(input: Input): Promise<boolean> {
  return (await input.source()).hasChanged?.() ?? false;
}

function aliasFor(source: Source): string | undefined {
  const identity = source.size > ALWAYS_HASH_BYTES ? source.identity : undefined;
  return identity && entryKey(HASHES, identity);
}
