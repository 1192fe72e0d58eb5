import { UserError } from "../base/errors.ts";

/** Why a document cannot be read. `reason` is the same for all documents with that trouble. */
export class DocumentProblem extends UserError {
  /** `mayPass` marks trouble that could be the machine's, and so is worth trying again later. */
  constructor(readonly reason: string, readonly advice: string, readonly mayPass = false) {
    super(`it is ${reason}. ${advice}`);
  }
}

const SPLIT_IT = "Ask the user to save the part that matters as a smaller file";

export function locked(): DocumentProblem {
  return new DocumentProblem(
    "password-protected (encrypted)",
    "Ask the user to save a copy without the password",
  );
}

export function truncated(): DocumentProblem {
  return new DocumentProblem(
    "damaged: truncated, as by an unfinished download",
    "Ask the user to download or copy it again",
  );
}

export function corrupt(): DocumentProblem {
  return new DocumentProblem(
    "damaged: corrupt, or not the kind of document that it claims to be",
    "Ask the user for another copy, or to repair it in the program that made it",
  );
}

export function tooLarge(limit: string, mayPass = false): DocumentProblem {
  return new DocumentProblem(`too large: over the limit of ${limit}`, SPLIT_IT, mayPass);
}

export function tooSlow(): DocumentProblem {
  return new DocumentProblem("too complex to read within the time limit", SPLIT_IT, true);
}
