import { run } from "./lib/cli/mod.ts";
import { FEATURES } from "./tools/mod.ts";

if (import.meta.main) Deno.exit(await run(Deno.args, FEATURES));
