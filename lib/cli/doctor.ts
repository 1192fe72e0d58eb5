import { isAbsolute } from "node:path";
import { reasonOf } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import { checkFolder, checkPattern, checkSandbox, type FolderUse } from "../install/checks.ts";
import { type Client, CLIENTS } from "../install/clients.ts";
import { type Finding, REINSTALL } from "../install/finding.ts";
import { allowsAll, checkGrants, checkProgram, parseLaunch } from "../install/launch_check.ts";
import { checkIndex } from "./clear_index.ts";
import { type Command, type Flags, parseFlags } from "./command.ts";
import { chooseClient, CLIENT_FLAGS, findConfig } from "./install.ts";
import { expandHome, fullPath, readExcludes, readSettings, SERVER_FLAGS } from "./launch.ts";
import { say } from "./terminal.ts";

/** The folders to check, by path. */
type Folders = Map<string, FolderUse>;

export const doctor: Command = {
  name: "doctor",
  operands: "[FOLDER...]",
  summary: "Check the configuration, the folders and the sandbox, and say how to fix them",
  flags: {
    ...CLIENT_FLAGS,
    exclude: { ...SERVER_FLAGS.exclude, help: "Check that this hides something in the folders" },
  },
  async run(given, flags) {
    const folders: Folders = new Map(given.map((path) => [fullPath(path), { needsWrite: true }]));
    const findings = await checkClients(flags, folders);
    for (const [folder, use] of folders) {
      findings.push(await checkFolder(folder, use));
    }
    findings.push(...await checkPatterns([...folders.keys()], flags));
    findings.push(await checkSandbox([...folders.keys()]));
    findings.push(checkIndex());
    return report(findings);
  },
};

/** Checks the client that was named or, if no folder was either, every client. */
async function checkClients(flags: Flags, folders: Folders): Promise<Finding[]> {
  const isNamed = flags.client !== undefined || flags.config !== undefined;
  const hasFolders = folders.size > 0;
  if (hasFolders && !isNamed) return [];
  const findings: Finding[] = [];
  for (const client of isNamed ? [chooseClient(flags)] : Object.values(CLIENTS)) {
    try {
      findings.push(...await checkClient(client, flags, folders));
    } catch (error) {
      const cure = `Fix that, or move the file away. ${REINSTALL}`;
      findings.push({ text: `${client.title}: ${reasonOf(error)}`, cure });
    }
  }
  if (findings.length > 0 || hasFolders) return findings;
  const where = isNamed
    ? findConfig(chooseClient(flags), flags).path
    : "any client's configuration";
  return [{
    text: `FileClerk is not installed in ${where}`,
    cure: "Run: fileclerk install FOLDER",
  }];
}

/** Checks a client's entry, if it has one, and adds the folders that it names. */
async function checkClient(client: Client, flags: Flags, folders: Folders): Promise<Finding[]> {
  const { entry, path } = findConfig(client, flags);
  if (!entry) return [];
  const title = `${client.title} (${path})`;
  const launch = parseLaunch(entry);
  const server = parseFlags({ ...doctor, flags: SERVER_FLAGS }, launch.serverArgs);
  const needsWrite = !server.flags["read-only"];
  const findings = checkProgram(launch, title);
  for (const written of server.operands) {
    if (!isAbsolute(expandHome(written))) {
      const text = `${written} is a relative path, and a client starts FileClerk anywhere`;
      findings.push({ text, cure: REINSTALL });
      continue;
    }
    const folder = fullPath(written);
    findings.push(...checkGrants(launch, title, folder, needsWrite));
    const earlier = folders.get(folder);
    folders.set(folder, {
      needsWrite: needsWrite || earlier?.needsWrite === true,
      hasAllowAll: allowsAll(launch) && (!earlier || earlier.hasAllowAll),
    });
  }
  if (server.operands.length === 0) {
    findings.push({ text: `${client.title} gives FileClerk no folder`, cure: REINSTALL });
  }
  return [...findings, ...await checkPatterns(server.operands, server.flags)];
}

async function checkPatterns(folders: string[], flags: Flags): Promise<Finding[]> {
  const patterns = readExcludes(flags);
  if (patterns.length === 0) return [];
  const { scope } = readSettings(folders, flags);
  return await Promise.all(patterns.map((pattern) => checkPattern(pattern, scope)));
}

/** Prints the findings, and gives the exit code. */
function report(findings: Finding[]): number {
  say(`FileClerk ${VERSION}, on Deno ${Deno.version.deno} for ${Deno.build.target}\n`);
  for (const { text, cure, isWarning } of findings) {
    const label = isWarning ? "WARNING" : "PROBLEM";
    say(cure ? `${label}  ${text}\n         ${cure}` : `ok       ${text}`);
  }
  const warnings = findings.filter(({ isWarning }) => isWarning).length;
  const problems = findings.filter(({ cure }) => cure).length - warnings;
  if (problems > 0) {
    say(`\n${problems} to fix.`);
    return 1;
  }
  say(warnings > 0 ? `\nIt works, with ${warnings} to look at.` : "\nAll is well.");
  return 0;
}
