/** A package whose `fileclerk` command needs only Node. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import { VERSION } from "../../lib/base/version.ts";
import { QUIET_ENV } from "../../lib/install/entry.ts";
import { deno, output } from "../support/project.ts";
import { plant } from "../support/tree.ts";
import { type App, listRunArguments, moveInto, SUMMARY } from "./app.ts";
import type { Launch } from "./npm_launcher.ts";
import { DENO_VERSION } from "./runtimes.ts";

export const TARBALL = `fileclerk-${VERSION}.tgz`;

const MANIFEST = {
  name: "fileclerk",
  version: VERSION,
  description: SUMMARY,
  license: "MIT",
  bin: { fileclerk: "fileclerk.mjs" },
  engines: { node: ">=18" },
  dependencies: { deno: DENO_VERSION },
};

/** It is put together outside the project, where a `package.json` would break `deno task`. */
export async function makeTarball({ program, papers }: App): Promise<Uint8Array> {
  const content = createHash("sha256").update(DENO_VERSION);
  for (const bytes of Object.values(program)) content.update(bytes);
  const launch: Launch = {
    build: `${VERSION}-${content.digest("hex").slice(0, 8)}`,
    args: listRunArguments((name) => `./${name}`),
    env: QUIET_ENV,
  };
  const launcher = await deno(["bundle", "--quiet", "scripts/release/npm_launcher.ts"]);
  const cwd = await Deno.makeTempDir({ prefix: "fileclerk-npm-" });
  try {
    plant(cwd, {
      "package.json": JSON.stringify(MANIFEST, null, 2),
      "launch.json": JSON.stringify(launch, null, 2),
      "fileclerk.mjs": `#!/usr/bin/env node\n${launcher}`,
      ...papers,
      ...moveInto("program", program),
    });
    await output("npm", ["pack", "--silent"], { cwd });
    return await Deno.readFile(join(cwd, TARBALL));
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
}
