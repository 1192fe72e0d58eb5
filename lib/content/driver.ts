/** Goes through a file and everything inside it, however deep, within the limits. */
import { isSystemError, UserError } from "../base/errors.ts";
import { formatSize } from "../base/words.ts";
import type { Input } from "../formats/input.ts";
import { MAX_MEMBERS, MAX_TOTAL_BYTES } from "../formats/limits.ts";
import { isIcon } from "../formats/media/icon.ts";
import { DocumentProblem, tooLarge } from "../formats/problem.ts";
import { type Format, formatNamed } from "../formats/registry.ts";
import { Interrupted } from "../jobs/context.ts";
import { joinRelative } from "../sandbox/checked_path.ts";
import { hasArchiveName } from "../text/file_names.ts";
import { ROUTINE } from "../walk/skipped.ts";
import type { CacheRecord } from "./cache_record.ts";
import type { Document } from "./document.ts";
import { hashInKey } from "./document_cache.ts";
import type { Examined } from "./examiner.ts";
import { enter, type Located, visibleMembers } from "./locate.ts";
import type { Member } from "./members.ts";
import { hasPrint, type Recognised, Scan, type Waiting } from "./scan.ts";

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
  /** A picture in which a glance saw no print. */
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

export interface Selection {
  /** Whether to go into a member. A string is a reason not to, which is reported. */
  wants?(inner: string, member?: Member): boolean | string;
  share?: Share;
  /** A picture that would be passed over is `waiting` instead. */
  everyPicture?: boolean;
  /** A large picture whose hash is not known is `waiting`, since to hash 20,000 photos takes minutes. */
  defersHashing?: boolean;
}

const BUG = "not read because of a bug in FileClerk, which is worth reporting";

