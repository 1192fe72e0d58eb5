/** Parses a document once. Entries are found by content, so they cannot be stale. */
import { createHash } from "node:crypto";
import { MAX_DOCUMENT_BYTES } from "../formats/limits.ts";
import type { Content } from "../formats/parts.ts";
import { DocumentProblem } from "../formats/problem.ts";
import { extract } from "../formats/registry.ts";
import type { Source, Work } from "../fs/source.ts";
import type { ByteCache } from "../base/cache.ts";
import { decodeEntry, encodeEntry, type Entry } from "./cache_record.ts";

/** Raise this whenever the same bytes give another entry. */
const READERS_VERSION = 2;
const RETRY_AFTER_MS = 3_600_000;
const HASH_BLOCK = 1 << 20;
/** Up to this size, hashing a file is as quick as asking the cache for its hash. */
const ALWAYS_HASH_BYTES = 100_000;

/** Like `extract`, through the cache. A problem is remembered too. */
export async function contentOf(
  source: Source,
  work: Work,
  cache: ByteCache,
): Promise<Content | undefined> {
  if (source.size > MAX_DOCUMENT_BYTES) return await extract(source, work);
  const key = await contentKey(source, work, cache);
  const stored = await cache.get(key);
  let entry = stored && decodeEntry(stored);
  if (!entry || (entry.problem?.until ?? Infinity) < Date.now()) {
    const { identity } = source;
    entry = await parse(source, work);
    const isSameFile = source.identity === identity;
    if (isSameFile) await cache.put(key, encodeEntry(entry));
  }
  if (entry.problem) throw new DocumentProblem(entry.problem.reason, entry.problem.advice);
  return entry.content;
}

async function parse(source: Source, work: Work): Promise<Entry> {
  try {
    return { content: await extract(source, work) };
  } catch (error) {
    if (!(error instanceof DocumentProblem)) throw error;
    const { reason, advice, mayPass } = error;
    return {
      problem: { reason, advice, until: mayPass ? Date.now() + RETRY_AFTER_MS : undefined },
    };
  }
}

/** A hash of the content. For a large file it is itself cached, to spare reading it again. */
async function contentKey(source: Source, work: Work, cache: ByteCache): Promise<string> {
  // A few verdicts depend on the extension as well as on the bytes.
  const salt = `${READERS_VERSION} ${/\.\w+$/.exec(source.name)}\n`;
  const identity = source.size > ALWAYS_HASH_BYTES && source.identity;
  const alias = identity && createHash("sha256").update(`file ${salt}${identity}`).digest("hex");
  const known = alias && await cache.get(alias);
  if (known) return new TextDecoder().decode(known);

  const hash = createHash("sha256").update(`content ${salt}`);
  for (let position = 0; position < source.size; position += HASH_BLOCK) {
    hash.update(source.read(position, HASH_BLOCK));
    await work.checkpoint();
  }
  const key = hash.digest("hex");
  if (alias) await cache.put(alias, new TextEncoder().encode(key));
  return key;
}
