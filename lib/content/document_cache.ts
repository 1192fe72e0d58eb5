/** Documents by their content, so that each is parsed once and no record can be stale. */
import { createHash } from "node:crypto";
import type { ByteCache } from "../base/cache.ts";
import { formatSize } from "../base/words.ts";
import type { Input } from "../formats/input.ts";
import { MAX_DOCUMENT_BYTES } from "../formats/limits.ts";
import { tooLarge } from "../formats/problem.ts";
import { formatNamed } from "../formats/registry.ts";
import { pictureKind } from "../formats/signatures.ts";
import { blocksOf, type Interruptible } from "../fs/source.ts";
import { type CacheRecord, decodeRecord, encodeRecord } from "./cache_record.ts";

/** Raise this when a record's own shape changes. Each format has a version for its parts. */
const RECORD_VERSION = 4;
/** Up to this size, hashing a file is as quick as asking the cache for its hash. */
const ALWAYS_HASH_BYTES = 100_000;

const PICTURE_END_BYTES = 32_000;

export class DocumentCache {
  constructor(private cache: ByteCache, private work: Interruptible) {}

  /** A hash of the content. For a large file it is itself cached, to spare reading it again. */
  async keyOf(input: Input): Promise<string> {
    const source = await input.source();
    if (source.size > MAX_DOCUMENT_BYTES) throw tooLarge(formatSize(MAX_DOCUMENT_BYTES));
    // A few formats are told by the extension as well as by the bytes.
    const salt = `${RECORD_VERSION} ${/\.\w+$/.exec(input.name)}\n`;
    const identity = source.size > ALWAYS_HASH_BYTES && source.identity;
    const alias = identity && createHash("sha256").update(`file ${salt}${identity}`).digest("hex");
    const known = alias && await this.cache.get(alias);
    if (known) return new TextDecoder().decode(known);

    const hash = createHash("sha256").update(`content ${salt}`);
    for (const block of blocksOf(source)) {
      hash.update(block);
      await this.work.checkpoint();
    }
    const key = hash.digest("hex");
    if (alias) await this.cache.put(alias, new TextEncoder().encode(key));
    return key;
  }

  /**
   * A key for a picture, from its length and its two ends. In compressed data any change moves all
   * that follows, and to hash 20,000 whole photos would take minutes.
   */
  async pictureKeyOf(input: Input): Promise<string> {
    if (pictureKind(input.head) === "BMP") return await this.keyOf(input);
    const source = await input.source();
    const tail = Math.max(0, source.size - PICTURE_END_BYTES);
    return createHash("sha256").update(`picture ${source.size}\n`)
      .update(source.read(0, PICTURE_END_BYTES)).update(source.read(tail, PICTURE_END_BYTES))
      .digest("hex");
  }

  /** The record under a key, unless its format has changed since or its problem may have passed. */
  async get(key: string): Promise<CacheRecord | undefined> {
    const stored = await this.cache.get(key);
    if (!stored) return undefined;
    const record = decodeRecord(stored);
    const isCurrent = formatNamed(record.format)?.version === record.version;
    return isCurrent && Date.now() < (record.problem?.until ?? Infinity) ? record : undefined;
  }

  /** Stores nothing if the file has changed, since `key` is a hash of what it held before. */
  async put(input: Input, key: string, record: CacheRecord): Promise<void> {
    const source = await input.source();
    if (!source.hasChanged?.()) await this.cache.put(key, encodeRecord(record));
  }
}
