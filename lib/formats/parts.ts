/** What a format gives: the parts of a file, in a form that says nothing of the format. */
import type { Interruptible } from "../fs/source.ts";
import type { PageLayout } from "../layout/page_layout.ts";
import type { Input, Opened } from "./input.ts";
import type { Place } from "./place.ts";
import type { Table } from "./table.ts";

export type Part = Facts | TextPart | Table | Image | Child | Gap;

/** What a reply's header says of the file: `PDF`, `12 pages`. */
export interface Facts {
  kind: "facts";
  facts: string[];
}

/** The fact of a PDF that has fields to fill. */
export const FORM = "a form";

export interface TextPart {
  kind: "text";
  place: Place;
  text: string;
  /** Where its links lead, which the text does not show. */
  links?: Hyperlink[];
  /** Of a page. It works until the next part is asked for. */
  layout?(): PageLayout;
}

export interface Hyperlink {
  /** The words that are linked, where they are known. */
  text: string;
  target: string;
}

/** A picture that was placed in a document. */
export interface Pasted {
  slide?: number;
  sheet?: string;
  /** Absent if it is of a kind that cannot be decoded. */
  bytes?(): Uint8Array;
}

/** A picture that stands where text should be, such as a scanned page. */
export interface Image {
  kind: "image";
  place: Place;
  /** It is the whole `page`, or a `figure` on a page that has text of its own. */
  role: "page" | "figure";
  /** In points, if the page has a size. */
  longSide?: number;
  /** Draws the page with its longer side this long. Both work until the next part is asked for. */
  pixels(side: number): ImageData | Promise<ImageData>;
  /** Draws only what is not text already, as finely as `area` pixels allow. */
  print(area: number): ImageData | Promise<ImageData>;
}

/** A file inside this one. */
export interface Child {
  kind: "child";
  /** As the container has it, with any folders. A folder's own entry ends in a slash. */
  name: string;
  size?: number;
  modified?: number;
  /** Its Unix permissions, where the container keeps them. */
  mode?: number;
  /** The code page that its name was taken to be in, where the container does not say. */
  assumedEncoding?: string;
  isLocked?: boolean;
  /** It stands for a link or a device, and has no content of its own. */
  isLink?: boolean;
  /** The CRC-32 of its content, where `open` may not check that. */
  checksum?: number;
  /**
   * `numbered`: the format made its name up. `whole`: it is the file itself, uncompressed.
   * `inline`: it is a stretch of this document in another format.
   */
  role?: "numbered" | "whole" | "inline";
  /** It works once, and only until the next part is asked for. */
  open(): Opened | Promise<Opened>;
}

/** Something in the file that could not be read: `some pages are damaged`. */
export interface Gap {
  kind: "gap";
  reason: string;
}

export interface Request extends Interruptible {
  /** Only these pages, such as `10-14, 20`. */
  pages?: string;
  /** Give every page as an image too. */
  asImages?: boolean;
  /** Give the tables that are in its text as tables. The text may then be left out. */
  withTables?: boolean;
  /** Only where its pages' words are is wanted, so their text and their rules may be left out. */
  onlyWords?: boolean;
  /** The files inside it are not wanted, so need not be looked for. */
  withoutChildren?: boolean;
}

/**
 * Reads a file. Children, other than inline ones, come before any text, so that whoever wants only
 * them can stop early. It throws a `DocumentProblem` for a file that is at fault.
 */
export type Extract = (input: Input, request: Request) => AsyncIterable<Part>;

export function facts(...facts: string[]): Facts {
  return { kind: "facts", facts };
}

export function body(text: string, links?: Hyperlink[]): TextPart {
  return { kind: "text", place: { kind: "body" }, text, links };
}

/** A child whose bytes are at hand. */
export function childOf(name: string, bytes: Uint8Array, role?: Child["role"]): Child {
  return { kind: "child", name, size: bytes.length, role, open: () => bytes };
}

/** One part for each name that has text, with repeats left out. */
export function asides(texts: Record<string, string[]>, sheet?: string): TextPart[] {
  return Object.entries(texts).flatMap(([name, pieces]) => {
    const text = [...new Set(pieces.map((piece) => piece.trim()))].filter(Boolean).join("\n");
    return text ? [{ kind: "text", place: { kind: "aside", name, sheet }, text }] : [];
  });
}

/** A slide, with the speaker's notes after its own text. */
export function slide(index: number, text: string, notes: string): TextPart {
  const pieces = [text.trim(), notes.trim() && `Notes: ${notes.trim()}`];
  const place: Place = { kind: "slide", number: index + 1 };
  return { kind: "text", place, text: pieces.filter(Boolean).join("\n") };
}
