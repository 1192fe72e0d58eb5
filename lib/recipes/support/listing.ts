/** Finds what an input stands for: a file, all that is in a folder, a glob's matches, or members. */
import { UserError } from "../../base/errors.ts";
import { formatSize, quote } from "../../base/words.ts";
import { keepOutermost } from "../../content/expand.ts";
import { findMode, type Located, type Origin, visibleMembers } from "../../content/locate.ts";
import type { Matches } from "../../content/matches.ts";
import type { Member } from "../../content/members.ts";
import type { Input } from "../../formats/input.ts";
import { detectFormat, isRuined } from "../../formats/registry.ts";
import { tryLstat } from "../../fs/stat.ts";
import type { JobContext } from "../../jobs/context.ts";
import { MAX_TOTAL_BYTES } from "../../parsing/limits.ts";
import { corrupt, DocumentProblem, tooLarge, truncated } from "../../parsing/problem.ts";
import {
  absolute,
  below,
  type CheckedPath,
  joinRelative,
  locationId,
  nameOf,
} from "../../sandbox/checked_path.ts";
import { Hidden, STATE_FOLDER } from "../../sandbox/hidden.ts";
import { pathsTo } from "../../text/file_names.ts";
import { byCodeUnit } from "../../text/fold.ts";
import { isCloudStub, isOnlineOnly, ONLINE_ONLY } from "../../walk/kinds.ts";
import { mergeSkipped, ROUTINE, skip, type Skipped } from "../../walk/skipped.ts";
import { walkVisible } from "../../walk/walker.ts";
import type { ConvertInput } from "../request.ts";
import type { InputFile } from "./input_files.ts";
import { naming, pathTo, withInput } from "./open.ts";

export const MAX_ENTRIES = 250_000;

/** As a file manager sorts: `scan 2` before `scan 10`. */
const COLLATOR = new Intl.Collator("en", { numeric: true });

export class Lister {
  /** By paths from the top of the allowed folder. */
  readonly skipped: Skipped = new Map();
  /** The members whose stored names pointed out of their archive. */
  readonly escapingNames: string[] = [];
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
  async list(start: ConvertInput): Promise<{ entries: InputFile[]; isNamed: boolean }> {
    const { glob, location: { file, inner } } = start;
    if (glob) return { entries: inOrder(await this.#matches(glob)), isNamed: false };
    const location = this.#origin(file, inner);
    if (Deno.statSync(absolute(file)).isDirectory) {
      const entries = await naming(location, () => this.#folder(file, nameOf(file)));
      return { entries: inOrder(entries), isNamed: false };
    }
    if (inner === "") return { entries: [this.#file(file, nameOf(file))], isNamed: true };
    return await withInput(location, this.job, async (at) => {
      if (at.folder !== "") {
        return { entries: inOrder(await this.#members(at, file)), isNamed: false };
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
  membersOf(location: Origin): Promise<InputFile[]> {
    return withInput(location, this.job, (at) => this.#members(at, location.file));
  }

  #origin(file: CheckedPath, inner: string): Origin {
    return { file, inner, encoding: this.encoding };
  }

  #file(file: CheckedPath, name: string): InputFile {
    const info = Deno.lstatSync(absolute(file));
    const entry = { location: this.#origin(file, ""), name, size: info.size };
    return this.#counted(isOnlineOnly(info) ? { ...entry, isOnlineOnly: true } : entry);
  }

  async #folder(top: CheckedPath, name: string): Promise<InputFile[]> {
    const entries: InputFile[] = [];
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
    mergeSkipped(this.skipped, skipped, top.relative);
    return entries;
  }

  async #matches({ matches, skipped }: Matches): Promise<InputFile[]> {
    mergeSkipped(this.skipped, skipped);
    const found: InputFile[][] = [];
    const byContainer = Map.groupBy(keepOutermost(matches), ({ location: { file }, member }) => {
      return member && locationId({ file, inner: member.container });
    });
    for (const [container, group] of byContainer) {
      for (const { location: { file }, name, isFolder } of container ? [] : group) {
        found.push(isFolder ? await this.#folder(file, name) : [this.#file(file, name)]);
      }
      if (!container) continue;
      const { location: { file }, member } = group[0]!;
      const names = new Map(group.map(({ location, name }) => [location.inner, name]));
      const origin = this.#origin(file, member!.container);
      found.push(await withInput(origin, this.job, (at) => this.#members(at, file, names)));
    }
    return found.flat();
  }

  /** A folder's members keep its name in their own. `names` picks some, by their inner paths. */
  async #members(
    at: Located,
    file: CheckedPath,
    names?: Map<string, string>,
  ): Promise<InputFile[]> {
    const { input, folder } = at;
    const format = await detectFormat(input);
    if (!format && isRuined(input.name, input.head)) throw input.size ? corrupt() : truncated();
    if (!format || format.kind === "picture") {
      throw new UserError(
        "it holds no other files. To convert it, end the destination in .zip or .pdf",
      );
    }
    const entries: InputFile[] = [];
    let hasUnlocked: boolean | undefined;
    const onHidden = (): void => names ? undefined : skip(this.skipped, ROUTINE.hidden);
    for await (const member of visibleMembers(at, format, onHidden)) {
      const location = this.#origin(file, joinRelative(at.inner, member.path));
      const name = names
        ? findName(location.inner, names)
        : member.path.slice(folder.lastIndexOf("/") + 1);
      if (!name) continue;
      const reason = reasonToLeave(member);
      if (reason) {
        if (!member.isFolder) skip(this.skipped, reason, pathTo(location));
        continue;
      }
      // To open one shows in the preview whether the password fits.
      if (member.isLocked && !hasUnlocked) await member.open();
      hasUnlocked ||= member.isLocked;
      if (/^([\\/]|[a-z]:)|(^|[\\/])\.\.([\\/]|$)/i.test(member.storedName)) {
        this.escapingNames.push(`${quote(member.storedName)} becomes ${quote(name)}`);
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

  #counted(entry: InputFile): InputFile {
    this.#entries++;
    if (entry.location.inner !== "") this.#bytes += entry.size;
    if (this.#entries > MAX_ENTRIES) throw tooLarge(`${MAX_ENTRIES} files in one conversion`);
    if (this.#bytes > MAX_TOTAL_BYTES) {
      throw tooLarge(`${formatSize(MAX_TOTAL_BYTES)} when unpacked`);
    }
    return entry;
  }
}

function reasonToLeave({ isLink, path }: Member): string | undefined {
  if (isLink) return "links and devices, which are never made";
  return /^__MACOSX(\/|$)/.test(path) ? "macOS's notes on the other files" : undefined;
}

/** The name of a match, or of something inside one. */
function findName(inner: string, names: Map<string, string>): string | undefined {
  const match = pathsTo(inner).find((path) => names.has(path));
  return match && names.get(match) + inner.slice(match.length);
}

function inOrder(entries: InputFile[]): InputFile[] {
  return entries.sort((a, b) => COLLATOR.compare(a.name, b.name) || byCodeUnit(a.name, b.name));
}
