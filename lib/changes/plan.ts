/** What a tool wants done. Plain data: building and showing a plan alters nothing. */
import { createHash, randomBytes } from "node:crypto";
import type { Difference } from "../base/difference.ts";
import { type CheckedPath, parentOf, pathId } from "../sandbox/checked_path.ts";

const ID_LENGTH = 12;

/** A file or folder as it was when a plan was made. */
export interface Item {
  from: CheckedPath;
  /** Differs once the item has changed. */
  fingerprint: string;
  size: number;
  isFolder?: boolean;
}

/** What a producer is to make. It is plain data, so that a plan's id binds all of it. */
export interface Order {
  recipe: string;
  /** The content itself, where that is at hand. */
  bytes?: Uint8Array;
  /** The output is locked with it. */
  password?: string;
}

/** A file or a folder with new content. */
export interface Product {
  kind: "write";
  to: CheckedPath;
  order: Order;
  /** The files and folders on disk that it is made of, in order. */
  reads: Item[];
  /** The hash of the file to replace, which may be one of those. */
  replaces?: string;
  /** What it will hold: `12 pages`. */
  detail?: string;
  /** How large it may be: `2 MB`, or `1600 px`. */
  limit?: string;
  /** What the user has to check: the inputs of a PDF in their order, or the names in an archive. */
  parts: { file?: CheckedPath; inner: string; how?: string }[];
  /** If that is known before it is made, as it must be for a folder. */
  size?: number;
  /** What goes before its size, where `detail` has another. */
  sizeLabel?: string;
  isFolder?: boolean;
  isClash?: boolean;
}

export type Action =
  & {
    /** Actions that share a group, such as a photo and its sidecar, are done together or not at all. */
    group: number;
  }
  & (
    | Item & {
      kind: "move" | "copy";
      to: CheckedPath;
      /** Numbered, as its name was taken. */
      isClash?: boolean;
    }
    | Item & {
      kind: "trash";
      /** For a duplicate: the copy that stays, which must be there and identical when this goes. */
      keeper?: CheckedPath;
    }
    | { kind: "folder"; to: CheckedPath }
    | Product
  );

/** Something that is left as it is, and why. */
export interface LeftInPlace {
  path: CheckedPath;
  reason: string;
}

export interface Plan {
  /** What the history calls it: `Organise Downloads`. */
  title: string;
  /** What was asked for, with paths resolved: equal for two spellings of one request. */
  subject: string;
  /** Paths are shown relative to this folder, and its root keeps the journal. */
  base: CheckedPath;
  actions: Action[];
  leftInPlace: LeftInPlace[];
  /** What was asked for, and was taken out since it could no longer be done. */
  ruledOut?: LeftInPlace[];
  warnings: string[];
  /** How it was worked out, such as which dates it went by. */
  note?: string;
  /** Its warnings are too grave for it to be applied unseen. */
  needsPreview?: boolean;
  /** It is not stopped at a call's deadline, since half a file is worth nothing. */
  goesOnInBackground?: boolean;
  /** The folders whose every file it accounts for, so that a latecomer can be reported. */
  covered?: CheckedPath[];
  /** A unified diff of a text or a Word document, or a workbook's `differences` a line each. */
  diff?: string;
  differences?: Difference[];
  /** The id that it, or the plan that it is a part of, was shown with. */
  shownAs?: string;
  /** Its id, if it holds a secret, which a hash would let anyone guess at. See {@link makeSecret}. */
  randomId?: string;
}

/** The path by which an action is known to the user. */
export function pathOf(action: Action): CheckedPath {
  return "from" in action ? action.from : action.to;
}

/** What a product is made of: `a.pdf, and 2 more`. A folder stands for all that is in it. */
export function inputsOf({ reads }: Product, print: (path: CheckedPath) => string): string {
  const folders = new Set(reads.filter((read) => read.isFolder).map(({ from }) => pathId(from)));
  const tops = reads.filter(({ from }) =>
    from.relative === "" || !folders.has(pathId(parentOf(from)))
  );
  return print(tops[0]!.from) + (tops.length > 1 ? `, and ${tops.length - 1} more` : "");
}

/** Where an action puts something, outside the trash. */
export function destinationOf(action: Action): CheckedPath | undefined {
  return "to" in action ? action.to : undefined;
}

/** For a plan that holds a password, texts to redact, or anything of a locked file. */
export function makeSecret(plan: Plan): Plan {
  return { ...plan, randomId: randomBytes(ID_LENGTH / 2).toString("hex") };
}

/** The same, in any process, for plans that do the same to the same files and hold no secret. */
export function planId({ actions, subject, randomId }: Plan): string {
  if (randomId) return randomId;
  const hash = createHash("sha256").update(actions.length === 0 ? subject : "");
  for (const action of actions) {
    if (action.kind === "write") {
      const { bytes = "", ...order } = action.order;
      hash.update(JSON.stringify({ ...action, order })).update(bytes);
    } else {
      hash.update(JSON.stringify(action));
    }
  }
  return hash.digest("hex").slice(0, ID_LENGTH);
}
