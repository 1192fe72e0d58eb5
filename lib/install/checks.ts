/** What `doctor` looks at. It changes nothing. */
import { dirname, isAbsolute } from "node:path";
import { attempt, errorCode, reasonOf } from "../errors.ts";
import { canStartWorkers } from "../pool/start.ts";
import { mayWrite } from "../sandbox/access.ts";
import { namesBelow } from "../sandbox/spelling.ts";
import { shellWord } from "../text/shell.ts";
import { Session } from "../tool/session.ts";

/** With a `cure`, it is a problem. */
export interface Finding {
  text: string;
  cure?: string;
}

export const REINSTALL = "Run again: fileclerk install FOLDER";

/** Checks the command in a client's entry, and gives the arguments that reach FileClerk. */
export function checkLaunch(
  { command, args = [] }: Record<string, unknown>,
  client: string,
): { findings: Finding[]; serverArgs: string[] } {
  const words = Array.isArray(args) ? args.map(String) : [];
  const scriptAt = words[0] === "run"
    ? words.findIndex((word) => /^[^-].*\.[jt]s$/.test(word))
    : -1;
  const serverArgs = words.slice(scriptAt + 1);
  const problems = [String(command), ...scriptAt < 0 ? [] : [words[scriptAt]!]].flatMap(
    (path, index): Finding[] => {
      const problem = (
        what: string,
        cure = REINSTALL,
      ): Finding[] => [{ text: `${client} starts ${path}, which ${what}`, cure }];
      if (!isAbsolute(path)) return problem("is not a full path; a client may not find it");
      if (!attempt(() => Deno.statSync(path))) return problem("does not exist");
      const mayRun = index > 0 || Deno.build.os === "windows" ||
        (Deno.statSync(path).mode! & 0o111) !== 0;
      return mayRun ? [] : problem("is not executable", `Run: chmod +x ${shellWord(path)}`);
    },
  );
  for (
    const folder of scriptAt < 0
      ? []
      : serverArgs.filter((word, index) =>
        isAbsolute(word) && serverArgs[index - 1] !== "--exclude"
      )
  ) {
    for (const access of serverArgs.includes("--read-only") ? ["read"] : ["read", "write"]) {
      if (isAllowed(words.slice(0, scriptAt), access, folder)) continue;
      problems.push({
        text: `${client} does not have ${folder} in --allow-${access}`,
        cure: REINSTALL,
      });
    }
  }
  return {
    findings: problems.length > 0 ? problems : [{ text: `${client} starts ${command}` }],
    serverArgs,
  };
}

function isAllowed(denoFlags: string[], access: string, folder: string): boolean {
  return denoFlags.some((flag) => {
    const [, name, list] = /^([^=]*)(?:=(.*))?$/s.exec(flag)!;
    if (
      !["-A", "--allow-all", `--allow-${access}`, `-${access[0]!.toUpperCase()}`].includes(name!)
    ) return false;
    return !list || list.split(",").some((path) => namesBelow(path, folder));
  });
}

export async function checkFolder(folder: string, needsWrite: boolean): Promise<Finding> {
  try {
    await Deno.readDir(folder)[Symbol.asyncIterator]().next();
  } catch (error) {
    const reason = errorCode(error) === "ENOENT" ? "it does not exist" : reasonOf(error);
    return { text: `${folder} cannot be read: ${reason}`, cure: cureFor(errorCode(error)) };
  }
  if (!needsWrite) return { text: `${folder} can be read` };
  if (await mayWrite(folder)) return { text: `${folder} can be read and written` };
  return {
    text: `${folder} cannot be written`,
    cure: "Give your user permission to write in it, or install with --read-only",
  };
}

/** What to do about a folder that the system will not list. */
export function cureFor(
  code: string | undefined,
  os: typeof Deno.build.os = Deno.build.os,
): string {
  if (code !== "EACCES" && code !== "EPERM") {
    return `Connect its drive, if it is on one. Has it moved? ${REINSTALL}`;
  }
  if (os !== "darwin") return "Give your user permission to read it";
  return "Open System Settings > Privacy & Security > Files and Folders (or Full Disk Access), and allow it for Claude and for this terminal";
}

/** Has a real Worker try to look outside the folders. */
export async function checkSandbox(roots: string[]): Promise<Finding> {
  if (!canStartWorkers()) {
    return { text: "The sandbox is Deno's own --allow flags: this launch starts no Workers" };
  }
  const session = new Session({ scope: { roots, exclude: [], readOnly: true }, noCache: true });
  try {
    const outside = [Deno.execPath(), ...roots.map(dirname)].find((path) =>
      !roots.some((root) => namesBelow(root, path))
    );
    const leaks = await session.task().run("probeSandbox", outside);
    if (leaks.length === 0) {
      return {
        text:
          "The sandbox holds: a Worker has no network, runs no program and reads nothing outside the folders",
      };
    }
    return {
      text: `The sandbox lets a Worker use: ${leaks.join(", ")}`,
      cure: "Do not use this build. Download FileClerk again",
    };
  } catch (error) {
    return {
      text: `The sandbox did not start: ${reasonOf(error)}`,
      cure: "Download FileClerk again",
    };
  } finally {
    await session.close();
  }
}
