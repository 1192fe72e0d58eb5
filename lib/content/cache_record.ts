/** What the cache keeps of a document, as bytes. */
import type { Advice } from "../base/advice.ts";
import type { Document } from "./document.ts";
import type { Provenance } from "./provenance.ts";

export interface CacheRecord {
  provenance?: Provenance;
  /** The format that read it. */
  format: string;
  document?: Document;
  /** `tried` counts the passwords that did not open it. */
  problem?: { reason: string; advice?: Advice; until?: number; tried?: number };
  /** The files inside it, if each has a record under `key`, is a `picture` with a hash, or is binary. */
  members?: { path: string; key?: string; picture?: string }[];
}

/** A line of JSON with each text's length, then the texts: far quicker to read than as JSON. */
export function encodeRecord(record: CacheRecord): Uint8Array {
  const { document } = record;
  const sections = document?.sections.map((section) => ({ ...section, text: section.text.length }));
  const outline = JSON.stringify({ ...record, document: document && { ...document, sections } });
  // One by one, so that half a surrogate pair is replaced rather than joined to the next text.
  const texts = document?.sections.map(({ text }) => text.toWellFormed()) ?? [];
  return new TextEncoder().encode(`${outline}\n${texts.join("")}`);
}

export function decodeRecord(bytes: Uint8Array): CacheRecord {
  const whole = new TextDecoder().decode(bytes);
  let end = whole.indexOf("\n") + 1;
  const record: CacheRecord = JSON.parse(whole.slice(0, end));
  for (const section of record.document?.sections ?? []) {
    const start = end;
    end += Number(section.text);
    section.text = whole.slice(start, end);
  }
  return record;
}
