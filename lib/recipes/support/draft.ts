/** A conversion's plan while it is put together: what every kind of output shares. */
import { UserError } from "../../base/errors.ts";
import { count, formatSize, listSome, quote } from "../../base/words.ts";
import { hashFile } from "../../changes/disk/hash.ts";
import { makeSecret, type Plan } from "../../changes/plan.ts";
import { recordReads } from "../../changes/reads.ts";
import type { JobContext } from "../../jobs/context.ts";
import { Drives } from "../../planners/drives.ts";
import { type NamedProduct, PlanBuilder } from "../../planners/plan_builder.ts";
import {
  absolute,
  below,
  type CheckedPath,
  type Location,
  nameOf,
  parentOf,
  rootPath,
} from "../../sandbox/checked_path.ts";
import { Hidden } from "../../sandbox/hidden.ts";
import { isByproduct, splitName } from "../../text/file_names.ts";
import { ONLINE_ONLY } from "../../walk/kinds.ts";
import { describeSkipped, skip } from "../../walk/skipped.ts";
import { type ConvertInput, type ConvertRequest, refusal } from "../request.ts";
import type { InputFile } from "./input_files.ts";
import { Lister } from "./listing.ts";
import { safeName } from "./names.ts";
import { InputError, pathTo } from "./open.ts";

const CASES_SHOWN = 5;
const MENTIONS_SHOWN = 12;
const ITEM_CHARS = 600;
export const LOCKED = "Locked with AES-256. Nobody can open it if the password is lost";
const UNLOCKED = "No longer locked, so anyone can open it without the password";

/** One file that an input stands for. */
export interface Found {
  input: ConvertInput;
  entry: InputFile;
  /** It was asked for by its own name, and not through a folder or a glob. */
  isNamed: boolean;
}

/** An output, and the files that it is made of. */
export interface Planned extends Omit<NamedProduct, "name" | "reads"> {
  sources: { location: Location }[];
}

export class Draft {
  readonly lister: Lister;
  /** Each input file gets an output of its own. */
  readonly isForEach: boolean;
  readonly drives: Drives = new Drives();
  readonly plan: PlanBuilder;
  #hidden: Hidden;
  #bytesNeeded = 0;
  #hasSecret = false;
  #losses = new Map<string, Set<string>>();
  #mentions = new Map<string, Set<string>>();

  constructor(readonly request: ConvertRequest, verb: string, readonly job: JobContext) {
    const { inputs, to, freeBytes: _, ...options } = request;
    const more = inputs.length > 1 ? ` and ${inputs.length - 1} more` : "";
    const title = `${verb} ${quote(inputs[0]!.path)}${more}`;
    const asked = inputs.map(({ path, glob, location, ...rest }) => [glob ? path : location, rest]);
    const subject = JSON.stringify([asked, to, verb, options]);
    this.plan = new PlanBuilder(
      { title, subject, base: rootPath(to.root) },
      job.scope,
      this.drives,
    );
    this.lister = new Lister(job, request.encoding);
    this.isForEach = /\{(name|page)\}/.test(to.relative);
    this.#hidden = new Hidden(job.scope);
  }

  /** An input's entries. It is an error that there are none. */
  async list(input: ConvertInput): Promise<Found[]> {
    const { entries, isNamed } = await this.lister.list(input);
    if (entries.length === 0) throw refusal(input, "nothing fits it");
    return entries.map((entry) => ({ input, entry, isNamed }));
  }

  /** An input's files. Those that were only come across must have a name that `suits`. */
  async files(
    input: ConvertInput,
    kind: string,
    suits: (name: string) => boolean,
  ): Promise<Found[]> {
    const files = (await this.list(input)).filter(({ entry, isNamed }) => {
      if (entry.isFolder) return false;
      const isWanted = isNamed || (suits(entry.name) && !isByproduct(entry.name));
      if (!isWanted) this.leaveOut(entry, `not ${kind}`);
      return isWanted;
    });
    if (files.length === 0) throw refusal(input, `it has no ${kind}`);
    return this.#keepThoseAtHand(files);
  }

