/** Finds what an input stands for: a file, all that is in a folder, a glob's matches, or members. */
import { UserError } from "../../base/errors.ts";
import { formatSize, quote } from "../../base/words.ts";
import { findMode, type Located, type Origin, visibleMembers } from "../../content/locate.ts";
import type { Member } from "../../content/members.ts";
import type { Input } from "../../formats/input.ts";
import { MAX_TOTAL_BYTES } from "../../formats/limits.ts";
import { corrupt, DocumentProblem, locked, tooLarge, truncated } from "../../formats/problem.ts";
import { formatOf, isRuined } from "../../formats/registry.ts";
import { tryLstat } from "../../fs/stat.ts";
import type { JobContext } from "../../jobs/context.ts";
import {
  absolute,
  below,
  type CheckedPath,
  joinRelative,
  nameOf,
} from "../../sandbox/checked_path.ts";
import { Hidden, STATE_FOLDER } from "../../sandbox/hidden.ts";
import { byCodeUnit } from "../../text/fold.ts";
import { globTest } from "../../text/glob.ts";
import { entriesFitting } from "../../walk/glob.ts";
import { isCloudStub, isOnlineOnly, ONLINE_ONLY } from "../../walk/kinds.ts";
import { mergeSkipped, ROUTINE, skip, type Skipped } from "../../walk/skipped.ts";
import { walkVisible } from "../../walk/walker.ts";
import { naming, pathTo, withInput } from "./open.ts";
import type { ConvertInput } from "../request.ts";
import type { Entry } from "./entries.ts";

export const MAX_ENTRIES = 250_000;

/** As a file manager sorts: `scan 2` before `scan 10`. */
const COLLATOR = new Intl.Collator("en", { numeric: true });

export class Lister {
  /** By paths from the top of the allowed folder. */
  readonly skipped: Skipped = new Map();
  /** The members whose stored names pointed out of their archive. */
  readonly disarmed: string[] = [];
  /** By the code page that their names were taken to be in, some names. */
  readonly guessedNames: Map<string, string[]> = new Map();
  #hidden: Hidden;
  #entries = 0;
  #bytes = 0;

  /** `encoding` is the code page that the user gave for the names in a ZIP. */
  constructor(private job: JobContext, private encoding?: string) {
    this.#hidden = new Hidden(job.scope);
  }

