/** The npm packages that really end up in a release. */
import { join } from "node:path";
import { bundle } from "../support/bundle.ts";
import { deno } from "../support/project.ts";
import { pathsIn } from "../support/tree.ts";

interface Graph {
  modules: { npmPackage?: string }[];
  npmPackages: Record<string, { name: string; version: string; localPath: string }>;
}

const VIEWS = ["figures", "map", "plan", "saved_map"].map((name) => `lib/views/browser/${name}.ts`);

/** The folder of each package that the program imports, or that gave code to a bundle. */
export async function bundledPackages(): Promise<string[]> {
  const { modules, npmPackages }: Graph = JSON.parse(await deno(["info", "--json", "main.ts"]));
  // WebAssembly and data are copied beside the bundle, and appear in no source map.
  const imported = new Set(modules.map(({ npmPackage }) => npmPackage));
  const sources = await bundledSources();
  const folders = Object.entries(npmPackages)
    .filter(([id, { name, version }]) =>
      imported.has(id) || sources.includes(`/${name}/${version}/`)
    )
    .filter(([id]) => !id.startsWith("@types/"))
    .map(([, { localPath }]) => localPath);
  return [...new Set(folders)];
}

/** The paths of all the files that the program and its views were bundled from, a line each. */
async function bundledSources(): Promise<string> {
  const folder = await Deno.makeTempDir();
  try {
    const withMaps = "--sourcemap=external";
    await bundle(join(folder, "program"), [withMaps]);
    const views = join(folder, "views");
    await deno(["bundle", "--platform=browser", withMaps, "--outdir", views, ...VIEWS]);
    return pathsIn(folder)
      .filter((path) => path.endsWith(".map"))
      .flatMap((path) => JSON.parse(Deno.readTextFileSync(join(folder, path))).sources)
      .join("\n");
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
