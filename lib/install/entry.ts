import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "../base/errors.ts";
import { environment } from "../base/permissions.ts";
import { quote } from "../base/words.ts";
import { CACHE_VARIABLES, cacheFolder } from "../cache/mod.ts";
import type { Scope } from "../sandbox/scope.ts";

/**
 * Left alone, V8 lets each Worker's short-lived strings take over 100 MB, and a heap grow to four
 * times what is in use. It is hardly faster for either.
 */
export const V8_FLAGS = "--v8-flags=--max-semi-space-size=4,--heap-growing-percent=20";
/** Lets it ask how much room a drive has, before it unpacks an archive. */
export const FREE_SPACE_FLAG = "--allow-sys=statfs";
/** Keeps Deno from looking for updates, or for a `package.json` around it, and from making a `node`. */
export const QUIET_ENV: Record<string, string> = {
  DENO_NO_UPDATE_CHECK: "1",
  DENO_NO_PACKAGE_JSON: "1",
  DENO_DISABLE_NODE_SHIM: "1",
};
/** They move Deno's packages, and a client does not pass on the variables of the user's shell. */
const PACKAGE_VARIABLES = ["DENO_DIR", "XDG_CACHE_HOME"];

export interface LaunchEntry {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** The command that starts this very program on these folders, from anywhere. */
export function launchEntry({ roots, readOnly }: Scope, options: string[]): LaunchEntry {
  const command = Deno.execPath();
  if (Deno.build.standalone) return { command, args: [...options, ...roots] };
  if (!Deno.mainModule.startsWith("file:")) {
    throw new UserError(`Download FileClerk first: ${quote(Deno.mainModule)} is not a file.`);
  }
  const script = fileURLToPath(Deno.mainModule);
  const program = dirname(script);
  const cache = options.includes("--no-cache") ? undefined : cacheFolder();
  const own = cache ? [cache] : [];
  const writable = readOnly ? own : [...roots, ...own];
  return {
    command,
    args: [
      "run",
      "--no-prompt",
      V8_FLAGS,
      `--config=${join(program, "deno.json")}`,
      // Its own folder is readable so that it can start Workers.
      `--allow-read=${grantOf([...roots, program, ...own])}`,
      ...writable.length > 0 ? [`--allow-write=${grantOf(writable)}`] : [],
      `--allow-env=${CACHE_VARIABLES.join(",")}`,
      ...readOnly ? [] : [FREE_SPACE_FLAG],
      script,
      ...options,
      ...roots,
    ],
    env: { ...QUIET_ENV, ...packageSettings() },
  };
}

/** Without these, Deno would look for its packages elsewhere, and download them all again. */
function packageSettings(): Record<string, string> {
  const env: Record<string, string> = {};
  for (const name of PACKAGE_VARIABLES) {
    const folder = environment(name);
    if (folder) env[name] = resolve(folder);
  }
  return env;
}

/** Deno documents `,,` for a comma inside a path, but 2.9 will not start with it. */
function grantOf(paths: string[]): string {
  const withComma = paths.find((path) => path.includes(","));
  if (withComma === undefined) return paths.join(",");
  throw new UserError(
    `Cannot install with ${quote(withComma)}: Deno cannot be limited to a path that has a comma. ` +
      "Use the fileclerk executable, which can, or a folder whose path has none.",
  );
}
