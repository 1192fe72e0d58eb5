import type { Work } from "../../documents/source.ts";
import { attempt, errorCode } from "../../errors.ts";
import { copyVerified, discard } from "./copy.ts";

export interface Replacement {
  /** The file that takes the place. */
  incoming: string;
  /** A free name, which the present file gets before it loses its own. */
  keepAs: string;
  /** A free name beside the file. */
  draft: string;
}

/** Puts one file in the place of another in a single rename, and keeps the other. */
export async function replace(
  path: string,
  { incoming, keepAs, draft }: Replacement,
  work: Work,
): Promise<void> {
  if (!attempt(() => Deno.linkSync(path, keepAs))) await copyVerified(path, keepAs, work);
  try {
    Deno.renameSync(incoming, path);
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
    await copyVerified(incoming, draft, work);
    try {
      Deno.renameSync(draft, path);
    } finally {
      discard(draft);
    }
    discard(incoming);
  }
}
