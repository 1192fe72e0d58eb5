/** Whole trees of files, to build and to compare. */
import { createHash } from "node:crypto";
import { dirname, join } from "node:path";

/** Contents by path. A path that ends in a slash is an empty folder. */
export type Files = Record<string, string | Uint8Array>;

export function plant(root: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    Deno.mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
    if (name.endsWith("/")) continue;
    Deno.writeFileSync(
      path,
      typeof content === "string" ? new TextEncoder().encode(content) : content,
    );
  }
}

/** Every path under a folder, in order. `.fileclerk` is left out unless asked for. */
export function pathsIn(root: string, { withState = false } = {}, folder = ""): string[] {
  return Array.from(Deno.readDirSync(join(root, folder))).flatMap(({ name, isDirectory }) => {
    if (name === ".fileclerk" && !withState) return [];
    return isDirectory
      ? [`${folder}${name}/`, ...pathsIn(root, { withState }, `${folder}${name}/`)]
      : [folder + name];
  }).sort();
}

/** Names, bytes, permissions and modification times: all that an undo must restore. */
export function snapshot(root: string, options?: { withState: boolean }): Record<string, string> {
  return Object.fromEntries(
    pathsIn(root, options).map((name) => {
      const path = join(root, name);
      const { isFile, isSymlink, mode, mtime } = Deno.lstatSync(path);
      if (!isFile) return [name, isSymlink ? `link ${Deno.readLinkSync(path)}` : `folder ${mode}`];
      return [
        name,
        `${createHash("sha256").update(Deno.readFileSync(path)).digest("hex")} ${mode} ${
          Number(mtime)
        }`,
      ];
    }),
  );
}
