/** What the driver gives for each file that it meets. */
import { isSystemError, UserError } from "../base/errors.ts";
import type { Input } from "../formats/input.ts";
import type { Format } from "../formats/registry.ts";
import { Interrupted } from "../jobs/context.ts";
import { DocumentProblem } from "../parsing/problem.ts";
import type { Document } from "./document.ts";
import type { Located } from "./locate.ts";
import type { Member } from "./members.ts";
import type { Recognised, Scan, Waiting } from "./scan.ts";

/** One file's content. An `input` works only until the next item is asked for. */
export type Content =
  | { kind: "text"; input: Input }
  /** `markup` is the file itself, where it is also text as it stands. */
  | { kind: "document"; document: Document; markup?: Input }
  /** The names of an archive's members, one a line. */
  | { kind: "names"; text: string }
  /**
   * Some of it waits for recognition, which `RecognitionQueue` does. The next item is its document
   * as far as that is known, unless it is a picture. One that has not been hashed has no `scan`.
   */
  | { kind: "waiting"; scan?: Scan; input: Input; format: Format } & Waiting
  /** A picture in which a quick check saw no print. */
  | { kind: "passedOver" }
  | { kind: "unread"; reason: string };

export interface Item {
  /** Its path inside the file on disk. Empty for that file itself, and absent if it is hidden. */
  inner?: string;
  content: Content;
  /** Of a document or a picture. Its entries in the cache are under this hash. */
  hash?: string;
}

/** One of several jobs that go through one large archive side by side. */
export interface Share {
  index: number;
  of: number;
}

export interface VisitOptions {
  /** Whether to go into a member. A string is a reason not to, which is reported. */
  wants?(inner: string, member?: Member): boolean | string;
  /**
   * Takes each document and text file unparsed, in place of an item, and says whether there are files
   * inside it. Text has no format.
   */
  read?(at: Located, format?: Format): Promise<boolean>;
  share?: Share;
  /** A picture that would be passed over is `waiting` instead. */
  everyPicture?: boolean;
  /** A large picture whose hash is not known is `waiting`, since to hash 20,000 photos takes minutes. */
  defersHashing?: boolean;
}

const BUG = "not read because of a bug in FileClerk, which is worth reporting";

export function unread(inner: string | undefined, reason: string): Item {
  return { inner, content: { kind: "unread", reason } };
}

/** Why a file was not read, from what reading it threw. Rethrows whatever must stop the call. */
export function unreadReason(error: unknown): string {
  if (error instanceof DocumentProblem) return error.reason;
  if (error instanceof UserError || error instanceof Interrupted || isSystemError(error)) {
    throw error;
  }
  console.error(error);
  return BUG;
}

/** The content of a scan or a picture, unless some of it waits. */
export function settleScan(
  { document, pages, textPresence }: Recognised,
  { everyPicture }: VisitOptions,
): Content | undefined {
  if (pages === 0) return { kind: "document", document };
  return textPresence === "none" && !everyPicture ? { kind: "passedOver" } : undefined;
}