  /** A preview opens each file, which would download one that is only in the cloud. */
  #keepThoseAtHand(files: Found[]): Found[] {
    const atHand = files.filter(({ entry, isNamed }) => {
      const isAway = entry.isOnlineOnly && !isNamed;
      if (isAway) this.leaveOut(entry, `${ONLINE_ONLY}; name one to have it`);
      return !isAway;
    });
    if (atHand.length === 0) {
      throw refusal(files[0]!.input, `it has only ${ONLINE_ONLY}. Name them`);
    }
    return atHand;
  }

  /** Where each file has its own output, one that is at fault does not hold up the others. */
  async each(files: Found[], plan: (file: Found) => Promise<void>): Promise<void> {
    for (const [index, file] of files.entries()) {
      await this.job.checkpoint(() => `Looked at ${index} of ${count(files.length, "file")}`);
      await plan(file).catch((error) => {
        const mayGoOn = this.isForEach && !file.isNamed && files.length > 1;
        if (!mayGoOn || !(error instanceof InputError)) throw error;
        this.leaveOut(file.entry, error.reason);
      });
    }
  }

  leaveOut({ location }: InputFile, reason: string): void {
    skip(this.lister.skipped, reason, pathTo(location));
  }

  /** Notes something that does not carry over from a file. */
  lose(loss: string, file: string): void {
    this.#losses.set(loss, (this.#losses.get(loss) ?? new Set<string>()).add(file));
  }

  /** Notes something that the output will have, under a heading that may stand alone. */
  mention(heading: string, item?: string): void {
    const items = this.#mentions.get(heading) ?? new Set<string>();
    this.#mentions.set(heading, item ? items.add(item) : items);
  }

  /** The destination, filled in for one file and one of its pages. */
  destination(name: string, page = ""): CheckedPath {
    const { root, relative } = this.request.to;
    const [stem] = splitName(name.split("/").at(-1)!);
    const isStrict = this.drives.hasWindowsNames(parentOf(this.request.to));
    const filled = relative.split("/").map((typed) => {
      const own = typed.replace(/\{name\}|\{page\}/g, (field) => field === "{name}" ? stem : page);
      return own === typed ? own : safeName(own.replace(/^\.*$/, "_"), isStrict);
    });
    return below(rootPath(root), filled.join("/"));
  }

  make(to: CheckedPath, output: Planned): void {
    this.makeTogether(parentOf(to), [{ name: nameOf(to), ...output }]);
  }

  makeTogether(folder: CheckedPath, outputs: (Planned & { name: string })[]): void {
    this.plan.make(outputs.map((output) => this.#record(output)), folder);
  }

  /** The file that is there goes to the trash, where undo finds it. */
  async replace(file: CheckedPath, output: Planned): Promise<void> {
    const { name: _, ...product } = this.#record({ name: nameOf(file), ...output });
    const replaces = await hashFile(absolute(file), this.job);
    this.plan.write(this.drives.storedSpelling(file), { ...product, replaces });
  }

  #record({ sources, ...output }: Planned & { name: string }): NamedProduct {
    this.#bytesNeeded += output.size ?? 0;
    const files = sources.map(({ location }) => location.file);
    const isOfLocked = files.some((file) => this.job.hasUnlocked(file));
    if (isOfLocked && !output.order.password) this.lose(UNLOCKED, quote(output.name));
    this.#hasSecret ||= Boolean(output.order.password);
    const { bytes, pixels } = this.request.largest;
    const limit = bytes ? formatSize(bytes) : pixels && `${pixels} px`;
    return { ...output, ...limit && { limit }, reads: recordReads(files, this.#hidden) };
  }

  finish(): Plan {
    const { freeBytes = Infinity } = this.request;
    if (this.#bytesNeeded > freeBytes) {
      throw new UserError(
        `Nothing was written, because it would not fit on the disk: it needs ` +
          `${formatSize(this.#bytesNeeded)}, and ${formatSize(freeBytes)} is free.`,
      );
    }
    for (const [loss, files] of this.#losses) this.warnOfSome(loss, [...files]);
    this.warnOfSome(
      "Names that point outside their archive are made safe",
      this.lister.escapingNames,
    );
    for (const [encoding, names] of this.lister.guessedNames) {
      const heading =
        `The ZIP does not say how its names are written, so the code page ${encoding} ` +
        "was assumed. If these are garbled, set encoding to another, such as shift_jis, gbk or ibm866";
      this.warnOfSome(heading, names);
    }
    const notes = Array.from(this.#mentions, ([heading, items]) => {
      return items.size === 0 ? `${heading}.` : listUnder(heading, [...items], MENTIONS_SHOWN);
    });
    const note = [...notes, describeSkipped(this.lister.skipped, "Left out")].join("\n").trim();
    const plan = this.plan.build({ note: note || undefined, goesOnInBackground: true });
    return this.#hasSecret || this.job.keyring.isUsed ? makeSecret(plan) : plan;
  }

  warnOfSome(heading: string, cases: string[]): void {
    if (cases.length > 0) this.plan.warn(listUnder(heading, cases, CASES_SHOWN));
  }
}

function listUnder(heading: string, items: string[], most: number): string {
  const shown = items.map((item) => item.slice(0, ITEM_CHARS).toWellFormed());
  return `${heading}: ${listSome(shown, most)}.`;
}
