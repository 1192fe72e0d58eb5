import { cannot, UserError } from "../base/errors.ts";
import { printable, quote } from "../base/words.ts";
import { hasContainerName, hasDocumentName } from "../text/file_names.ts";
import { AllowedFolders, type Route } from "./allowed_folders.ts";
import {
  absolute,
  below,
  type CheckedPath,
  type Location,
  nameOf,
  pathId,
} from "./checked_path.ts";
import { Descent, LeadsOutside, type Reached } from "./descent.ts";
import { Hidden } from "./hidden.ts";
import type { Scope } from "./scope.ts";
import { suggest } from "./similar_names.ts";
import { aliasProblem, nameProblem, unwrap } from "./spelling.ts";

const MAX_PATH_LENGTH = 4096;

/** What a tool needs to find at a path. An `entry` may also be a link, which is not followed. */
export type Wanted = "file" | "folder" | "file or folder" | "entry";

/** A place for something new, or something to replace. */
export interface Target {
  path: CheckedPath;
  /** What is there now, if anything. */
  info?: Deno.FileInfo;
  /** The last name as it was typed, which may only look like the one on disk. */
  typedName: string;
}

/** The first fence: turns what a model typed into a checked path. One serves one call. */
export class Resolver {
  readonly folders: AllowedFolders;
  #descent: Descent;

  constructor(scope: Scope) {
    this.folders = new AllowedFolders(scope.roots);
    this.#descent = new Descent(this.folders, new Hidden(scope));
  }

