/** The licences of the packages that the program is built from. */
import { join } from "node:path";
import { deno } from "../support/project.ts";

interface Graph {
  modules: { npmPackage?: string }[];
  npmPackages: Record<
    string,
    { name: string; version: string; dependencies: string[]; localPath: string }
  >;
}

const EMBEDDED =
  `FileClerk includes the software below. The source of each npm package is on npm, under
its name and version.

The executables also contain the Deno runtime (MIT), with V8 (BSD-3-Clause) and the Rust crates that
Deno is built from: https://github.com/denoland/deno
@hyzyla/pdfium contains PDFium, copyright The PDFium Authors (BSD-3-Clause and Apache-2.0), and the
libraries that it bundles: https://pdfium.googlesource.com/pdfium/+/main/LICENSE`;

export async function thirdPartyNotices(): Promise<string> {
  const used = new Set<string>();
  let packages: Graph["npmPackages"] = {};
  for (const entry of ["main.ts", "lib/views/browser/saved_map.ts"]) {
    const graph: Graph = JSON.parse(await deno(["info", "--json", entry]));
    packages = { ...packages, ...graph.npmPackages };
    for (const { npmPackage } of graph.modules) if (npmPackage) used.add(npmPackage);
  }
  for (const id of used) for (const dependency of packages[id]!.dependencies) used.add(dependency);
  const notices = [...used].sort().filter((id) => !id.startsWith("@types/")).map((id) => {
    const { name, version, localPath } = packages[id]!;
    const read = (file: string): string => Deno.readTextFileSync(join(localPath, file)).trim();
    const files = Array.from(Deno.readDirSync(localPath)).filter(({ name, isFile }) =>
      isFile && /^(licen[cs]e|notice|copying)/i.test(name)
    );
    const { license = "see below" } = JSON.parse(read("package.json"));
    return [`${name} ${version} (${license})`, ...files.map((file) => read(file.name))].join(
      "\n\n",
    );
  });
  return `${[EMBEDDED, ...new Set(notices)].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
