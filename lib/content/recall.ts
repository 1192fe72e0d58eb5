/** A document's members from the cache alone, so that it need not be opened again. */
import { formatNamed } from "../formats/registry.ts";
import { joinRelative } from "../sandbox/checked_path.ts";
import { ROUTINE } from "../walk/skipped.ts";
import type { CacheRecord } from "./cache_record.ts";
import { hashInKey } from "./document_cache.ts";
import { type Content, type Item, settleScan, type VisitOptions } from "./item.ts";
import type { Located } from "./locate.ts";
import { hasPictureText, Scan } from "./scan.ts";

/** What the record of a document says of one of its members. */
export type Memo = NonNullable<CacheRecord["members"]>[number];

/** Nothing, unless the cache still has them all. */
export async function recallMembers(
  at: Located,
  memos: Memo[],
  selection: VisitOptions,
): Promise<Item[] | undefined> {
  const items: Item[] = [];
  for (const memo of memos) {
    const inner = joinRelative(at.inner, memo.path);
    const wanted = selection.wants?.(inner) ?? true;
    if (at.isHidden(inner) || typeof wanted === "string") return undefined;
    if (!wanted) continue;
    const content = await recallMember(at, memo, selection);
    if (!content) return undefined;
    items.push({ inner, content, hash: memo.key ? hashInKey(memo.key) : memo.picture });
  }
  return items;
}

async function recallMember(
  { reader }: Located,
  { key, picture }: Memo,
  selection: VisitOptions,
): Promise<Content | undefined> {
  if (!key) {
    if (!picture || !reader.hasOcr) return { kind: "unread", reason: ROUTINE.binary };
    return await recallScan(new Scan(reader, picture, formatNamed("picture")!), selection);
  }
  const { document, format = "" } = await reader.cache.get(key) ?? {};
  if (!document) return undefined;
  if (!reader.hasOcr || !document.sections.some(hasPictureText)) {
    return { kind: "document", document };
  }
  const scan = new Scan(reader, hashInKey(key), formatNamed(format)!, document);
  return await recallScan(scan, selection);
}

async function recallScan(scan: Scan, selection: VisitOptions): Promise<Content | undefined> {
  // A damaged one is named when it is visited.
  const recognised = await scan.recognised().catch(() => undefined);
  return recognised && settleScan(recognised, selection);
}
