import { errorCode, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { nameKey } from "../text/fold.ts";
import type { AllowedFolders, Route } from "./allowed_folders.ts";
import {
  absolute,
  below,
  type CheckedPath,
  nameOf,
  parentOf,
  pathId,
  rootPath,
} from "./checked_path.ts";
import { type Hidden, hiddenError } from "./hidden.ts";
import { isDeviceName } from "./spelling.ts";

/** How far a route exists on disk. */
export interface Reached {
  path: CheckedPath;
  info: Deno.FileInfo;
  /** The names that follow `path` and do not exist. */
  missing: string[];
}

/** Thrown where a route leaves the allowed folders. */
export class LeadsOutside extends Error {}

/** Follows routes one name at a time, so that it never looks through a link that leads out. */
export class Descent {
  #listings = new Map<string, Map<string, string[]>>();

  constructor(private folders: AllowedFolders, private hidden: Hidden) {}

  /** Follows a route. With `keepLink`, a link at its very end stands for itself. */
  async follow({ root, names }: Route, keepLink = false): Promise<Reached> {
    await this.folders.realPath(root);
    let at = await this.#real(rootPath(root));
    for (const [index, typed] of names.entries()) {
      if (!at.info.isDirectory) return { ...at, missing: names.slice(index) };
      const next = await this.#entry(at.path, typed);
      if (!next) return { ...at, missing: names.slice(index) };
      // Resolving every step also undoes other names for one entry, such as `SSH~1` on Windows.
      const real = await this.#real(next.path);
      at = keepLink && next.info.isSymlink && index === names.length - 1 ? next : real;
      await this.#refuseShortName(at.path);
    }
    return at;
  }

  /** The visible names in a folder, grouped by how they look. */
  async names(folder: CheckedPath): Promise<Map<string, string[]>> {
    let listing = this.#listings.get(pathId(folder));
    if (!listing) {
      const entries = await Array.fromAsync(Deno.readDir(absolute(folder)));
      const names = entries.map(({ name }) => name).sort();
      listing = Map.groupBy(names.filter((name) => !this.hidden.hasEntry(folder, name)), nameKey);
      this.#listings.set(pathId(folder), listing);
    }
    return listing;
  }

  async #entry(folder: CheckedPath, typed: string): Promise<Reached | undefined> {
    // On Windows, `CON` opens a device in any folder. Only the listing tells if a file has the name.
    const mayBeDevice = Deno.build.os === "windows" && isDeviceName(typed);
    const exact = mayBeDevice ? undefined : await this.#look(below(folder, typed));
    if (exact) return exact;
    const [only, ...others] = (await this.names(folder)).get(nameKey(typed)) ?? [];
    if (only === undefined) return undefined;
    if (others.length === 0) return await this.#look(below(folder, only));
    throw new UserError(
      `it could be ${[only, ...others].map(quote).join(" or ")}. Give one exactly`,
    );
  }

  async #look(path: CheckedPath): Promise<Reached | undefined> {
    this.refuseHidden(path);
    try {
      return { path, info: await Deno.lstat(absolute(path)), missing: [] };
    } catch (error) {
      if (errorCode(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  async #real(path: CheckedPath): Promise<Reached> {
    const real = await Deno.realPath(absolute(path)).catch((error) => {
      // A dangling link could come to lead anywhere.
      throw errorCode(error) === "ENOENT" ? new LeadsOutside() : error;
    });
    const route = await this.folders.routeToReal(real);
    if (!route) throw new LeadsOutside();
    const target = below(rootPath(route.root), route.names.join("/"));
    this.refuseHidden(target);
    return { path: target, info: await Deno.stat(absolute(target)), missing: [] };
  }

  /** An 8.3 name that the system left as it was could stand for a hidden one. */
  async #refuseShortName(path: CheckedPath): Promise<void> {
    const name = nameOf(path);
    const mayBeShort = Deno.build.os === "windows" && path.relative !== "" && name.includes("~");
    if (!mayBeShort) return;
    const listed = await this.names(parentOf(path));
    if (listed.has(nameKey(name))) return;
    throw new UserError(`${quote(name)} is a short (8.3) name. Give the full name`);
  }

  /** Refuses a hidden path in the same words whether or not it exists. */
  refuseHidden(path: CheckedPath): void {
    if (this.hidden.has(path)) throw hiddenError();
  }
}
