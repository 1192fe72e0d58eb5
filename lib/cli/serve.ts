import type { Features } from "../app/tool.ts";
import { VERSION } from "../base/version.ts";
import type { Command } from "./command.ts";
import {
  describeUnknownLanguage,
  findLanguage,
  readExcludes,
  readSettings,
  SERVER_FLAGS,
} from "./launch.ts";
import { warnAboutLaunch } from "./launch_warnings.ts";
import { say, warn } from "./terminal.ts";

/** How long a server whose client has left still waits for its warnings. */
const WARNINGS_GRACE_MS = 500;

export function serveCommand(features: Features): Command {
  return {
    name: "",
    operands: "[FOLDER...]",
    summary: "Serve the folders to an MCP client, such as Claude, on stdio",
    flags: { ...SERVER_FLAGS, version: { help: "Show the version" } },
    async run(folders, flags) {
      if (flags.version) {
        say(`fileclerk ${VERSION}`);
        return 0;
      }
      // A bundle's user types the language, and would see no reason for a server that stops.
      const language = findLanguage(flags);
      if (!language) warn(`${describeUnknownLanguage(flags)} English is used.`);
      const settings = readSettings(folders, flags);
      if (Deno.stdin.isTerminal()) {
        warn(
          "FileClerk is waiting for an MCP client. To connect one, press Ctrl+C and run: fileclerk install",
        );
      }
      const { serve } = await import("../mcp/server.ts");
      const warnings = warnAboutLaunch(settings.scope, readExcludes(flags));
      await serve(features, language ?? "en", settings);
      await waitAtMost(WARNINGS_GRACE_MS, warnings);
      return 0;
    },
  };
}

async function waitAtMost(milliseconds: number, work: Promise<void>): Promise<void> {
  const timeUp = Promise.withResolvers<void>();
  const timer = setTimeout(timeUp.resolve, milliseconds);
  await Promise.race([work, timeUp.promise]);
  clearTimeout(timer);
}