/** Every file at or inside a location. Trouble with one of them is an item too, and stops no other. */
export function contentsOf(
  start: Located,
  selection: Selection = {},
): AsyncGenerator<Item, unknown> {
  return new Driver(selection).visit(start.inner, () => Promise.resolve(start), 0);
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

/** What the record of a document can say of one of its members, to spare opening it again. */
type Memo = NonNullable<CacheRecord["members"]>[number];

class Driver {
  #members = 0;
  #bytes = 0;

  constructor(private selection: Selection) {}

  /**
   * `turn` says which share a file falls to. Every share enters an archive that has one, and takes
   * its own part of the members. Without a turn, all that is inside is this share's.
   */
  async *visit(
    inner: string,
    open: () => Promise<Located>,
    turn?: number,
  ): AsyncGenerator<Item, Omit<Memo, "path"> | undefined> {
    const isOwn = this.#isOwn(turn);
    try {
      const at = await open();
      const examined = await at.examiner.examine(at.input);
      if (examined.kind === "archive") return yield* this.#archive(at, examined.format, turn);
      if (!isOwn) return undefined;
      if (examined.kind === "document") return yield* this.#document(at, examined);
      if (examined.kind === "picture" && !isIcon(at.input.head)) {
        return yield* this.#picture(at, examined.format);
      }
      if (examined.kind === "text") {
        yield { inner, content: { kind: "text", input: at.input } };
        return undefined;
      }
      yield unread(inner, ROUTINE.binary);
      return {};
    } catch (error) {
      const reason = unreadReason(error);
      if (isOwn) yield unread(inner, reason);
      return undefined;
    }
  }

  async *#archive(at: Located, format: Format, turn?: number): AsyncGenerator<Item, undefined> {
    const names: string[] = [];
    let problem: unknown;
    try {
      yield* this.#inside(at, format, turn, ({ path, isFolder, role }) => {
        if (!role) names.push(isFolder ? `${path}/` : path);
      });
    } catch (error) {
      problem = error;
    }
    const reason = problem !== undefined && unreadReason(problem);
    if (!this.#isOwn(turn)) return;
    if (names.length > 0) {
      yield { inner: at.inner, content: { kind: "names", text: names.join("\n") } };
    }
    if (reason) yield unread(at.inner, names.length > 0 ? `in part: ${reason}` : reason);
  }

  async *#document(
    at: Located,
    { format, document, key, record }: Examined & { kind: "document" },
  ): AsyncGenerator<Item, Omit<Memo, "path"> | undefined> {
    const markup = format.kind === "markup" ? at.input : undefined;
    const { examiner, inner, input } = at;
    const hash = hashInKey(key);
    if (examiner.hasOcr && document.sections.some(hasPrint)) {
      const scan = new Scan(examiner, hash, format, document);
      const { document: known, ...waiting } = await scan.recognised();
      if (waiting.pages > 0) {
        yield { inner, content: { kind: "waiting", ...waiting, scan, input, format } };
      }
      yield { inner, hash, content: { kind: "document", document: known } };
    } else {
      yield { inner, hash, content: { kind: "document", document, markup } };
    }
    if (document.children === 0) return markup ? undefined : { key };
    const remembered = await this.#recall(at, record.members);
    if (remembered) {
      yield* remembered;
      return undefined;
    }
    const members = yield* this.#inside(at, format);
    if (members.length === document.children) {
      await examiner.cache.put(input, key, { ...record, members });
    }
    return undefined;
  }

  async *#picture(
    { examiner, inner, input }: Located,
    format: Format,
  ): AsyncGenerator<Item, Omit<Memo, "path"> | undefined> {
    if (!examiner.hasOcr) {
      yield unread(inner, ROUTINE.binary);
      return undefined;
    }
    const { cache } = examiner;
    const hash =
      await (this.selection.defersHashing ? cache.hashIfQuick(input) : cache.hash(input));
    if (!hash) {
      yield { inner, content: { kind: "waiting", pages: 1, input, format } };
      return undefined;
    }
    const scan = new Scan(examiner, hash, format);
    const recognised = await scan.recognised();
    const { pages, likelihood } = recognised;
    const content = this.#settled(recognised) ??
      { kind: "waiting", pages, likelihood, scan, input, format };
    yield { inner, hash, content };
    return { picture: hash };
  }

  /** The content of a scan or a picture, unless some of it waits. */
  #settled({ document, pages, likelihood }: Recognised): Content | undefined {
    if (pages === 0) return { kind: "document", document };
    return likelihood === 0 && !this.selection.everyPicture ? { kind: "passedOver" } : undefined;
  }

  /** Visits a container's members, and gives what is worth remembering of them. */
  async *#inside(
    at: Located,
    format: Format,
    turn?: number,
    onMember?: (member: Member) => void,
  ): AsyncGenerator<Item, Memo[]> {
    const memos: Memo[] = [];
    let hidden = 0;
    let memberTurn = turn;
    for await (const member of visibleMembers(at, format, () => hidden++)) {
      onMember?.(member);
      if (member.isFolder) continue;
      this.#count(member);
      const inner = joinRelative(at.inner, member.path);
      if (memberTurn !== undefined) memberTurn++;
      const isShared = hasArchiveName(member.path);
      if (!isShared && !this.#isOwn(memberTurn)) continue;
      const wanted = this.selection.wants?.(inner, member) ?? true;
      if (typeof wanted === "string" && this.#isOwn(memberTurn)) yield unread(inner, wanted);
      if (wanted !== true) continue;
      const memo = yield* this.visit(
        inner,
        () => enter(at, member),
        isShared ? memberTurn : undefined,
      );
      if (memo && format.kind !== "archive") memos.push({ path: member.path, ...memo });
    }
    for (; hidden > 0 && this.#isOwn(turn); hidden--) yield unread(undefined, ROUTINE.hidden);
    return memos;
  }

  /** A document's members from the cache alone, if it still has them all. */
  async #recall(at: Located, memos?: Memo[]): Promise<Item[] | undefined> {
    if (!memos) return undefined;
    const items: Item[] = [];
    for (const memo of memos) {
      const inner = joinRelative(at.inner, memo.path);
      const wanted = this.selection.wants?.(inner) ?? true;
      if (at.isHidden(inner) || typeof wanted === "string") return undefined;
      if (!wanted) continue;
      const content = await this.#recallOne(at, memo);
      if (!content) return undefined;
      items.push({ inner, content, hash: memo.key ? hashInKey(memo.key) : memo.picture });
    }
    return items;
  }

  async #recallOne({ examiner }: Located, { key, picture }: Memo): Promise<Content | undefined> {
    if (!key) {
      if (!picture || !examiner.hasOcr) return { kind: "unread", reason: ROUTINE.binary };
      return await this.#recallScan(new Scan(examiner, picture, formatNamed("picture")!));
    }
    const { document, format = "" } = await examiner.cache.get(key) ?? {};
    if (!document) return undefined;
    if (!examiner.hasOcr || !document.sections.some(hasPrint)) {
      return { kind: "document", document };
    }
    return await this.#recallScan(
      new Scan(examiner, hashInKey(key), formatNamed(format)!, document),
    );
  }

  async #recallScan(scan: Scan): Promise<Content | undefined> {
    // A damaged one is named when it is visited.
    const recognised = await scan.recognised().catch(() => undefined);
    return recognised && this.#settled(recognised);
  }

  #count({ size = 0 }: Member): void {
    this.#members++;
    this.#bytes += size;
    if (this.#members > MAX_MEMBERS) throw tooLarge(`${MAX_MEMBERS} files inside it`);
    if (this.#bytes > MAX_TOTAL_BYTES) {
      throw tooLarge(`${formatSize(MAX_TOTAL_BYTES)} when unpacked`);
    }
  }

  #isOwn(turn?: number): boolean {
    const { share } = this.selection;
    return !share || turn === undefined || turn % share.of === share.index;
  }
}

function unread(inner: string | undefined, reason: string): Item {
  return { inner, content: { kind: "unread", reason } };
}
