/** What the index keeps of a file's content. */
import type { Document } from "../content/document.ts";
import type { Waiting } from "../content/scan.ts";
import type { Passage } from "./passages.ts";

/** The file itself, or one of the files inside it. */
export interface IndexedDocument {
  /** Its path inside the file on disk. Empty for that file itself, and absent if it is hidden. */
  inner?: string;
  /** A member's own size and date, where its container gives them. */
  size?: number;
  modified?: number;
  passages: number;
  /** Why some or all of it was not read. */
  notes?: string[];
  /** What of it has not been recognised yet. */
  waiting?: Waiting;
  /** It has no outline, since there was nothing to read. */
  isUnread?: true;
  /** It is text, and not a document. */
  isPlain?: true;
  /** It is only the names of an archive's members, which are entries too. */
  isListing?: true;
  /** Its encoding was assumed. */
  isAssumed?: true;
}

/** What every answer needs of one content, which is why it holds no text. */
export interface Summary {
  entries: IndexedDocument[];
  /** Only the file itself can answer an exact search. */
  isInexact?: true;
  /** It is right only for this view of it, which hid some members. */
  view?: string;
  /** Whether OCR was on, where that made a difference. */
  hasOcr?: boolean;
  /** When to read it again, since what stopped a part from being read may pass. */
  until?: number;
}

/** A content, ready to be stored. */
export interface Extract {
  key: string;
  summary: Summary;
  /** Of the documents and pictures in it, by which the cache knows them. */
  hashes: string[];
  /** For each entry. An outline is a document whose sections' texts are in the passages. */
  texts: { outline?: Document; passages: Passage[] }[];
}
