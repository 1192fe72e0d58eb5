/** Why an allowed folder cannot be opened, and what to do about it. */
import { errorCode, reasonOf } from "../base/errors.ts";
import { needsAllowAll, NETWORK_CAUSE, NETWORK_CURE } from "./network_folders.ts";

/** The cause and the cure, to follow a colon. */
export function explainUnavailable(error: unknown): string {
  if (needsAllowAll(error)) return `${NETWORK_CAUSE}. ${NETWORK_CURE}.`;
  const cure = isDenied(errorCode(error))
    ? cureForDenied()
    : "If it is on a drive that is unplugged, connect the drive and try again";
  return `${reasonOf(error)}. ${cure}.`;
}

export function isDenied(code: string | undefined): boolean {
  return code === "EACCES" || code === "EPERM";
}

/** A client may start its servers apart from itself, and then macOS asks about each program. */
export function cureForDenied(os: typeof Deno.build.os = Deno.build.os): string {
  if (os !== "darwin") return "Give your user permission to read it";
  const program = Deno.build.standalone ? "the fileclerk executable" : "the deno executable";
  return "Open System Settings > Privacy & Security > Files and Folders, and allow the folder for " +
    `${program} itself, not only for Claude or the terminal. If it is not listed there, add ` +
    `${Deno.execPath()} under Full Disk Access`;
}
