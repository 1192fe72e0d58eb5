import { isAbsolute } from "node:path";
import { reasonOf } from "../errors.ts";
import {
  checkFolder,
  checkLaunch,
  checkSandbox,
  type Finding,
  REINSTALL,
} from "../install/checks.ts";
import { type Client, CLIENTS } from "../install/clients.ts";
import { VERSION } from "../version.ts";
import { type Command, type Flags, parseFlags } from "./command.ts";
import { CLIENT_FLAGS, clientOf, configOf } from "./install.ts";
import { expandHome, fullPath, SERVER_FLAGS } from "./launch.ts";
import { say } from "./terminal.ts";

export const doctor: Command = {
  name: "doctor",
  operands: "[FOLDER...]",
  summary: "Check the configuration, the folders and the sandbox, and say how to mend them",
  flags: CLIENT_FLAGS,
  async run(given, flags) {
    const isNamed = flags.client !== undefined || flags.config !== undefined;
    const clients = isNamed ? [clientOf(flags)] : given.length > 0 ? [] : Object.values(CLIENTS);
    const folders = new Map(given.map((folder) => [fullPath(folder), { needsWrite: true }]));
    const findings = clients.flatMap((client) => checkClient(client, flags, folders));
    if (findings.length + given.length === 0) {
      const where = isNamed ? configOf(clients[0]!, flags).path : "any client's configuration";
      findings.push({
        text: `FileClerk is not installed in ${where}`,
        cure: "Run: fileclerk install FOLDER",
      });
    }
    for (const [folder, { needsWrite }] of folders) {
      findings.push(await checkFolder(folder, needsWrite));
    }
    findings.push(await checkSandbox([...folders.keys()]));

    say(`FileClerk ${VERSION}, on Deno ${Deno.version.deno} for ${Deno.build.target}\n`);
    for (const { text, cure } of findings) {
      say(cure ? `PROBLEM  ${text}\n         ${cure}` : `ok       ${text}`);
    }
    const problems = findings.filter(({ cure }) => cure).length;
    say(problems === 0 ? "\nAll is well." : `\n${problems} to mend.`);
    return problems === 0 ? 0 : 1;
  },
};

/** Checks a client's entry, if it has one, and adds the folders that it names. */
function checkClient(
  client: Client,
  flags: Flags,
  folders: Map<string, { needsWrite: boolean }>,
): Finding[] {
  try {
    const { entry, path } = configOf(client, flags);
    if (!entry) return [];
    const { findings, serverArgs } = checkLaunch(entry, `${client.title} (${path})`);
    const launch = parseFlags({ ...doctor, flags: SERVER_FLAGS }, serverArgs);
    for (const folder of launch.operands) {
      const full = fullPath(folder);
      if (!isAbsolute(expandHome(folder))) {
        findings.push({
          text: `${folder} is a relative path, and a client starts FileClerk anywhere`,
          cure: REINSTALL,
        });
      } else {folders.set(full, {
          needsWrite: folders.get(full)?.needsWrite || !launch.flags["read-only"],
        });}
    }
    if (launch.operands.length === 0) {
      findings.push({ text: `${client.title} gives FileClerk no folder`, cure: REINSTALL });
    }
    return findings;
  } catch (error) {
    return [{
      text: `${client.title}: ${reasonOf(error)}`,
      cure: `Mend that, or move the file away. ${REINSTALL}`,
    }];
  }
}
