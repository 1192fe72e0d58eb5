/** The documents that one question is asked of. Nothing outside them bears on its answer. */
import type { Waiting } from "../../content/scan.ts";
import { UNREAD } from "../../content/unread.ts";
import { type CheckedPath, joinRelative } from "../../sandbox/checked_path.ts";
import { pathsTo } from "../../text/file_names.ts";
import type { FileEntry } from "../../walk/file_entry.ts";
import { type Filter, meetsBounds, meetsDates, nameFilter } from "../../walk/filter.ts";
import { ROUTINE, skip, type Skipped } from "../../walk/skipped.ts";
import { IDS_PER_CONTENT } from "../database/database.ts";
import type { KnownFile } from "../database/known_files.ts";
import { contentOf } from "../database/read.ts";
import type { SeenFile } from "../seen_file.ts";

/** A file, or a member of one. Its path goes on inside the file. */
export interface Candidate extends FileEntry {
  /** Its number among its content's entries. */
  entry: number;
  /** The id of its first passage, and how many it has. */
  first: number;
  passages: number;
  /** The slot of its first passage. Copies share their slots. */
  slot: number;
}

/** A file or a member with pages or a picture that have not been recognised. */
export interface Unrecognised {
  file: SeenFile;
  inner: string;
  waiting: Waiting;
}

/** It gives each passage of its files a slot, from 0 up, so that scores fit in plain arrays. */
export class Collection {
  readonly documents: Candidate[] = [];
  readonly unrecognised: Unrecognised[] = [];
  readonly skipped: Skipped = new Map();
  /** How many passages its documents have. Those of copies count once. */
  readonly passages: number;
  slots = 0;
  #firstSlots = new Map<number, number>();
  #isTaken: Uint8Array;

  constructor(
    start: CheckedPath,
    known: KnownFile[],
    filter: Filter,
    private everyPicture = false,
  ) {
    const fits = filterTest(start, filter);
    for (const file of known) this.#add(file, fits);
    this.#isTaken = new Uint8Array(this.slots);
    for (const { slot, passages } of this.documents) this.#isTaken.fill(1, slot, slot + passages);
    this.passages = this.#isTaken.reduce((sum, isTaken) => sum + isTaken, 0);
  }

  /** A passage's slot, or -1 if it is in none of the documents. */
  slotOf(id: number): number {
    const content = contentOf(id);
    const slot = (this.#firstSlots.get(content) ?? NaN) + (id - content * IDS_PER_CONTENT);
    return slot >= 0 && this.#isTaken[slot] ? slot : -1;
  }

  #add({ file, content, summary }: KnownFile, fits: (file: FileEntry) => boolean): void {
    if (!this.#firstSlots.has(content)) {
      this.#firstSlots.set(content, this.slots);
      for (const { passages } of summary.entries) this.slots += passages;
    }
    let number = 0;
    for (const [entry, stored] of summary.entries.entries()) {
      const { inner, size = file.size, modified = file.modified, notes = [], isListing } = stored;
      const path = inner ? `${file.path}/${inner}` : file.path;
      const passages = isListing ? 0 : stored.passages;
      const first = content * IDS_PER_CONTENT + number;
      const slot = this.#firstSlots.get(content)! + number;
      const document = { path, size, modified, entry, first, passages, slot };
      number += stored.passages;
      if (!fits(file.date && !inner ? { ...document, date: file.date } : document)) continue;
      for (const note of notes) skip(this.skipped, note, inner === undefined ? undefined : path);
      if (inner === undefined) continue;
      const isAskedFor = this.everyPicture && notes.includes(ROUTINE.passedOver);
      const waiting = stored.waiting ?? (isAskedFor && { pages: 1, textPresence: "none" as const });
      if (waiting) this.unrecognised.push({ file, inner, waiting });
      if (stored.waiting) skip(this.skipped, UNREAD.waiting, path);
      this.documents.push(document);
    }
  }
}

function filterTest(start: CheckedPath, filter: Filter): (file: FileEntry) => boolean {
  if (Object.values(filter).every((value) => value === undefined)) return () => true;
  const fitsName = nameFilter(filter);
  const paths = filter.paths && new Set(filter.paths);
  return ({ path, size, modified, date = modified }) => {
    if (paths && !pathsTo(path).some((one) => paths.has(one))) return false;
    const whole = joinRelative(start.relative, path);
    const slash = whole.lastIndexOf("/");
    return fitsName(whole.slice(slash + 1), whole.slice(0, Math.max(0, slash))) &&
      meetsBounds(filter, size, modified) && meetsDates(filter, date);
  };
}
