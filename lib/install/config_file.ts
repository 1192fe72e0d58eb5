/** Edits one entry of a client's configuration, and leaves every other entry and comment alone. */
import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { reasonOf, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { discard } from "../changes/disk/copy.ts";
import { tryLstat } from "../fs/stat.ts";
import { copyAccess, writeDurably } from "../fs/write.ts";
import { decode } from "../text/decode.ts";
import { countLineEnds, withLineFeeds } from "../text/lines.ts";
import { SERVER_NAME } from "./clients.ts";
import { withoutProperty, withProperty } from "./jsonc_edits.ts";

type Json = Record<string, unknown>;

export class ConfigFile {
  #original?: Uint8Array;
  #text = "";

  /** Reads the file, which need not exist. Refuses one that does not parse. */
  constructor(readonly path: string, private key: string) {
    try {
      this.#original = Deno.readFileSync(path);
      this.#text = decode(this.#original);
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) {
        throw new UserError(`Cannot read ${quote(path)}: ${reasonOf(error)}.`);
      }
    }
    this.#servers();
  }

  /** FileClerk's own entry, if there is one. */
  get entry(): Json | undefined {
    const entry = this.#servers()[SERVER_NAME];
    return isObject(entry) ? entry : undefined;
  }

  /** Sets or removes the entry in memory, and says whether that changed anything. */
  setEntry(wanted: Json | undefined): boolean {
    // The parser's objects have no prototype, so only their clones compare as equal to ours.
    const entry = structuredClone(this.entry);
    const value = wanted && merged(entry, wanted);
    if (isDeepStrictEqual(value, entry)) return false;
    const place = [this.key, SERVER_NAME];
    if (wanted) {
      this.#set(place, entry, wanted);
    } else {
      this.#text = withoutProperty(this.#text, place);
    }
    if (isDeepStrictEqual(structuredClone(this.entry), value)) return true;
    throw this.#refusal(`it lists ${this.key} or ${SERVER_NAME} twice`);
  }

  /** Writes the file in one rename, and gives the path of the backup if there was one to make. */
  save(): string | undefined {
    // Through a link, so that a file kept with other settings stays there.
    const real = this.#original ? Deno.realPathSync(this.path) : this.path;
    const draft = `${real}.${crypto.randomUUID().slice(0, 8)}.tmp`;
    try {
      Deno.mkdirSync(dirname(real), { recursive: true });
      const backup = this.#original && backUp(real, this.#original);
      writeDurably(draft, new TextEncoder().encode(this.#text), 0o600);
      if (this.#original) copyAccess(draft, Deno.statSync(real));
      Deno.renameSync(draft, real);
      return backup;
    } catch (error) {
      discard(draft);
      throw new UserError(
        `Cannot write ${quote(this.path)}: ${reasonOf(error)}. It was left as it was.`,
      );
    }
  }

  /** An object that is there already is set one property at a time, which keeps its comments. */
  #set(place: string[], present: unknown, wanted: unknown): void {
    if (!isObject(present) || !isObject(wanted)) {
      this.#text = withProperty(this.#text, place, wanted);
      return;
    }
    for (const [name, setting] of Object.entries(wanted)) {
      this.#set([...place, name], present[name], setting);
    }
  }

  #servers(): Json {
    const errors: ParseError[] = [];
    const config: unknown = parse(this.#text, errors, {
      allowTrailingComma: true,
      allowEmptyContent: true,
    });
    if (errors[0]) {
      const line = countLineEnds(withLineFeeds(this.#text.slice(0, errors[0].offset))) + 1;
      throw this.#refusal(
        `it does not parse as JSON (${printParseErrorCode(errors[0].error)} at line ${line})`,
      );
    }
    if (config === undefined) return {};
    if (isObject(config) && !(this.key in config)) return {};
    const servers = isObject(config) ? config[this.key] : undefined;
    if (isObject(servers)) return servers;
    throw this.#refusal(`it is not an object with a list of ${this.key} by name`);
  }

  #refusal(reason: string): UserError {
    return new UserError(`Cannot use ${quote(this.path)}: ${reason}. It was left untouched.`);
  }
}

function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What the user added, such as a variable in `env`, stays. */
function merged(present: unknown, wanted: unknown): unknown {
  if (!isObject(present) || !isObject(wanted)) return wanted;
  const result = { ...present };
  for (const [name, setting] of Object.entries(wanted)) {
    result[name] = merged(present[name], setting);
  }
  return result;
}

/** Private, as a configuration may hold other servers' keys. No earlier backup is replaced. */
function backUp(path: string, bytes: Uint8Array): string {
  let backup = `${path}.bak`;
  for (let number = 2; tryLstat(backup); number++) backup = `${path}.${number}.bak`;
  writeDurably(backup, bytes, 0o600);
  return backup;
}
