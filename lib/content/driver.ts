/** Goes through a file and everything inside it, however deep, within the limits. */
import { formatSize } from "../base/words.ts";
import { isIcon } from "../formats/media/icon.ts";
import { detectFormat, type Format } from "../formats/registry.ts";
import { MAX_MEMBERS, MAX_TOTAL_BYTES } from "../parsing/limits.ts";
import { tooLarge } from "../parsing/problem.ts";
import { joinRelative } from "../sandbox/checked_path.ts";
import { hasArchiveName } from "../text/file_names.ts";
import { ROUTINE } from "../walk/skipped.ts";
import { hashInKey } from "./document_cache.ts";
import type { Examined } from "./document_reader.ts";
import { type Item, settleScan, unread, unreadReason, type VisitOptions } from "./item.ts";
import { enter, type Located, visibleMembers } from "./locate.ts";
import type { Member } from "./members.ts";
import { type Memo, recallMembers } from "./recall.ts";
import { hasPictureText, Scan } from "./scan.ts";

/** Every file at or inside a location. Trouble with one of them is an item too, and stops no other. */
export function visitContents(
  start: Located,
  selection: VisitOptions = {},
): AsyncGenerator<Item, unknown> {
  return new Driver(selection).visit(start.inner, () => Promise.resolve(start), 0);
}

class Driver {
  #members = 0;
  #bytes = 0;

  constructor(private selection: VisitOptions) {}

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
      const { read } = this.selection;
      const format = read && await detectFormat(at.input);
      if (read && (format?.kind === "document" || format?.kind === "markup")) {
        if (await read(at, format)) yield* this.#inside(at, format);
        return undefined;
      }
      const examined = await at.reader.examine(at.input);
      if (examined.kind === "archive") return yield* this.#archive(at, examined.format, turn);
      if (!isOwn) return undefined;
      if (examined.kind === "document") return yield* this.#document(at, examined);
      if (examined.kind === "picture" && !isIcon(at.input.head)) {
        return yield* this.#picture(at, examined.format);
      }
      if (examined.kind === "text") {
        if (read) await read(at);
        else yield { inner, content: { kind: "text", input: at.input } };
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
    const { reader, inner, input } = at;
    const hash = hashInKey(key);
    if (reader.hasOcr && document.sections.some(hasPictureText)) {
      const scan = new Scan(reader, hash, format, document);
      const { document: known, pages, textPresence } = await scan.recognised();
      if (pages > 0) {
        yield { inner, content: { kind: "waiting", pages, textPresence, scan, input, format } };
      }
      yield { inner, hash, content: { kind: "document", document: known, markup } };
    } else {
      yield { inner, hash, content: { kind: "document", document, markup } };
    }
    if (document.children === 0) return markup ? undefined : { key };
    const remembered = record.members && await recallMembers(at, record.members, this.selection);
    if (remembered) {
      yield* remembered;
      return undefined;
    }
    const members = yield* this.#inside(at, format);
    if (members.length === document.children) {
      await reader.cache.put(input, key, { ...record, members });
    }
    return undefined;
  }

  async *#picture(
    { reader, inner, input }: Located,
    format: Format,
  ): AsyncGenerator<Item, Omit<Memo, "path"> | undefined> {
    if (!reader.hasOcr) {
      yield unread(inner, ROUTINE.binary);
      return undefined;
    }
    const { cache } = reader;
    const hash =
      await (this.selection.defersHashing ? cache.hashIfQuick(input) : cache.hash(input));
    if (!hash) {
      yield {
        inner,
        content: { kind: "waiting", pages: 1, textPresence: "unchecked", input, format },
      };
      return undefined;
    }
    const scan = new Scan(reader, hash, format);
    const recognised = await scan.recognised();
    const { pages, textPresence } = recognised;
    const content = settleScan(recognised, this.selection) ??
      { kind: "waiting", pages, textPresence, scan, input, format };
    yield { inner, hash, content };
    return { picture: hash };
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
