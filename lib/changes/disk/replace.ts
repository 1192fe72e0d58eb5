/** Gives a file other content, safely against any other writer, and keeps what it held. */
import { attempt, errorCode, UserError } from "../../base/errors.ts";
import type { Interruptible } from "../../fs/source.ts";
import { tryLstat } from "../../fs/stat.ts";
import { overwrite, whileWritable } from "../../fs/write.ts";
import { copyVerified, discard } from "./copy.ts";
import { hashFile, hashOfBytes } from "./hash.ts";
import { renameToFreeName } from "./move.ts";

export interface Replacement {
  path: string;
  /** The hash that the file must have, and how many names. Otherwise it is left alone. */
  expected: { hash: string; links: number };
  /** The file that holds the new content. It is used up. */
  incoming: string;
  /** The incoming file is the original, which needs only its name back. */
  isOriginal: boolean;
  /** A free name, which the present content gets before it leaves its own. */
  keepAs: string;
  /** Two free names beside the file. */
  draft: string;
  aside: string;
  /** Puts in the trash a version whose name another writer has taken. */
  rescue(path: string): Promise<void>;
}

const CHANGED = "another program changed it at the same moment";
const UNINTERRUPTED: Interruptible = { checkpoint: () => Promise.resolve() };

/**
 * The incoming file takes the name first, so that the name never holds half a version. Then the
 * original is rewritten out of sight and takes the name back, which is the only way to keep its
 * creation date and extended attributes: Deno has no calls for them.
 */
export async function replace(replacement: Replacement, work: Interruptible): Promise<void> {
  const { path, expected, incoming, isOriginal, keepAs, draft, aside } = replacement;
  const hasOtherNames = expected.links > 1 || (tryLstat(incoming)?.nlink ?? 1) > 1;
  const isKeptByLink = attempt(() => Deno.linkSync(incoming, draft));
  try {
    if (!isKeptByLink) await copyVerified(incoming, draft, work);
    const hash = isKeptByLink ? await hashFile(path, work) : await copyVerified(path, keepAs, work);
    if (hash !== expected.hash) throw new UserError(CHANGED);
    await exchange(replacement, draft, aside, expected, isKeptByLink ? keepAs : undefined);
  } catch (error) {
    discard(draft);
    discard(keepAs);
    throw errorCode(error) === "ENOENT" ? new UserError(CHANGED) : error;
  }
  discard(incoming);
  if (isOriginal || hasOtherNames) return discard(aside);
  try {
    await reinstateOriginal(replacement, isKeptByLink);
  } catch {
    // The new content is in place all the same, in the incoming file.
  }
}

async function reinstateOriginal(
  replacement: Replacement,
  isKeptByLink: boolean,
): Promise<void> {
  const { draft, aside } = replacement;
  try {
    const bytes = await rewriteOriginal(replacement, isKeptByLink);
    await exchange(replacement, aside, draft, { hash: hashOfBytes(bytes), links: 1 });
    discard(draft);
  } finally {
    discard(aside);
  }
}

/** Gives the original the new content, and returns that. A copy takes over keeping the old. */
async function rewriteOriginal(
  { path, keepAs, draft, aside }: Replacement,
  isKeptByLink: boolean,
): Promise<Uint8Array> {
  try {
    if (isKeptByLink) await copyVerified(aside, draft, UNINTERRUPTED);
    const bytes = Deno.readFileSync(path);
    whileWritable(aside, () => {
      if (isKeptByLink) Deno.renameSync(draft, keepAs);
      overwrite(aside, bytes, Deno.lstatSync(path));
    });
    return bytes;
  } finally {
    // It is still there only if the original was not touched, and that is kept.
    discard(draft);
  }
}

/**
 * Takes the file off its name, which only one writer can do, and gives the name to `next`. The
 * file ends up at `outgoing`, and also at `secondName`.
 */
async function exchange(
  { path, rescue }: Replacement,
  next: string,
  outgoing: string,
  expected: Replacement["expected"],
  secondName?: string,
): Promise<void> {
  Deno.renameSync(path, outgoing);
  try {
    // One name too many means that another server is halfway through moving it.
    const { isFile, nlink } = Deno.lstatSync(outgoing);
    const isExpected = isFile && (nlink ?? 1) <= expected.links &&
      hashOfBytes(Deno.readFileSync(outgoing)) === expected.hash;
    if (!isExpected) throw new UserError(CHANGED);
    // Linux lets no one link to another user's file, but anyone who can read it can copy it.
    if (secondName && !attempt(() => Deno.linkSync(outgoing, secondName))) {
      await copyVerified(outgoing, secondName, UNINTERRUPTED);
    }
    renameToFreeName(next, path, true);
  } catch (error) {
    if (attempt(() => renameToFreeName(outgoing, path, true))) throw error;
    await rescue(outgoing);
    throw new UserError(`${CHANGED}, and the version before that is in the trash`);
  }
}
