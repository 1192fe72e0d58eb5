/** A part of a document that has a place of its own. */
export interface Section {
  /** `page 12`, `slide 4` or a sheet's name; empty for a body that only has lines. */
  place: string;
  text: string;
  /** In a sheet each line of the text is a cell, and these are their addresses. */
  cells?: string[];
  /** A page that is a picture. */
  isScanned?: boolean;
}

/** What a format's reader gets out of a document. */
export interface Content {
  /** `PDF`, `12 pages`: what a reply's header says of it. */
  facts: string[];
  sections: Section[];
  /** What the document holds that is not in its sections. */
  omitted?: string;
}

/** One section for each place that has text, with repeats left out. */
export function sideSections(texts: Record<string, string[]>): Section[] {
  return Object.entries(texts).flatMap(([place, parts]) => {
    const text = [...new Set(parts.map((part) => part.trim()))].filter(Boolean).join("\n");
    return text ? [{ place, text }] : [];
  });
}

/** A slide's section, with the speaker's notes after its own text. */
export function slideSection(index: number, text: string, notes: string): Section {
  const parts = [text.trim(), notes.trim() && `Notes: ${notes.trim()}`];
  return { place: `slide ${index + 1}`, text: parts.filter(Boolean).join("\n") };
}
