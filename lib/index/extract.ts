/** The jobs that read files for the index. They run where files may be opened and it may not. */
import { createHash, hash } from "node:crypto";
import { UserError } from "../base/errors.ts";
import { visitContents } from "../content/driver.ts";
import { locate } from "../content/locate.ts";
import { mayHaveFormat } from "../formats/registry.ts";
import { OpenFile } from "../fs/open_file.ts";
import { readBlocks } from "../fs/source.ts";
import { identityOf } from "../fs/stat.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import { isStill } from "../parsing/signatures.ts";
import { absolute, below, type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { HEAD_BYTES, isBinary } from "../text/binary.ts";
import { isToolFolder } from "../walk/kinds.ts";
import { skipUnreadable } from "../walk/listing.ts";
import { ROUTINE, type Skipped } from "../walk/skipped.ts";
import { ExtractBuilder, MAX_FILE_CHARS } from "./extract_builder.ts";
import type { Extract, IndexedDocument } from "./indexed_document.ts";
import type { SeenFile } from "./seen_file.ts";
import { viewOf } from "./view.ts";

export interface Batch<File> {
  start: CheckedPath;
  files: File[];
}

/** A file with the key of its content. */
export type KeyedFile = SeenFile & { key: string };

interface Outcome<T> {
  done: T[];
  unreadable: Skipped;
}

/** Job: the keys of some files' contents, by which a moved or copied file is known. */
export function keyFiles(batch: Batch<SeenFile>, job: JobContext): Promise<Outcome<KeyedFile>> {
  return eachFile(
    batch,
    job,
    async (file, path) => ({ ...file, key: await makeKey(file, path, job) }),
  );
}

/**
 * Job: the text of some files. The index is to be its only copy, so that it goes when a file does,
 * but files that wait for recognition are read again and again, and `isAgain` lets them use the cache.
 */
export function extractFiles(
  batch: Batch<KeyedFile> & { isAgain: boolean },
  job: JobContext,
): Promise<Outcome<{ file: KeyedFile; extract: Extract }>> {
  // The index is on the disk, so a locked file stays locked for it.
  const reading = (batch.isAgain ? job : job.withoutCaching()).withoutPasswords();
  return eachFile(batch, job, async (file, path) => {
    const extract = await extractFile(file, path, reading);
    const isSameFile = identityOf(Deno.lstatSync(absolute(path))) === file.identity ||
      await makeKey(file, path, job) === file.key;
    // Text that was read during an edit must never be taken for another file's.
    return { file, extract: isSameFile ? extract : { ...extract, key: crypto.randomUUID() } };
  });
}

async function eachFile<File extends SeenFile, T>(
  { start, files }: Batch<File>,
  job: JobContext,
  work: (file: File, path: CheckedPath) => Promise<T>,
): Promise<Outcome<T>> {
  const outcome: Outcome<T> = { done: [], unreadable: new Map() };
  for (const file of files) {
    try {
      await job.checkpoint();
      outcome.done.push(await work(file, below(start, file.path)));
    } catch (error) {
      if (error instanceof Interrupted) break;
      if (error instanceof UserError) throw error;
      if (!file.share?.index) skipUnreadable(outcome.unreadable, file.path, error);
    }
  }
  return outcome;
}

async function makeKey(
  { share, identity }: SeenFile,
  path: CheckedPath,
  job: JobContext,
): Promise<string> {
  using file = new OpenFile(absolute(path), nameOf(path));
  const head = file.read(0, HEAD_BYTES);
  const hasFormat = mayHaveFormat(file.name, head);
  if (!hasFormat && isBinary(head)) return "binary";
  // A picture is hashed when its text is looked up, and only the start of a long log is read.
  const isQuickToRead = hasFormat ? isStill(head, "") : file.size > MAX_FILE_CHARS;
  if (isQuickToRead) return `${identity} ${hash("sha256", absolute(path), "base64url")}`;
  // A few formats are told by the extension as well as by the bytes.
  const hasher = createHash("sha256").update(`${/\.\w+$/.exec(file.name)} ${share?.index}\n`);
  for (const block of readBlocks(file)) {
    hasher.update(block);
    await job.checkpoint();
  }
  return hasher.digest("base64url");
}

async function extractFile(
  { key, share }: KeyedFile,
  path: CheckedPath,
  job: JobContext,
): Promise<Extract> {
  const builder = new ExtractBuilder(key, !job.scope.noOcr);
  const members = new Map<string, Pick<IndexedDocument, "size" | "modified">>();
  await locate({ file: path, inner: "" }, job, async (located) => {
    const items = visitContents(located, {
      share,
      wants(inner, member) {
        members.set(inner, { size: member?.size, modified: member?.modified });
        return inner.split("/").slice(0, -1).some(isToolFolder) ? ROUTINE.generated : true;
      },
    });
    for await (const item of items) {
      await builder.add(item, members.get(item.inner ?? ""));
      if (builder.isFull) break;
    }
  });
  const { extract } = builder;
  const hasHidden = extract.summary.entries.some(({ inner }) => inner === undefined);
  if (hasHidden) extract.summary.view = viewOf(job.scope, path);
  return extract;
}
