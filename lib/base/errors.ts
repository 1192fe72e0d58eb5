import type { Advice } from "./advice.ts";

/** A refusal that the caller can act on, as opposed to a bug. Its message is shown as it is. */
export class UserError extends Error {
  override name = "UserError";

  constructor(message: string, readonly advice?: Advice) {
    super(message);
  }
}

/** The advice that comes with an error, if any. */
export function adviceOf(error: unknown): Advice | undefined {
  return error instanceof UserError ? error.advice : undefined;
}

/** A refusal that says what failed and why: `Cannot read "a.txt": permission denied.` */
export function cannot(action: string, cause: unknown): UserError {
  const isBug = cause instanceof Error && /^(Type|Range|Reference)Error$/.test(cause.name);
  const reason = (isBug ? bugReport(cause) : reasonOf(cause)).replace(/[^.?]$/, "$&.");
  return new UserError(`Cannot ${action}: ${reason}`, adviceOf(cause));
}

const REASONS: Record<string, string> = {
  ENOENT: "it no longer exists",
  EEXIST: "that name is taken",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EBUSY: "it is open in another program",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EROFS: "the drive is read-only",
  ENOTDIR: "part of its path is a file, not a folder",
  EISDIR: "it is a folder",
  ENOTEMPTY: "the folder is not empty",
  ELOOP: "its links form a loop",
  ENAMETOOLONG: "the name is too long",
};

/** The system's code for a failed file operation, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  // Not `instanceof Error`: what `node:vm` throws belongs to another realm.
  return typeof error === "object" && error && "code" in error ? String(error.code) : undefined;
}

export function bugReport(error: unknown): string {
  return `FileClerk met a bug of its own, which is worth reporting: ${reasonOf(error)}`;
}

/** Whether the operating system or Deno's permissions refused something. */
export function isSystemError(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return /^E[A-Z0-9]+$/.test(errorCode(error) ?? "") || error.name === "NotCapable" ||
    error.message.includes("(os error ");
}

/** Why a file operation failed, in words that can follow a colon. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.name === "NotCapable") return "FileClerk was started without permission for it";
  return REASONS[errorCode(error) ?? ""] ?? error.message;
}

/** Does something that the result does not depend on, and says whether it worked. */
export function attempt(act: () => unknown): boolean {
  try {
    act();
    return true;
  } catch {
    return false;
  }
}

/** What `get` gives, or nothing if it fails. */
export function ifPossible<T>(get: () => T): T | undefined {
  try {
    return get();
  } catch {
    return undefined;
  }
}
