/** What the cache keeps of a document, as bytes. */
import type { Advice } from "../base/advice.ts";
import type { Content } from "../formats/parts.ts";

export interface Entry {
  content?: Content;
  problem?: { reason: string; advice?: Advice; until?: number };
}

/** A line of JSON with each text's length, then the texts: far quicker to read than as JSON. */
export function encodeEntry(entry: Entry): Uint8Array {
  const sections = entry.content?.sections ?? [];
  const outline = JSON.stringify(entry, (key, value) => key === "text" ? value.length : value);
  // One by one, so that half a surrogate pair is replaced rather than joined to the next text.
  const texts = sections.map(({ text }) => text.toWellFormed());
  return new TextEncoder().encode(`${outline}\n${texts.join("")}`);
}

export function decodeEntry(bytes: Uint8Array): Entry {
  const whole = new TextDecoder().decode(bytes);
  let at = whole.indexOf("\n") + 1;
  const entry: Entry = JSON.parse(whole.slice(0, at));
  for (const section of entry.content?.sections ?? []) {
    section.text = whole.slice(at, at += Number(section.text));
  }
  return entry;
}
