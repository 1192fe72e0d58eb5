/** Where each client keeps its list of MCP servers. */
import { posix, resolve, win32 } from "node:path";
import { UserError } from "../base/errors.ts";
import { environment, isGranted } from "../base/permissions.ts";
import { tryLstat } from "../fs/stat.ts";

export const SERVER_NAME = "fileclerk";

/** What a path depends on, so that each system's can be worked out on any other. */
export interface Machine {
  os: typeof Deno.build.os;
  variable(name: string): string | undefined;
  exists(path: string): boolean;
}

export interface Client {
  title: string;
  /** The key that servers are listed under. */
  key: string;
  restart: string;
  entryExtras?: Record<string, string>;
  /** It rewrites its own file as it runs, so the user is given its command instead. */
  isSelfManaged?: boolean;
  /** `under` gives a path below the folder that an environment variable names. */
  config(under: (variable: string, ...names: string[]) => string, machine: Machine): string;
}

const DESKTOP_FILE = "claude_desktop_config.json";
/** The Microsoft Store's build of Claude Desktop has a private copy of the roaming folder. */
const STORE_FOLDER = ["Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming", "Claude"];

/** Where desktop programs keep their settings: a variable, and the names below it. */
function settingsFolder({ os, variable }: Machine): [string, ...string[]] {
  if (os === "windows") return ["APPDATA"];
  if (os === "darwin") return ["HOME", "Library", "Application Support"];
  return variable("XDG_CONFIG_HOME") ? ["XDG_CONFIG_HOME"] : ["HOME", ".config"];
}

const home = ({ os }: Machine): string => os === "windows" ? "USERPROFILE" : "HOME";

export const CLIENTS: Record<string, Client> = {
  "claude-desktop": {
    title: "Claude Desktop",
    key: "mcpServers",
    restart: "quit Claude Desktop completely (closing its window is not enough) and open it again.",
    config(under, machine) {
      if (machine.os === "windows") {
        const store = under("LOCALAPPDATA", ...STORE_FOLDER);
        if (machine.exists(store)) return win32.join(store, DESKTOP_FILE);
      }
      return under(...settingsFolder(machine), "Claude", DESKTOP_FILE);
    },
  },
  "claude-code": {
    title: "Claude Code",
    key: "mcpServers",
    restart: "start Claude Code again.",
    isSelfManaged: true,
    config: (under, machine) => under(home(machine), ".claude.json"),
  },
  "cursor": {
    title: "Cursor",
    key: "mcpServers",
    restart: "restart Cursor.",
    config: (under, machine) => under(home(machine), ".cursor", "mcp.json"),
  },
  "vscode": {
    title: "VS Code",
    key: "servers",
    restart: 'open VS Code and run "MCP: List Servers".',
    entryExtras: { type: "stdio" },
    config: (under, machine) => under(...settingsFolder(machine), "Code", "User", "mcp.json"),
  },
  "vscode-workspace": {
    title: "VS Code, for this workspace",
    key: "servers",
    restart: 'open this folder in VS Code and run "MCP: List Servers".',
    entryExtras: { type: "stdio" },
    config: () => resolve(".vscode", "mcp.json"),
  },
};

const THIS_MACHINE: Machine = {
  os: Deno.build.os,
  variable: environment,
  exists: (path) => isGranted({ name: "read", path }) && tryLstat(path) !== undefined,
};

export function configPath(client: Client, machine: Machine = THIS_MACHINE): string {
  return client.config((variable, ...names) => {
    const base = machine.variable(variable);
    if (base) return (machine.os === "windows" ? win32 : posix).join(base, ...names);
    throw new UserError(
      `Cannot find ${client.title}'s configuration without ${variable}. Give --config FILE.`,
    );
  }, machine);
}
