/** Makes `dist/fileclerk` for this machine. */
import { join } from "node:path";
import { compile } from "./release/executable.ts";
import { bundle } from "./support/bundle.ts";
import { DIST } from "./support/project.ts";

try {
  await bundle(join(DIST, "bundle"));
  console.log(await compile(join(DIST, "bundle"), join(DIST, "fileclerk"), Deno.build.target));
} catch (error) {
  console.error((error as Error).message);
  Deno.exit(1);
}
