/** Checks the command line in a client's entry. */
import { isAbsolute } from "node:path";
import { ifPossible } from "../base/errors.ts";
import { namesBelow } from "../sandbox/spelling.ts";
import { shellWord } from "../text/shell.ts";
import { type Finding, REINSTALL } from "./finding.ts";

/** An entry's words, by who reads them. Only a `deno run` line has a script. */
export interface Launch {
  command: string;
  denoFlags: string[];
  script?: string;
  serverArgs: string[];
}

type Access = "read" | "write";

export function parseLaunch({ command, args }: Record<string, unknown>): Launch {
  const words = Array.isArray(args) ? args.map(String) : [];
  const isScript = (word: string): boolean => /^[^-].*\.[jt]s$/.test(word);
  const scriptAt = words[0] === "run" ? words.findIndex(isScript) : -1;
  return {
    command: String(command),
    denoFlags: words.slice(0, Math.max(scriptAt, 0)),
    script: words[scriptAt],
    serverArgs: words.slice(scriptAt + 1),
  };
}

/** Whether the program that a client starts is there, and may be run. */
export function checkProgram({ command, script }: Launch, client: string): Finding[] {
  const problems = [checkFile(command, true), script ? checkFile(script, false) : undefined]
    .filter((problem) => problem !== undefined);
  if (problems.length === 0) return [{ text: `${client} starts ${command}` }];
  return problems.map(({ text, cure }) => ({ text: `${client} starts ${text}`, cure }));
}

function checkFile(path: string, mustRun: boolean): Finding | undefined {
  if (!isAbsolute(path)) {
    return { text: `${path}, which is not a full path; a client may not find it`, cure: REINSTALL };
  }
  const info = ifPossible(() => Deno.statSync(path));
  if (!info) return { text: `${path}, which does not exist`, cure: REINSTALL };
  const mayRun = Deno.build.os === "windows" || (info.mode! & 0o111) !== 0;
  if (mayRun || !mustRun) return undefined;
  return { text: `${path}, which is not executable`, cure: `Run: chmod +x ${shellWord(path)}` };
}

/** Whether a `deno run` line grants what the server needs in a folder. */
export function checkGrants(
  { script, denoFlags }: Launch,
  client: string,
  folder: string,
  needsWrite: boolean,
): Finding[] {
  if (script === undefined) return [];
  const needed: Access[] = needsWrite ? ["read", "write"] : ["read"];
  return needed
    .filter((access) => !denoFlags.some((flag) => grants(flag, access, folder)))
    .map((access) => ({
      text: `${client} does not have ${folder} in --allow-${access}`,
      cure: REINSTALL,
    }));
}

/** Whether a launch has every permission, which is what Deno asks for a network path. */
export function allowsAll({ denoFlags }: Launch): boolean {
  return denoFlags.includes("-A") || denoFlags.includes("--allow-all");
}

function grants(flag: string, access: Access, folder: string): boolean {
  if (flag === "-A" || flag === "--allow-all") return true;
  const [name = "", list] = flag.split(/=(.*)/s);
  const letter = access === "read" ? "R" : "W";
  const isShortForm = /^-[A-Z]+$/.test(name) && name.includes(letter);
  if (name !== `--allow-${access}` && !isShortForm) return false;
  return !list || list.split(",").some((path) => namesBelow(path, folder));
}