  /** `isNamed` tells one file that was asked for by name from those that were come across. */
  async list(start: ConvertInput): Promise<{ entries: Entry[]; isNamed: boolean }> {
    const { glob, location: { file, inner } } = start;
    const location = this.#origin(file, inner);
    if (Deno.statSync(absolute(file)).isDirectory) {
      const entries = await naming(location, () => {
        return glob ? this.#fitting(file, glob) : this.#folder(file, nameOf(file));
      });
      return { entries: inOrder(entries), isNamed: false };
    }
    if (inner === "" && !glob) return { entries: [this.#file(file, nameOf(file))], isNamed: true };
    return await withInput(location, this.job, async (at) => {
      if (glob || at.folder !== "") {
        return { entries: inOrder(await this.#members(at, file, glob)), isNamed: false };
      }
      const size = await this.#sizeOf(at.input);
      const entry = {
        location: this.#origin(file, at.inner),
        name: at.input.name,
        size,
        mode: at.mode,
      };
      return { entries: [this.#counted(entry)], isNamed: true };
    });
  }

  /** All that a container holds. */
  membersOf(location: Origin): Promise<Entry[]> {
    return withInput(location, this.job, (at) => this.#members(at, location.file));
  }

  #origin(file: CheckedPath, inner: string): Origin {
    return { file, inner, encoding: this.encoding };
  }

  #file(file: CheckedPath, name: string): Entry {
    const info = Deno.lstatSync(absolute(file));
    const entry = { location: this.#origin(file, ""), name, size: info.size };
    return this.#counted(isOnlineOnly(info) ? { ...entry, isOnlineOnly: true } : entry);
  }

  async #folder(top: CheckedPath, name: string): Promise<Entry[]> {
    const entries: Entry[] = [];
    const skipped: Skipped = new Map();
    for (const { visit, listing } of walkVisible(top, this.#hidden, skipped)) {
      await this.job.checkpoint(() => `Looking through ${name}`);
      const file = below(top, visit.folder);
      const path = visit.folder === "" ? name : `${name}/${visit.folder}`;
      const location = { file, inner: "" };
      entries.push(this.#counted({ location, name: path, size: 0, isFolder: true }));
      for (const own of listing.files) {
        if (isCloudStub(own)) skip(skipped, ONLINE_ONLY, joinRelative(visit.folder, own));
        else entries.push(this.#file(below(file, own), `${path}/${own}`));
      }
      for (const link of listing.links) {
        skip(skipped, ROUTINE.link, joinRelative(visit.folder, link));
      }
      if (tryLstat(absolute(below(file, STATE_FOLDER)))) {
        skip(skipped, `FileClerk's own history and trash, in ${STATE_FOLDER}`);
      }
    }
    this.#note(top, skipped);
    return entries;
  }

  async #fitting(top: CheckedPath, glob: string): Promise<Entry[]> {
    const { files, folders, links, skipped } = await entriesFitting(top, glob, this.job);
    const whole = new Set(folders);
    const isCovered = (path: string): boolean => ancestorsIn(path).some((up) => whole.has(up));
    for (const link of links.filter((path) => !isCovered(path))) skip(skipped, ROUTINE.link, link);
    this.#note(top, skipped);
    const loose = files.filter((path) => !isCovered(path));
    const found = [loose.map((path) => this.#file(below(top, path), path))];
    for (const path of folders.filter((path) => !isCovered(path))) {
      found.push(await this.#folder(below(top, path), path));
    }
    return found.flat();
  }

  /** A folder's members keep its name in their own, and those that fit a glob do not. */
  async #members(at: Located, file: CheckedPath, glob?: string): Promise<Entry[]> {
    const { input, folder } = at;
    const format = await formatOf(input);
    if (!format && isRuined(input.name, input.head)) throw input.size ? corrupt() : truncated();
    if (!format || format.kind === "picture") {
      throw new UserError(
        "it holds no other files. To convert it, end the destination in .zip or .pdf",
      );
    }
    const test = glob ? globTest(glob, { mayNegate: false }) : undefined;
    const start = glob ? folder && `${folder}/` : folder.slice(0, folder.lastIndexOf("/") + 1);
    const entries: Entry[] = [];
    const onHidden = (): void => skip(this.skipped, ROUTINE.hidden);
    for await (const member of visibleMembers(at, format, onHidden)) {
      const name = member.path.slice(start.length);
      if (name === "" || (test && ![name, ...ancestorsIn(name)].some(test))) continue;
      const location = this.#origin(file, joinRelative(at.inner, member.path));
      const reason = reasonToLeave(member);
      if (reason) {
        if (!member.isFolder) skip(this.skipped, reason, pathTo(location));
        continue;
      }
      if (member.isLocked) throw locked();
      if (/^([\\/]|[a-z]:)|(^|[\\/])\.\.([\\/]|$)/i.test(member.storedName)) {
        this.disarmed.push(`${quote(member.storedName)} becomes ${quote(name)}`);
      }
      const { isFolder, assumedEncoding } = member;
      if (assumedEncoding) this.#noteGuess(assumedEncoding, name);
      const size = isFolder ? 0 : member.size ?? await this.#measure(member, location);
      if (size === undefined) continue;
      const mode = findMode(member, at);
      entries.push(this.#counted({ location, container: at.inner, name, size, isFolder, mode }));
    }
    return entries;
  }

  #noteGuess(encoding: string, name: string): void {
    if (!this.guessedNames.has(encoding)) this.guessedNames.set(encoding, []);
    this.guessedNames.get(encoding)!.push(quote(name));
  }

  /** Gives nothing for a member that cannot be opened, such as the one in which a mail breaks off. */
  async #measure(member: Member, location: Origin): Promise<number | undefined> {
    const input = await member.open().catch((error) => {
      if (!(error instanceof DocumentProblem)) throw error;
      skip(this.skipped, error.reason, pathTo(location));
    });
    return input ? await this.#sizeOf(input) : undefined;
  }

  /** A compressed file does not say how much it holds. */
  async #sizeOf(input: Input): Promise<number> {
    if (input.size !== undefined) return input.size;
    let size = 0;
    for await (const block of input.blocks()) {
      await this.job.checkpoint(() => `Measuring ${input.name}`);
      size += block.length;
    }
    return size;
  }

  #counted(entry: Entry): Entry {
    this.#entries++;
    if (entry.location.inner !== "") this.#bytes += entry.size;
    if (this.#entries > MAX_ENTRIES) throw tooLarge(`${MAX_ENTRIES} files in one conversion`);
    if (this.#bytes > MAX_TOTAL_BYTES) {
      throw tooLarge(`${formatSize(MAX_TOTAL_BYTES)} when unpacked`);
    }
    return entry;
  }

  #note(top: CheckedPath, skipped: Skipped): void {
    for (const group of skipped.values()) {
      group.paths = group.paths.map((path) => joinRelative(top.relative, path));
    }
    mergeSkipped(this.skipped, skipped);
  }
}

function reasonToLeave({ isLink, path }: Member): string | undefined {
  if (isLink) return "links and devices, which are never made";
  return /^__MACOSX(\/|$)/.test(path) ? "macOS's notes on the other files" : undefined;
}

/** The folders on the way to a relative path. */
function ancestorsIn(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}

function inOrder(entries: Entry[]): Entry[] {
  return entries.sort((a, b) => COLLATOR.compare(a.name, b.name) || byCodeUnit(a.name, b.name));
}
