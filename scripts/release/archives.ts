/** The zipped forms of a release: an MCP bundle for each executable, and the portable archive. */
import { join } from "node:path";
import { VERSION } from "../../lib/base/version.ts";
import { FEATURES } from "../../tools/mod.ts";
import { LAUNCH_FLAGS } from "../support/bundle.ts";
import { pathsIn } from "../support/tree.ts";
import { zip, type ZipContent } from "../support/zip.ts";

type Papers = Record<string, ZipContent>;

const PLATFORMS: Record<string, string> = { linux: "linux", windows: "win32" };

/** On macOS, Claude Desktop unpacks a bundle's program without its permission to run. */
export function hasMcpBundle(release: string): boolean {
  return !release.startsWith("macos");
}

/** The manifest of the bundle for a release such as `windows-x64`. */
export function manifestOf(release: string) {
  const program = `server/fileclerk${release.startsWith("windows") ? ".exe" : ""}`;
  const tools = FEATURES.tools.filter(({ isForViews }) => !isForViews);
  return {
    manifest_version: "0.3",
    name: "fileclerk",
    display_name: "FileClerk",
    version: VERSION,
    description:
      "Read, search and tidy the folders that you choose, with undo, and calculate exactly.",
    author: { name: "The FileClerk project" },
    license: "MIT",
    server: {
      type: "binary",
      entry_point: program,
      mcp_config: { command: `\${__dirname}/${program}`, args: ["${user_config.folders}"] },
    },
    tools: tools.map(({ name, title }) => ({ name, description: title })),
    prompts_generated: true,
    user_config: {
      folders: {
        type: "directory",
        title: "Folders",
        description: "The folders that FileClerk may read and tidy",
        multiple: true,
        required: true,
      },
    },
    compatibility: { platforms: [PLATFORMS[release.split("-")[0]!]] },
  };
}

/** An `.mcpb` file. `papers` are the licence and the notices. */
export function mcpBundle(release: string, executable: string, papers: Papers): Uint8Array {
  const manifest = manifestOf(release);
  const program = manifest.server.entry_point;
  return zip({
    "manifest.json": JSON.stringify(manifest, null, 2),
    [program]: Deno.readFileSync(executable),
    ...papers,
  }, { programs: [program] });
}

/** The bundle with a launcher for each shell, for people who have Deno. */
export function portableArchive(bundleFolder: string, papers: Papers): Uint8Array {
  const paths = pathsIn(bundleFolder).filter((path) => !path.endsWith("/"));
  const bundle = paths.map((path) => [path, Deno.readFileSync(join(bundleFolder, path))]);
  const run = `deno run ${LAUNCH_FLAGS.join(" ")}`;
  const files: Papers = {
    ...Object.fromEntries(bundle),
    ...papers,
    "fileclerk": `#!/bin/sh\nexec ${run} "$(dirname "$0")/main.js" "$@"\n`,
    "fileclerk.cmd": `@${run} "%~dp0main.js" %*\r\n`,
  };
  const inFolder = Object.entries(files).map(([path, content]) => [`fileclerk/${path}`, content]);
  return zip(Object.fromEntries(inFolder), { programs: ["fileclerk/fileclerk"] });
}