  /** The path of something that exists. `action` words the error: `Cannot read "x": …`. */
  existing(typed: string, wanted: Wanted, action: string): Promise<CheckedPath> {
    return this.#explained(typed, action, async () => {
      const reached = await this.#choose(typed, wanted === "entry");
      const { path, info, missing } = reached;
      if (missing.length > 0 && isContainer(reached)) throw insideContainer(path);
      await this.#requireFound(reached, typed);
      if (wanted === "file" && !info.isFile) throw notAFile();
      if (wanted === "folder" && !info.isDirectory) {
        throw new UserError("it is a file, not a folder. Give the folder that holds it");
      }
      return path;
    });
  }

  /** Like {@link existing}, for a path that may go on inside a file. Only a job can follow it there. */
  location(typed: string, action: string): Promise<Location & { info: Deno.FileInfo }> {
    return this.#explained(typed, action, async () => {
      const reached = await this.#choose(typed, false);
      const { path: file, info, missing } = reached;
      if (!info.isFile) await this.#requireFound(reached, typed);
      return { file, inner: missing.join("/"), info };
    });
  }

  async #requireFound({ path, info, missing: [missing] }: Reached, typed: string): Promise<void> {
    if (missing !== undefined) {
      const names = info.isDirectory ? [...(await this.#descent.names(path)).values()] : [];
      const hint = suggest(missing, names.flat());
      const what = missing === unwrap(typed) ? "it" : quote(missing);
      const reason = `not found; ${what} is not in ${printable(nameOf(path))}.${hint}`;
      throw new UserError(reason, hint ? undefined : "look for the path");
    }
    if (!info.isFile && !info.isDirectory && !info.isSymlink) {
      throw new UserError("it is a device, pipe or socket, not a regular file");
    }
  }

  /** The path of something that need not exist. `near` settles which allowed folder is meant. */
  target(typed: string, action: string, near?: CheckedPath): Promise<Target> {
    return this.#explained(typed, action, async () => {
      const { path, info, missing, route } = await this.#choose(typed, false, near);
      const typedName = route.names.at(-1) ?? nameOf(path);
      if (missing.length === 0) return { path, info, typedName };
      if (isContainer({ path, info })) throw insideContainer(path);
      if (!info.isDirectory) throw new UserError(`${quote(nameOf(path))} is a file, not a folder`);
      const problem = missing.map((name) => nameProblem(name)).find(Boolean);
      if (problem) throw new UserError(problem);
      const created = below(path, missing.join("/"));
      this.#descent.refuseHidden(created);
      return { path: created, typedName };
    });
  }

  /** Refuses a call that needs a folder when there is none. */
  requireFolders(): void {
    if (this.folders.roots.length > 0) return;
    throw new UserError("FileClerk has no allowed folder yet.", "add an allowed folder");
  }

  async #choose(
    typed: string,
    keepLink: boolean,
    near?: CheckedPath,
  ): Promise<Reached & { route: Route }> {
    const bare = unwrap(typed);
    // A real name may have the very quotes or spaces that unwrapping takes off.
    const literal = bare === typed ? [] : await this.#follow(typed, keepLink).catch(() => []);
    const exact = literal.filter(({ missing }) => missing.length === 0);
    const options = exact.length > 0 ? exact : await this.#follow(bare, keepLink);

    let best = fewest(options, ({ missing }) => missing.length);
    if (best[0]!.missing.length > 0) best = fewest(best, ({ route }) => route.isNamed ? 0 : 1);
    if (near) best = fewest(best, ({ path }) => path.root === near.root ? 0 : 1);
    const places = new Map(best.map(({ path, missing }) => {
      const whole = below(path, missing.join("/"));
      return [pathId(whole), quote(absolute(whole))];
    }));
    if (places.size === 1) return best[0]!;
    const choices = [...places.values()].join(" or ");
    const state = best[0]!.missing.length > 0 ? "it does not exist yet and" : "it is ambiguous and";
    throw new UserError(`${state} could mean ${choices}. Give the full path`);
  }

  /** Where each reading of a path leads. Fails only if all of them do. */
  async #follow(path: string, keepLink: boolean): Promise<(Reached & { route: Route })[]> {
    const problem = aliasProblem(path);
    if (problem) throw new UserError(problem);
    const routes = await this.folders.routes(path);
    const outcomes = await Promise.allSettled(
      routes.map(async (route) => ({ ...await this.#descent.follow(route, keepLink), route })),
    );
    const reached = outcomes.flatMap((one) => one.status === "fulfilled" ? [one.value] : []);
    const failed = outcomes.findIndex((one) => one.status === "rejected");
    const isNoGuess = reached.some(({ missing, route }) => missing.length === 0 || route.isNamed);
    if (isNoGuess || (reached.length > 0 && failed < 0)) return reached;
    if (failed < 0) throw new LeadsOutside();
    // A folder that is unplugged must not stand in the way of the others.
    const { root, isNamed } = routes[failed]!;
    const isUnplugged = await this.folders.realPath(root).then(() => false, () => true);
    if (isUnplugged && !isNamed && reached.length > 0) return reached;
    throw (outcomes[failed] as PromiseRejectedResult).reason;
  }

  async #explained<T>(typed: string, action: string, find: () => Promise<T>): Promise<T> {
    this.requireFolders();
    try {
      if (typed.trim() === "") throw new UserError(`the path is empty. ${this.#allowed()}`);
      if (typed.includes("\0")) throw new UserError("a path cannot have a NUL character");
      if (typed.length > MAX_PATH_LENGTH) {
        throw new UserError(`a path cannot be over ${MAX_PATH_LENGTH} characters long`);
      }
      return await find();
    } catch (error) {
      const cause = error instanceof LeadsOutside ? this.#outside() : error;
      throw cannot(`${action} ${quote(typed)}`, cause);
    }
  }

  #outside(): UserError {
    const reason =
      "it is outside the allowed folders, or behind a link that does not lead into them";
    return new UserError(`${reason}. ${this.#allowed()}`);
  }

  #allowed(): string {
    return `Allowed folders: ${this.folders.roots.map(quote).join(", ")}`;
  }
}

function isContainer({ path, info }: Pick<Reached, "path" | "info">): boolean {
  return info.isFile && (hasContainerName(nameOf(path)) || hasDocumentName(nameOf(path)));
}

export function notAFile(): UserError {
  return new UserError("it is a folder, not a file", "list the folder");
}

export function insideContainer(container: CheckedPath): UserError {
  return new UserError(
    `it is inside ${quote(nameOf(container))}. What is inside another file is read-only: it can ` +
      "only be listed, read and searched",
  );
}

/** The items that share the lowest score. */
function fewest<T>(items: T[], score: (item: T) => number): T[] {
  const lowest = Math.min(...items.map(score));
  return items.filter((item) => score(item) === lowest);
}
