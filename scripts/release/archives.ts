/** The zipped forms of a release: an MCP bundle for each executable, and the portable archive. */
import { type Zippable, zipSync } from "fflate";
import { join } from "node:path";
import { VERSION } from "../../lib/base/version.ts";
import { FEATURES } from "../../tools/mod.ts";
import { LAUNCH_FLAGS } from "../support/bundle.ts";
import { pathsIn } from "../support/tree.ts";

const UNIX = 3;
const EXECUTABLE = { os: UNIX, attrs: 0o100755 * 0x10000 };
const PLATFORMS: Record<string, string> = { linux: "linux", windows: "win32" };

const bytes = (text: string): Uint8Array => new TextEncoder().encode(text);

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
export function mcpBundle(release: string, executable: string, papers: Zippable): Uint8Array {
  const manifest = manifestOf(release);
  return zipSync({
    "manifest.json": bytes(JSON.stringify(manifest, null, 2)),
    [manifest.server.entry_point]: [Deno.readFileSync(executable), EXECUTABLE],
    ...papers,
  });
}

/** The bundle with a launcher for each shell, for people who have Deno. */
export function portableArchive(bundleFolder: string, papers: Zippable): Uint8Array {
  const paths = pathsIn(bundleFolder).filter((path) => !path.endsWith("/"));
  const files = paths.map((path) => [path, Deno.readFileSync(join(bundleFolder, path))]);
  const run = `deno run ${LAUNCH_FLAGS.join(" ")}`;
  return zipSync({
    fileclerk: {
      ...Object.fromEntries(files),
      ...papers,
      "fileclerk": [bytes(`#!/bin/sh\nexec ${run} "$(dirname "$0")/main.js" "$@"\n`), EXECUTABLE],
      "fileclerk.cmd": bytes(`@${run} "%~dp0main.js" %*\r\n`),
    },
  }, { level: 9 });
}
