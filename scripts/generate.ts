/** Rebuilds the files that are made from others. With `--check`, fails if any has drifted. */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import wabt from "wabt";
import { FEATURES } from "../tools/mod.ts";
import { bundledPackages } from "./licenses/bundled.ts";
import { thirdPartyNotices } from "./licenses/mod.ts";
import { writeLimits } from "./support/limits.ts";
import { deno, PROJECT } from "./support/project.ts";
import { toolReference } from "./support/reference.ts";

const BANNER =
  "// Made by `deno task generate` from ../browser. Maps include d3-hierarchy (ISC, Mike Bostock),\n" +
  "// and plans jsdiff (BSD-3-Clause, Kevin Decker).\n";

async function formatted(markdown: string): Promise<string> {
  const file = await Deno.makeTempFile({ suffix: ".md" });
  await Deno.writeTextFile(file, markdown);
  await deno(["fmt", "--no-config", "--line-width=100", file]);
  return await Deno.readTextFile(file).finally(() => Deno.remove(file));
}

async function assembled(path: string): Promise<Uint8Array> {
  const text = await Deno.readTextFile(join(PROJECT, path));
  const module = (await wabt()).parseWat(path, text, { relaxed_simd: true });
  module.validate();
  return module.toBinary({}).buffer;
}

const made = new Map<string, string | Uint8Array>([
  ["docs/tools.md", await formatted(toolReference(FEATURES))],
  ["docs/limits.md", await formatted(writeLimits())],
]);
for (const view of ["figures", "map", "plan", "saved_map"]) {
  const script = await deno([
    "bundle",
    "--platform=browser",
    "--minify",
    `lib/views/browser/${view}.ts`,
  ]);
  made.set(`lib/views/built/${view}.js`, BANNER + script);
}
made.set("lib/cli/notices.txt", thirdPartyNotices(await bundledPackages()));
made.set("lib/ocr/network/kernel.wasm", await assembled("lib/ocr/network/kernel.wat"));
for (const [path, content] of made) {
  const bytes = Buffer.from(content);
  if (!Deno.args.includes("--check")) await Deno.writeFile(join(PROJECT, path), bytes);
  else if (!bytes.equals(await Deno.readFile(join(PROJECT, path)))) {
    console.error(`${path} is out of date. Run: deno task generate`);
    Deno.exitCode = 1;
  }
}
