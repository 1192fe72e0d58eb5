/** Finds out what one file is and, if it is a document, what it says. */
import type { ByteCache } from "../base/cache.ts";
import { Input } from "../formats/input.ts";
import type { Child, Image, Part, Request } from "../formats/parts.ts";
import type { Place } from "../formats/place.ts";
import {
  detectFormat,
  type Format,
  formatNamed,
  isRuined,
  mayHaveFormat,
} from "../formats/registry.ts";
import type { Interruptible } from "../fs/source.ts";
import { MAX_HTML_BYTES, MAX_NESTING } from "../parsing/limits.ts";
import {
  blameParts,
  corrupt,
  DocumentProblem,
  inParts,
  ReaderFailure,
  tooLarge,
  truncated,
} from "../parsing/problem.ts";
import { isBinary } from "../text/binary.ts";
import { decode } from "../text/decode.ts";
import { hasDocumentName } from "../text/file_names.ts";
import { withLineFeeds } from "../text/lines.ts";
import type { CacheRecord } from "./cache_record.ts";
import { type Document, gatherDocument } from "./document.ts";
import { DocumentCache } from "./document_cache.ts";
import { listPasted, openPasted, withPasted } from "./pasted.ts";
import type { Provenance } from "./provenance.ts";

export const RETRY_AFTER_MS = 3_600_000;
const ZIP_END_BYTES = 22;

export type Examined =
  | { kind: "text" | "binary" }
  | { kind: "archive"; format: Format }
  | { kind: "picture"; format: Format }
  | { kind: "document"; format: Format; document: Document; key: string; record: CacheRecord };

export class DocumentReader {
  readonly cache: DocumentCache;

  constructor(
    readonly store: ByteCache,
    readonly work: Interruptible,
    readonly hasOcr: boolean,
    readonly provenance?: Provenance,
  ) {
    this.cache = new DocumentCache(store, work);
  }

  /** Throws a `DocumentProblem` if the file is at fault. */
  async examine(input: Input): Promise<Examined> {
    if (!mayHaveFormat(input.name, input.head)) return plain(input);
    // Telling one zipped document from another takes longer than asking the cache.
    const earlyKey = hasDocumentName(input.name) ? await this.cache.keyOf(input) : undefined;
    const passwords = input.keyring.passwords.length;
    const early = earlyKey && await this.cache.get(earlyKey, passwords);
    if (early) return fromRecord(earlyKey, early);

    const format = await detectFormat(input);
    if (!format && isRuined(input.name, input.head)) {
      if (await endsSplitZip(input)) throw inParts();
      throw blameParts(input.size === 0 ? truncated() : corrupt(), input.name);
    }
    if (!format || (format.kind === "markup" && !isFitMarkup(input))) return plain(input);
    if (format.kind === "archive") return { kind: "archive", format };
    if (format.kind === "picture") return { kind: "picture", format };
    const key = earlyKey ?? await this.cache.keyOf(input);
    const known = earlyKey ? undefined : await this.cache.get(key, passwords);
    return fromRecord(key, known ?? await this.#parseOnce(input, format, key));
  }

  /** A file's parts as its format gives them. Nothing of this is cached. */
  async *partsOf(
    input: Input,
    format: Format,
    options: Omit<Request, keyof Interruptible> = {},
  ): AsyncGenerator<Part> {
    const { extract } = await format.load();
    yield* extract(input, { ...options, checkpoint: () => this.work.checkpoint() });
  }

  /** A document, or some pages of it, straight from the file. */
  async parse(input: Input, format: Format, pages?: string, depth = 0): Promise<Document> {
    const parts = this.partsOf(input, format, { pages });
    const document = await gatherDocument(parts, (child) => this.#readInline(child, depth + 1));
    return depth === 0 ? withPasted(document, await listPasted(input, format)) : document;
  }

  /** The picture at a place: a page, one that was pasted in, or the file itself. */
  async draw<T>(
    input: Input,
    format: Format,
    place: Place,
    use: (image: Pick<Image, "pixels" | "print" | "longSide">) => Promise<T>,
  ): Promise<T> {
    if (place.kind === "picture") return await use(await openPasted(input, format, place));
    const pages = "number" in place ? `${place.number}` : undefined;
    const options = { pages, asImages: true, withoutChildren: true };
    for await (const part of this.partsOf(input, format, options)) {
      if (part.kind === "image") return await use(part);
    }
    throw corrupt();
  }

  async #parseOnce(input: Input, format: Format, key: string): Promise<CacheRecord> {
    const record: CacheRecord = { provenance: this.provenance, format: format.name };
    try {
      record.document = await this.parse(input, format);
    } catch (error) {
      // Anything else may be a bug, and must not be remembered as the file's fault.
      if (!(error instanceof DocumentProblem) || error instanceof ReaderFailure) throw error;
      const { reason, advice, mayPass } = error;
      record.problem = { reason, advice, until: mayPass ? Date.now() + RETRY_AFTER_MS : undefined };
      if (advice === "give the password") {
        record.problem.tried = input.keyring.passwords.length;
        // The count means nothing to another session, so it must stay in this one's memory.
        if (record.problem.tried > 0) input.keyring.markUsed();
      }
    }
    await this.cache.put(input, key, record);
    return record;
  }

  async #readInline(child: Child, depth: number): Promise<Pick<Document, "sections" | "gaps">> {
    try {
      if (depth > MAX_NESTING) throw tooLarge(`${MAX_NESTING} levels of nesting`);
      const input = await Input.from(child.name, await child.open());
      const format = await detectFormat(input);
      if (format && format.kind !== "picture") {
        return await this.parse(input, format, undefined, depth);
      }
      if (isBinary(input.head)) throw corrupt();
      const text = withLineFeeds(decode(await input.bytes()));
      return { sections: [{ place: { kind: "body" }, text }], gaps: [] };
    } catch (error) {
      if (!(error instanceof DocumentProblem)) throw error;
      return { sections: [], gaps: [`an inserted part is ${error.reason}`] };
    }
  }
}

/** The last part of a split ZIP has the plain name. Its closing record gives its number. */
async function endsSplitZip(input: Input): Promise<boolean> {
  const source = await input.source();
  if (source.size < ZIP_END_BYTES) return false;
  const end = source.read(source.size - ZIP_END_BYTES, ZIP_END_BYTES);
  return String.fromCharCode(...end).startsWith("PK\x05\x06") && end[4] !== 0;
}

/** A page that is too large to parse can still be searched as it is written. */
function isFitMarkup({ head, size = 0 }: Input): boolean {
  return size <= MAX_HTML_BYTES && !isBinary(head);
}

function plain({ head }: Input): Examined {
  return { kind: isBinary(head) ? "binary" : "text" };
}

function fromRecord(key: string, record: CacheRecord): Examined {
  const { problem, document } = record;
  if (problem) throw new DocumentProblem(problem.reason, problem.advice);
  return {
    kind: "document",
    format: formatNamed(record.format)!,
    document: document!,
    key,
    record,
  };
}
