import { join } from "node:path";
import { CACHE_VARIABLES } from "../../lib/cache/mod.ts";
import { deno, emptyFolder } from "./project.ts";

/** All that the executable may ever do. Its Workers get far less. */
export const PERMISSIONS: string[] = [
  "--no-prompt",
  "--allow-read",
  "--allow-write",
  `--allow-env=${[...CACHE_VARIABLES, "APPDATA", "XDG_CONFIG_HOME"].join(",")}`,
];

const WORKER = "lib/pool/worker.js";

/** Bundles the program into a folder, in chunks that load on first use. Gives its entry point. */
export async function bundle(folder: string): Promise<string> {
  await emptyFolder(folder);
  await deno([
    "bundle",
    "--minify",
    "--code-splitting",
    "--outdir",
    folder,
    "main.ts",
    "lib/pool/worker.ts",
  ]);
  await Deno.writeTextFile(
    join(folder, "deno.json"),
    '{ "unstable": ["worker-options"], "lock": false }\n',
  );
  return join(folder, "main.js");
}

/** The arguments of the `deno compile` that turns a bundle into one executable. */
export function compileArguments(
  folder: string,
  output: string,
  target: string = Deno.build.target,
): string[] {
  const [config, worker, main] = ["deno.json", WORKER, "main.js"].map((name) => join(folder, name));
  return [
    "compile",
    "--no-check",
    ...PERMISSIONS,
    "--config",
    config!,
    "--include",
    worker!,
    "--target",
    target,
    "--output",
    output,
    main!,
  ];
}
