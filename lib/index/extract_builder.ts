/** Turns what the driver finds in a file into what the index keeps of it. */
import type { Document } from "../content/document.ts";
import { RETRY_AFTER_MS } from "../content/document_reader.ts";
import { type Content, type Item, unreadReason } from "../content/item.ts";
import { hasPictureText, type Waiting } from "../content/scan.ts";
import { decodeText } from "../content/text.ts";
import { unreadParts } from "../content/unread.ts";
import type { Input } from "../formats/input.ts";
import { ROUTINE } from "../walk/skipped.ts";
import type { Extract, IndexedDocument } from "./indexed_document.ts";
import { splitPassages } from "./passages.ts";

/** Of one text file, and of all that is in one file or one share of an archive. */
const MAX_TEXT_CHARS = 5_000_000;
export const MAX_FILE_CHARS = 30_000_000;
/** A search cuts a line of about this length, in places that depend on how the file is read. */
const LONG_LINE_CHARS = 100_000;
const TOO_LONG = "in part: too long to index whole, though an exact search reads it all";

export class ExtractBuilder {
  readonly extract: Extract;
  #characters = 0;
  /** Of the document that comes next. */
  #waiting?: Waiting;

  constructor(key: string, private hasOcr: boolean) {
    this.extract = { key, summary: { entries: [] }, hashes: [], texts: [] };
  }

  get isFull(): boolean {
    return this.#characters > MAX_FILE_CHARS;
  }

  async add({ inner, content, hash }: Item, about: Partial<IndexedDocument> = {}): Promise<void> {
    if (hash) this.extract.hashes.push(hash);
    if (content.kind === "waiting") {
      this.#waiting = { pages: content.pages, textPresence: content.textPresence };
      if (content.format.kind !== "picture") return;
    }
    const entry: IndexedDocument = { inner, ...about, passages: 0, waiting: this.#waiting };
    this.#waiting = undefined;
    this.#noteRecognition(content, entry);
    const document = await this.#gatherDocument(content, entry)
      .catch((error) => this.#markUnread(entry, unreadReason(error)));
    const texts = document?.sections.map(({ text }) => text) ?? [];
    const passages = splitPassages(texts);
    const sections =
      document?.sections.map((section) => ({ ...section, text: "", links: undefined })) ?? [];
    entry.passages = passages.length;
    this.extract.summary.entries.push(entry);
    this.extract.texts.push({ outline: document && { ...document, sections }, passages });
    for (const text of texts) this.#characters += text.length;
    if (this.isFull) this.#markCut();
  }

  async #gatherDocument(content: Content, entry: IndexedDocument): Promise<Document | undefined> {
    if (content.kind === "unread") return this.#markUnread(entry, content.reason);
    if (content.kind === "passedOver") return this.#markUnread(entry, ROUTINE.passedOver);
    if (content.kind === "waiting") return undefined;
    if (content.kind === "text") return asDocument(await this.#textOf(content.input, entry), entry);
    if (content.kind === "names") {
      entry.isListing = true;
      return asDocument(content.text, entry);
    }
    // An exact search looks in a page's tags too.
    if (content.markup) this.extract.summary.isInexact = true;
    const notes = unreadParts(content.document, this.hasOcr);
    if (notes.length > 0) entry.notes = notes;
    return content.document;
  }

  #noteRecognition(content: Content, { waiting }: IndexedDocument): void {
    const { summary } = this.extract;
    // Either may be recognised at any time, which only the cache would know.
    const mayChange = waiting !== undefined || content.kind === "passedOver";
    const hasScans = content.kind === "document" &&
      content.document.sections.some((section) => section.isRecognised || hasPictureText(section));
    const mayBePicture = !this.hasOcr && content.kind === "unread";
    if (mayChange) summary.isInexact = true;
    if (mayChange || hasScans || mayBePicture) summary.hasOcr = this.hasOcr;
  }

  async #textOf(input: Input, entry: IndexedDocument): Promise<string> {
    let text = "";
    for await (const chunk of decodeText(input)) {
      text += chunk.text;
      if (chunk.isAssumed) entry.isAssumed = true;
      if (text.length <= MAX_TEXT_CHARS) continue;
      entry.notes = [TOO_LONG];
      break;
    }
    const hasLongLine = text.length > LONG_LINE_CHARS &&
      text.split("\n").some((line) => line.length > LONG_LINE_CHARS);
    if (entry.notes || hasLongLine) this.extract.summary.isInexact = true;
    return text;
  }

  #markCut(): void {
    this.extract.summary.isInexact = true;
    this.extract.summary.entries.push({
      inner: "",
      passages: 0,
      isUnread: true,
      notes: [TOO_LONG],
    });
    this.extract.texts.push({ passages: [] });
  }

  #markUnread(entry: IndexedDocument, reason: string): undefined {
    entry.isUnread = true;
    entry.notes = [reason];
    if (Object.values<string>(ROUTINE).includes(reason)) return;
    // What was too slow, or met a bug, may be read another time.
    this.extract.summary.isInexact = true;
    if (entry.inner === "") this.extract.summary.until = Date.now() + RETRY_AFTER_MS;
  }
}

function asDocument(text: string, entry: IndexedDocument): Document {
  entry.isPlain = true;
  return { facts: [], sections: [{ place: { kind: "body" }, text }], gaps: [], children: 0 };
}
