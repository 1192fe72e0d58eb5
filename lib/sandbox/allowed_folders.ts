import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { UserError } from "../base/errors.ts";
import { homeFolder, isGranted } from "../base/permissions.ts";
import { quote } from "../base/words.ts";
import { nameKey } from "../text/fold.ts";
import { afterHome, namesBelow, possibleHomes } from "./spelling.ts";
import { explainUnavailable } from "./unavailable.ts";

/** Names to follow down from an allowed folder. Nothing about them is checked yet. */
export interface Route {
  root: string;
  names: string[];
  /** The path began with this folder's own name. */
  isNamed?: boolean;
}

/** The allowed folders as they are during one call: a drive may come and go between calls. */
export class AllowedFolders {
  #realPaths = new Map<string, Promise<string>>();

  constructor(readonly roots: string[]) {}

  /** Where an allowed folder really is. */
  realPath(root: string): Promise<string> {
    const real = this.#realPaths.get(root) ?? findRoot(root);
    this.#realPaths.set(root, real);
    return real;
  }

  /** Every way in which a path could lead into an allowed folder. */
  async routes(path: string): Promise<Route[]> {
    const fromHome = afterHome(path);
    if (fromHome === undefined && !isAbsolute(path)) return this.#relativeRoutes(path);
    const home = homeFolder();
    if (fromHome !== undefined && !home) {
      const homes = new Set(this.roots.flatMap((root) => possibleHomes(root)));
      return [...homes].flatMap((guess) => this.#asSpelled(join(guess, fromHome)) ?? []);
    }
    const full = fromHome === undefined ? resolve(path) : join(home!, fromHome);
    const route = this.#asSpelled(full) ?? await this.routeToReal(full) ??
      await this.routeToReal(await followLinks(full)) ?? this.#asItLooks(full);
    return route ? [route] : [];
  }

  /** The route to a path that has no link in it, from the outermost folder that holds it. */
  async routeToReal(real: string): Promise<Route | undefined> {
    const routes: Route[] = [];
    for (const root of this.roots) {
      const realRoot = await this.realPath(root).catch(() => undefined);
      const names = realRoot && namesBelow(realRoot, real);
      if (names) routes.push({ root, names });
    }
    return routes.sort((a, b) => b.names.length - a.names.length)[0];
  }

  #asSpelled(path: string): Route | undefined {
    return this.roots.flatMap((root) => {
      const names = namesBelow(root, path);
      return names ? [{ root, names }] : [];
    }).sort((a, b) => a.names.length - b.names.length)[0];
  }

  /** An allowed folder whose own name is stored with decomposed accents, as on macOS. */
  #asItLooks(path: string): Route | undefined {
    const root = this.roots.find((root) => namesBelow(root.normalize(), path.normalize()));
    return root ? { root, names: path.split(sep).slice(root.split(sep).length) } : undefined;
  }

  #relativeRoutes(path: string): Route[] {
    const [first = "", ...rest] = join(path).split(sep);
    return this.roots.flatMap((root) => {
      const inside = this.#asSpelled(resolve(root, path));
      const isNamed = first !== "" && nameKey(first) === nameKey(basename(root));
      const named = isNamed ? [{ root, names: rest.filter(Boolean), isNamed }] : [];
      return inside ? [...named, inside] : named;
    });
  }
}

async function findRoot(root: string): Promise<string> {
  const folder = `The allowed folder ${quote(root)}`;
  if (!isGranted({ name: "read", path: root })) {
    throw new UserError(`${folder} needs Deno's permission: add it to --allow-read.`);
  }
  try {
    return await Deno.realPath(root);
  } catch (error) {
    throw new UserError(`${folder} is not available: ${explainUnavailable(error)}`);
  }
}

/** A path with the links in its existing part resolved, as far as this process may look. */
async function followLinks(path: string): Promise<string> {
  // Merely looking at a network path would make Windows contact that machine.
  const isOffLimits = path.startsWith("\\\\") || !isGranted({ name: "read", path });
  if (isOffLimits || path === dirname(path)) return path;
  return await Deno.realPath(path).catch(async () => {
    return join(await followLinks(dirname(path)), basename(path));
  });
}
