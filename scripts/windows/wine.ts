/** Sets up Deno's own Windows build under Debian's Wine, once, and runs it. */
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { DENO_VERSION, fetchRuntime } from "../release/runtimes.ts";
import { succeeds } from "../support/machine.ts";
import { deno, emptyFolder, output, PROJECT } from "../support/project.ts";

const WINE = "/usr/lib/wine/wine64";
const COMPILER = "x86_64-w64-mingw32-gcc";
const PACKAGES = ["wine", "wine64", "gcc-mingw-w64-x86-64-win32"];

const CACHE = Deno.env.get("XDG_CACHE_HOME") ?? join(homedir(), ".cache");
const FOLDER = join(CACHE, `fileclerk-wine-${DENO_VERSION}`);
const PREFIX = join(FOLDER, "prefix");
const DENO_FOLDER = join(PREFIX, "drive_c", "deno");
const SHIMS = "bcryptprimitives.dll";
const READY = join(FOLDER, "ready");

const WINE_ENV = {
  WINEPREFIX: PREFIX,
  WINEDEBUG: "-all",
  // Nothing here needs .NET, a browser or a desktop menu.
  WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
  LANG: "C.UTF-8",
  LC_ALL: "C.UTF-8",
};

/** A path of this machine, as programs under Wine spell it. */
export function windowsPath(path: string): string {
  return `Z:${path.replaceAll("/", "\\")}`;
}

export async function setUpWine(): Promise<void> {
  await Deno.mkdir(FOLDER, { recursive: true });
  using lock = await Deno.open(join(FOLDER, "lock"), { create: true, write: true });
  await lock.lock(true);
  await installPackages();
  if (!existsSync(READY)) {
    console.log(`Setting up Wine in ${FOLDER}`);
    await createPrefix();
    await installDeno();
    await Deno.writeTextFile(READY, "");
  }
  await buildShims();
  // Wine serves \\fileclerk-test\share from this folder, with no network.
  const share = join(PREFIX, "dosdevices", "unc", "fileclerk-test", "share");
  await Deno.mkdir(share, { recursive: true });
  await deno(["install", "--frozen"]);
}

/** Runs deno.exe in the project, and gives its exit code. */
export async function windowsDeno(args: string[], env: Record<string, string>): Promise<number> {
  const child = new Deno.Command(WINE, {
    args: [join(DENO_FOLDER, "deno.exe"), ...args],
    cwd: PROJECT,
    env: { ...WINE_ENV, DENO_DIR: windowsPath(await packageCache()), NO_COLOR: "1", ...env },
    // deno.exe cannot use a Unix terminal.
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  await Promise.all([
    child.stdout.pipeTo(Deno.stdout.writable, { preventClose: true }),
    child.stderr.pipeTo(Deno.stderr.writable, { preventClose: true }),
  ]);
  return (await child.status).code;
}

/** Repairs the deno.exe in another folder, and gives the command that runs it. */
export async function prepareForWine(
  folder: string,
): Promise<{ command: string; env: Record<string, string> }> {
  await hideVirtualAlloc2(join(folder, "deno.exe"));
  await Deno.copyFile(join(DENO_FOLDER, SHIMS), join(folder, SHIMS));
  return { command: WINE, env: WINE_ENV };
}

async function installPackages(): Promise<void> {
  if (existsSync(WINE) && succeeds(COMPILER, "--version")) return;
  if (Deno.uid() !== 0 || !succeeds("apt-get", "--version")) {
    throw new Error(`This needs Debian or Ubuntu, and: sudo apt-get install ${PACKAGES.join(" ")}`);
  }
  console.log(`Installing ${PACKAGES.join(", ")}`);
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  await output("apt-get", ["update"], { env });
  await output("apt-get", ["install", "-y", "--no-install-recommends", ...PACKAGES], { env });
}

async function createPrefix(): Promise<void> {
  await emptyFolder(PREFIX);
  await output(WINE, ["winecfg", "-v", "win10"], { env: WINE_ENV });
}

async function installDeno(): Promise<void> {
  await emptyFolder(DENO_FOLDER);
  await Deno.writeFile(join(DENO_FOLDER, "deno.exe"), await fetchRuntime("windows-x64"));
  await hideVirtualAlloc2(join(DENO_FOLDER, "deno.exe"));
}

/** Replaced by a rename, since another run may have it loaded. */
async function buildShims(): Promise<void> {
  const built = join(FOLDER, SHIMS);
  const source = join(import.meta.dirname!, "shims.c");
  await output(COMPILER, ["-shared", "-o", built, source, "-lntdll"]);
  await Deno.rename(built, join(DENO_FOLDER, SHIMS));
}

/** Wine 8's VirtualAlloc2 lacks placeholders. V8 looks it up by name, and can do without it. */
async function hideVirtualAlloc2(program: string): Promise<void> {
  const bytes = Buffer.from((await Deno.readFile(program)).buffer);
  const at = bytes.indexOf("VirtualAlloc2\0");
  if (at < 0) throw new Error(`${program} no longer names VirtualAlloc2.`);
  bytes.write("X", at);
  await Deno.writeFile(program, bytes);
}

/** A DENO_DIR of its own, since compiled code is per system, with this machine's npm packages. */
async function packageCache(): Promise<string> {
  const { npmCache } = JSON.parse(await deno(["info", "--json"]));
  const folder = join(FOLDER, "deno_dir");
  const link = join(folder, "npm");
  await Deno.mkdir(folder, { recursive: true });
  if (await Deno.readLink(link).catch(() => undefined) !== npmCache) {
    await Deno.remove(link).catch(() => {});
    await Deno.symlink(npmCache, link);
  }
  return folder;
}
