/** The documents that one question is asked of. Nothing outside them bears on its answer. */
import type { Waiting } from "../../content/scan.ts";
import { UNREAD } from "../../content/unread.ts";
import { type CheckedPath, joinRelative } from "../../sandbox/checked_path.ts";
import type { FileEntry } from "../../walk/file_entry.ts";
import { type Filter, meetsBounds, nameFilter } from "../../walk/filter.ts";
import { ROUTINE, skip, type Skipped } from "../../walk/skipped.ts";
import type { SeenFile } from "../seen_file.ts";
import { IDS_PER_CONTENT } from "../store/database.ts";
import type { KnownFile } from "../store/known_files.ts";
import { contentOf } from "../store/read.ts";

/** A file, or a member of one. Its path goes on inside the file. */
export interface Candidate extends FileEntry {
  content: number;
  /** Its number among the content's entries. */
  entry: number;
  /** The id of its first passage, and how many it has. */
  first: number;
  passages: number;
}

/** A file or a member with pages or a picture that have not been recognised. */
export interface Unrecognised {
  file: SeenFile;
  inner: string;
  waiting: Waiting;
}

export class Collection {
  readonly unrecognised: Unrecognised[] = [];
  readonly documents: Candidate[] = [];
  readonly skipped: Skipped = new Map();
  /** Of different texts: those of copies count once. */
  passages = 0;
  /** By content, the documents that have text, in the order of their passages. */
  #texts = new Map<number, Map<number, Candidate>>();
  #ordered = new Map<number, Candidate[]>();

  constructor(
    start: CheckedPath,
    known: KnownFile[],
    filter: Filter,
    private everyPicture = false,
  ) {
    const fits = filterTest(start, filter);
    for (const file of known) this.#add(file, fits);
    for (const [content, byEntry] of this.#texts) {
      this.#ordered.set(content, [...byEntry.values()].sort((a, b) => a.first - b.first));
    }
  }

  /** The first of the documents that have a passage, if any of them is in the collection. */
  ownerOf(passage: number): Candidate | undefined {
    const documents = this.#ordered.get(contentOf(passage));
    if (!documents) return undefined;
    let low = 0;
    let high = documents.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (documents[middle]!.first <= passage) low = middle;
      else high = middle - 1;
    }
    const document = documents[low]!;
    return passage >= document.first && passage < document.first + document.passages
      ? document
      : undefined;
  }

  #add({ file, content, summary }: KnownFile, fits: (file: FileEntry) => boolean): void {
    let next = content * IDS_PER_CONTENT;
    for (const [entry, stored] of summary.entries.entries()) {
      const { inner, size = file.size, modified = file.modified, notes = [], isListing } = stored;
      const path = inner ? `${file.path}/${inner}` : file.path;
      const passages = isListing ? 0 : stored.passages;
      const document = { path, size, modified, content, entry, first: next, passages };
      next += stored.passages;
      if (!fits(document)) continue;
      for (const note of notes) skip(this.skipped, note, inner === undefined ? undefined : path);
      if (inner === undefined) continue;
      const isAskedFor = this.everyPicture && notes.includes(ROUTINE.passedOver);
      const waiting = stored.waiting ?? (isAskedFor && { pages: 1, likelihood: 0 });
      if (waiting) this.unrecognised.push({ file, inner, waiting });
      if (stored.waiting) skip(this.skipped, UNREAD.waiting, path);
      this.documents.push(document);
      if (passages > 0) this.#addText(document);
    }
  }

  #addText(document: Candidate): void {
    const byEntry = this.#texts.get(document.content) ?? new Map<number, Candidate>();
    if (byEntry.has(document.entry)) return;
    this.#texts.set(document.content, byEntry.set(document.entry, document));
    this.passages += document.passages;
  }
}

function filterTest(start: CheckedPath, filter: Filter): (file: FileEntry) => boolean {
  if (Object.values(filter).every((value) => value === undefined)) return () => true;
  const fitsName = nameFilter(filter);
  return ({ path, size, modified }) => {
    const whole = joinRelative(start.relative, path);
    const slash = whole.lastIndexOf("/");
    return fitsName(whole.slice(slash + 1), whole.slice(0, Math.max(0, slash))) &&
      meetsBounds(filter, size, modified);
  };
}
