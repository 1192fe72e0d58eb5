import type { Advice } from "../base/advice.ts";
import { UserError } from "../base/errors.ts";

/** Why a document cannot be read. `reason` is the same for all documents with that trouble. */
export class DocumentProblem extends UserError {
  /** `mayPass` marks trouble that could be the machine's, and so is worth trying again later. */
  constructor(readonly reason: string, advice?: Advice, readonly mayPass = false) {
    super(`it is ${reason}`, advice);
  }
}

export function locked(): DocumentProblem {
  return new DocumentProblem(
    "password-protected (encrypted)",
    "remove the password",
  );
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

export function tooLarge(limit: string, mayPass = false): DocumentProblem {
  return new DocumentProblem(`too large: over the limit of ${limit}`, "split it", mayPass);
}

export function tooSlow(): DocumentProblem {
  return new DocumentProblem("too complex to read within the time limit", "split it", true);
}
