/**
 * The npm package's command, which Node runs. It copies the program and Deno to a folder of their
 * own and starts them there: under `node_modules` a Worker cannot load WebAssembly, and npx's folder
 * does not last.
 */
import { spawn } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { createRequire } from "node:module";
import { constants, homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

/** The package's `launch.json`. */
export interface Launch {
  /** Names the copy's folder, and changes with its content. */
  build: string;
  /** Deno's. A path in the copy begins with `./`. */
  args: string[];
  env: Record<string, string>;
}

const PACKAGE = dirname(fileURLToPath(import.meta.url));
const DENO = process.platform === "win32" ? "deno.exe" : "deno";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function findProgramsFolder(): string {
  const { XDG_DATA_HOME = "", LOCALAPPDATA = join(homedir(), "AppData", "Local") } = process.env;
  if (isAbsolute(XDG_DATA_HOME)) return XDG_DATA_HOME;
  if (process.platform === "win32") return join(LOCALAPPDATA, "Programs");
  return join(
    homedir(),
    process.platform === "darwin" ? "Library/Application Support" : ".local/share",
  );
}

/** The copy appears whole or not at all, so two first launches at once are safe. */
function copyTo(folder: string): void {
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}.draft-`);
  try {
    cpSync(join(PACKAGE, "program"), draft, { recursive: true });
    copyFileSync(
      createRequire(import.meta.url)("deno/install_api.cjs").runInstall(),
      join(draft, DENO),
    );
    chmodSync(join(draft, DENO), 0o755);
    renameSync(draft, folder);
  } catch (error) {
    if (!existsSync(join(folder, DENO))) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function fail(error: Error): never {
  console.error(`fileclerk: could not be set up in ${folder}: ${error.message}`);
  process.exit(1);
}

const { build, args, env }: Launch = JSON.parse(readFileSync(join(PACKAGE, "launch.json"), "utf8"));
const folder = join(findProgramsFolder(), "fileclerk", build);
try {
  if (!existsSync(join(folder, DENO))) copyTo(folder);
} catch (error) {
  fail(error as Error);
}
const located = args.map((arg) => arg.startsWith("./") ? join(folder, arg) : arg);
const server = spawn(join(folder, DENO), [...located, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, ...env },
});
for (const signal of SIGNALS) process.on(signal, () => server.kill(signal));
server.on("error", fail);
server.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal!]));
