/** Rebuilds the files that are made from others. With `--check`, fails if any has drifted. */
import { join } from "node:path";
import { FEATURES } from "../tools/mod.ts";
import { bundledPackages } from "./licenses/bundled.ts";
import { thirdPartyNotices } from "./licenses/mod.ts";
import { deno, PROJECT } from "./support/project.ts";
import { toolReference } from "./support/reference.ts";

const BANNER =
  "// Made by `deno task generate` from ../browser. Maps include d3-hierarchy (ISC, Mike Bostock).\n";

async function formatted(markdown: string): Promise<string> {
  const file = await Deno.makeTempFile({ suffix: ".md" });
  await Deno.writeTextFile(file, markdown);
  await deno(["fmt", "--no-config", "--line-width=100", file]);
  return await Deno.readTextFile(file).finally(() => Deno.remove(file));
}

const made = new Map([["docs/tools.md", await formatted(toolReference(FEATURES))]]);
for (const view of ["map", "plan", "saved_map"]) {
  const script = await deno([
    "bundle",
    "--platform=browser",
    "--minify",
    `lib/views/browser/${view}.ts`,
  ]);
  made.set(`lib/views/built/${view}.js`, BANNER + script);
}
made.set("lib/cli/notices.txt", thirdPartyNotices(await bundledPackages()));
for (const [path, text] of made) {
  if (!Deno.args.includes("--check")) await Deno.writeTextFile(join(PROJECT, path), text);
  else if (await Deno.readTextFile(join(PROJECT, path)) !== text) {
    console.error(`${path} is out of date. Run: deno task generate`);
    Deno.exitCode = 1;
  }
}
