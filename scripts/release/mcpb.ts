/** A bundle that Claude Desktop installs on a double click: the program, and Deno to run it. */
import { VERSION } from "../../lib/base/version.ts";
import { QUIET_ENV } from "../../lib/install/entry.ts";
import { FEATURES } from "../../tools/mod.ts";
import { zip } from "../support/zip.ts";
import { type App, listRunArguments, moveInto, SUMMARY, writeShellLaunch } from "./app.ts";
import { drawIcon } from "./icon.ts";
import { fetchRuntime, nameRuntime, type System } from "./runtimes.ts";

const PLATFORMS: Record<string, string> = { linux: "linux", macos: "darwin", windows: "win32" };

const DESCRIPTION = "Ask Claude what is in your folders, what you spent this year, or to fill in " +
  "a form, and FileClerk does it on this computer. It reaches only the folders that you choose, and " +
  "has no access to the internet. Every change is shown first and can be undone.";

/** A host may unpack every file without its permission to run, so the shell runs this one. */
const START = `here=$(dirname "$0")
[ -x "$here/deno" ] || chmod u+x "$here/deno" || exit
${writeShellLaunch('"$here/deno"')}`;

/** A list of folders is expanded only where it is a whole argument. */
const SETTINGS = [
  "--read-only=${user_config.read_only}",
  "--lang=${user_config.language}",
  "${user_config.folders}",
];

const USER_CONFIG = {
  folders: {
    type: "directory",
    title: "Folders / Carpetas / Pastas",
    description: "The folders that FileClerk may use, such as Downloads and Documents",
    multiple: true,
    required: true,
  },
  read_only: {
    type: "boolean",
    title: "Read only / Solo lectura / Somente leitura",
    description: "Let it read and total, but change nothing",
    default: false,
  },
  language: {
    type: "string",
    title: "Language / Idioma",
    description: "English, Español or Português: for the names of the folders that it makes",
    default: "English",
  },
};

export async function makeMcpBundle(system: System, { program, papers }: App): Promise<Uint8Array> {
  const runtime = nameRuntime(system);
  const server = {
    ...program,
    [runtime]: await fetchRuntime(system),
    ...runtime === "deno" && { "start.sh": START },
  };
  return zip({
    "manifest.json": JSON.stringify(writeManifest(system), null, 2),
    "icon.png": await drawIcon(),
    ...papers,
    ...moveInto("server", server),
  }, { programs: [`server/${runtime}`] });
}

function writeManifest(system: System): object {
  const locate = (name: string): string => `\${__dirname}/server/${name}`;
  const runtime = nameRuntime(system);
  const launch = runtime === "deno"
    ? { command: "/bin/sh", args: [locate("start.sh"), ...SETTINGS] }
    : {
      command: locate(runtime),
      args: [...listRunArguments(locate), ...SETTINGS],
      env: QUIET_ENV,
    };
  const tools = FEATURES.tools.filter(({ isForViews }) => !isForViews);
  return {
    manifest_version: "0.3",
    name: "fileclerk",
    display_name: "FileClerk",
    version: VERSION,
    description: SUMMARY,
    long_description: DESCRIPTION,
    icon: "icon.png",
    author: { name: "The FileClerk project" },
    license: "MIT",
    server: { type: "binary", entry_point: `server/${runtime}`, mcp_config: launch },
    tools: tools.map(({ name, title }) => ({ name, description: title })),
    // Another language, or read-only, lists other tools.
    tools_generated: true,
    prompts_generated: true,
    user_config: USER_CONFIG,
    compatibility: { platforms: [PLATFORMS[system.split("-")[0]!]] },
  };
}
