import type { Advice } from "../base/advice.ts";
import { isSystemError, UserError } from "../base/errors.ts";
import { Interrupted } from "../jobs/context.ts";
import type { Keyring } from "../jobs/keyring.ts";
import { hasPartName } from "../text/file_names.ts";

/** Why a document cannot be read. `reason` is the same for all documents with that trouble. */
export class DocumentProblem extends UserError {
  /** `mayPass` marks trouble that could be the machine's, and so is worth trying again later. */
  constructor(readonly reason: string, advice?: Advice, readonly mayPass = false) {
    super(`it is ${reason}`, advice);
  }
}

export const LOCKED = "password-protected (encrypted)";
export const WRONG_PASSWORD = `${LOCKED}, and no password given so far opens it`;

/** In a way that FileClerk cannot open with any password. */
export function locked(): DocumentProblem {
  return new DocumentProblem(
    `${LOCKED} in a way that FileClerk cannot open`,
    "remove the password",
  );
}

/** None of the keyring's passwords opens it. */
export function needsPassword({ passwords }: Keyring): DocumentProblem {
  return new DocumentProblem(passwords.length > 0 ? WRONG_PASSWORD : LOCKED, "give the password");
}

export function truncated(): DocumentProblem {
  return new DocumentProblem(
    "damaged: truncated, as by an unfinished download",
    "download it again",
  );
}

export function corrupt(): DocumentProblem {
  return new DocumentProblem(
    "damaged: corrupt, or not the kind of document that it claims to be",
    "repair it",
  );
}

export function inParts(): DocumentProblem {
  return new DocumentProblem(
    "one part of an archive in several parts, which FileClerk cannot join",
  );
}

/** A part of an archive looks damaged, and is not. */
export function blameParts(error: unknown, name: string): unknown {
  const seemsDamaged = error instanceof DocumentProblem && error.reason.startsWith("damaged");
  return seemsDamaged && hasPartName(name) ? inParts() : error;
}

export function tooLarge(limit: string, mayPass = false): DocumentProblem {
  return new DocumentProblem(`too large: over the limit of ${limit}`, "split it", mayPass);
}

export function tooSlow(): DocumentProblem {
  return new DocumentProblem("too complex to read within the time limit", "split it", true);
}

/** A library threw something that it does not document. The fault may be the file's or its own. */
export class ReaderFailure extends DocumentProblem {
  constructor() {
    super("damaged, or it has met a bug in its reader, which is worth reporting", "repair it");
  }
}

/** What to throw for an exception from someone else's parser. */
export function libraryProblem(error: unknown): unknown {
  if (error instanceof UserError || error instanceof Interrupted || isSystemError(error)) {
    return error;
  }
  // A library refuses a file with a plain Error. The engine's own kinds mean that it stumbled.
  return (error as Error | undefined)?.name === "Error" ? corrupt() : new ReaderFailure();
}

/** Runs an asynchronous step of someone else's parser. */
export async function askLibrary<T>(step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw libraryProblem(error);
  }
}
