/** What `doctor` looks at. It changes nothing. */
import { dirname } from "node:path";
import { Session } from "../app/session.ts";
import { canStartWorkers } from "../app/start_runner.ts";
import { errorCode, reasonOf } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { mayWrite } from "../sandbox/access.ts";
import { checkExclusion } from "../sandbox/exclusion_check.ts";
import { needsAllowAll, NETWORK_CAUSE, NETWORK_CURE } from "../sandbox/network_folders.ts";
import type { Scope } from "../sandbox/scope.ts";
import { namesBelow } from "../sandbox/spelling.ts";
import { cureForDenied, isDenied } from "../sandbox/unavailable.ts";
import { type Finding, REINSTALL } from "./finding.ts";

const MAX_NAMES_CHECKED = 1_000_000;

/** Whether an `--exclude` pattern hides anything. */
export async function checkPattern(pattern: string, scope: Scope): Promise<Finding> {
  const option = `--exclude ${quote(pattern)}`;
  const result = await checkExclusion(pattern, scope, MAX_NAMES_CHECKED);
  if (result === "matches") return { text: `${option} hides something` };
  const where = result === "unknown" ? "among the first million names" : "in the allowed folders";
  return {
    text: `${option} matches nothing ${where}`,
    cure:
      "Check its spelling. Write a name (private, *.key) or a path inside a folder (work/private)",
    isWarning: true,
  };
}

/** What the launches that name a folder need of it, and have. */
export interface FolderUse {
  needsWrite: boolean;
  hasAllowAll?: boolean;
}

export async function checkFolder(
  folder: string,
  { needsWrite, hasAllowAll }: FolderUse,
): Promise<Finding> {
  try {
    await Deno.readDir(folder)[Symbol.asyncIterator]().next();
  } catch (error) {
    if (needsAllowAll(error)) return networkFinding(folder, hasAllowAll);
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

function networkFinding(folder: string, hasAllowAll = false): Finding {
  if (!hasAllowAll) {
    return { text: `${folder} cannot be read: ${NETWORK_CAUSE}`, cure: NETWORK_CURE };
  }
  return {
    text: `${folder} is served with --allow-all, outside Deno's sandbox, and was not checked`,
    cure: "Take --allow-all out of the entry when you no longer need that folder",
    isWarning: true,
  };
}

/** What to do about a folder that the system will not list. */
export function cureFor(
  code: string | undefined,
  os: typeof Deno.build.os = Deno.build.os,
): string {
  if (isDenied(code)) return cureForDenied(os);
  return `Connect its drive, if it is on one. Has it moved? ${REINSTALL}`;
}

/** Has a real Worker try to look outside the folders. */
export async function checkSandbox(roots: string[]): Promise<Finding> {
  if (!canStartWorkers()) {
    return { text: "The sandbox is Deno's own --allow flags: this launch starts no Workers" };
  }
  await using session = new Session({
    scope: { roots, exclude: [], readOnly: true },
    noCache: true,
  });
  try {
    const outside = [Deno.execPath(), ...roots.map(dirname)].find((path) =>
      !roots.some((root) => namesBelow(root, path))
    );
    const leaks = await session.jobs().run("probeSandbox", outside);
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
  }
}
