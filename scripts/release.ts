/** Makes a release in `dist/`: everything, or only what is named, such as `packages` or `linux-x64`. */
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { type App, readFiles } from "./release/app.ts";
import { compile, TARGETS } from "./release/executable.ts";
import { NOTICES, writeListings } from "./release/listings.ts";
import { makeMcpBundle } from "./release/mcpb.ts";
import { makeTarball, TARBALL } from "./release/npm.ts";
import { makePortable } from "./release/portable.ts";
import { RUNTIMES, type System } from "./release/runtimes.ts";
import { bundle } from "./support/bundle.ts";
import { DIST, PROJECT } from "./support/project.ts";

const BUNDLES = Object.keys(RUNTIMES).map((system) => `${system}.mcpb`);
const ALL = ["portable", "npm", ...BUNDLES, ...Object.keys(TARGETS)];
/** `listings` builds nothing, and only describes the files that are there. */
const GROUPS = new Map([["packages", ["npm", ...BUNDLES]], ["listings", []]]);

async function release(names: string[], out: string): Promise<void> {
  const wanted = names.flatMap((name) => GROUPS.get(name) ?? name);
  const unknown = wanted.find((name) => !ALL.includes(name));
  if (unknown) {
    throw new Error(
      `There is no target "${unknown}". Choose from: ${[...GROUPS.keys(), ...ALL].join(", ")}`,
    );
  }
  if (Deno.env.has("DENORT_BIN") && wanted.some((name) => name in TARGETS)) {
    throw new Error("DENORT_BIN is set, and a release is only built on Deno's own base runtime.");
  }
  const papers = {
    LICENSE: await Deno.readFile(join(PROJECT, "LICENSE")),
    [NOTICES]: await Deno.readFile(join(PROJECT, "lib", "cli", "notices.txt")),
  };
  if (wanted.length > 0) await bundle(join(out, "bundle"));
  for (const name of wanted) {
    try {
      await build(name, { program: readFiles(join(out, "bundle")), papers }, out);
      console.log(`Built ${name}`);
    } catch (error) {
      fail(error);
    }
  }
  await Deno.writeFile(join(out, NOTICES), papers[NOTICES]);
  writeListings(out, Deno.env.get("GITHUB_REPOSITORY") ?? "OWNER/fileclerk");
}

/** If it fails, no older file of its name is left. */
async function build(name: string, app: App, out: string): Promise<void> {
  const target = TARGETS[name];
  if (target) {
    return void await compile(join(out, "bundle"), join(out, `fileclerk-${name}`), target);
  }
  const save = async (
    file: string,
    make: (app: App) => Uint8Array | Promise<Uint8Array>,
  ): Promise<void> => {
    await rm(join(out, file), { force: true });
    await Deno.writeFile(join(out, file), await make(app));
  };
  if (name === "portable") return await save("fileclerk-portable.zip", makePortable);
  if (name === "npm") return await save(TARBALL, makeTarball);
  await save(`fileclerk-${name}`, (app) => makeMcpBundle(name.replace(".mcpb", "") as System, app));
}

function fail(error: unknown): void {
  console.error((error as Error).message);
  Deno.exitCode = 1;
}

try {
  const { values, positionals } = parseArgs({
    options: { out: { type: "string", default: DIST } },
    allowPositionals: true,
  });
  await release(positionals.length > 0 ? positionals : ALL, resolve(values.out));
} catch (error) {
  fail(error);
}
