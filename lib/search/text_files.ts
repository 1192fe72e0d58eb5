/** The first job of a search: a walk that counts in text files, and sets documents aside. */
import { mayHaveFormat } from "../formats/registry.ts";
import { firstBytes, readChunks } from "../fs/chunks.ts";
import { OpenFile } from "../fs/open_file.ts";
import { type SeenFile, seenFile } from "../index/seen_file.ts";
import type { JobContext } from "../jobs/context.ts";
import { joinRelative } from "../sandbox/checked_path.ts";
import { headOf, isBinary } from "../text/binary.ts";
import { type Chunk, CHUNK_BYTES, type NamedEncoding } from "../text/chunk_decoder.ts";
import { hasContainerName, hasDocumentName } from "../text/file_names.ts";
import { GitIgnores } from "../walk/gitignore.ts";
import * as kinds from "../walk/kinds.ts";
import { ROUTINE, skip, type Skipped } from "../walk/skipped.ts";
import { type Slice, type Visitor, type Walked, walkSlice } from "../walk/slice.ts";
import { type Counted, Counter, type SearchOptions } from "./counter.ts";
import { Prefilter } from "./prefilter.ts";

/** A file this large is not read a second time for its lines, if its first ones will do. */
const READ_ONCE_BYTES = 32_000_000;

export interface Sorted {
  counted?: Counted;
  /** Files to search after the walk. */
  documents: SeenFile[];
}

/** Job: counts the matching lines in the text files of one slice, and lists its documents. */
export async function searchSlice(
  { slice, options }: { slice: Slice; options: SearchOptions },
  job: JobContext,
): Promise<Walked<Sorted>> {
  const visitor = new TextFiles(options, slice.start.root, job);
  const walked = await walkSlice(slice, visitor, job);
  walked.found.counted = visitor.counter.finish();
  return walked;
}

class TextFiles implements Visitor<Sorted> {
  readonly found: Sorted = { documents: [] };
  readonly counter: Counter;
  readonly gitIgnores?: GitIgnores;
  #prefilter?: Prefilter;
  #mayBeOnline = kinds.hasOnlineOnlyFiles();

  constructor(private options: SearchOptions, root: string, job: JobContext) {
    this.counter = new Counter(options, job);
    this.#prefilter = Prefilter.for(options.query);
    if (!options.includeIgnored) this.gitIgnores = new GitIgnores(root);
  }

  folder(name: string): string | undefined {
    return !this.options.includeIgnored && kinds.isToolFolder(name) ? ROUTINE.generated : undefined;
  }

  file(fullPath: string, name: string, folder: string, skipped: Skipped): void | Promise<void> {
    const path = joinRelative(folder, name);
    if (kinds.isCloudStub(name)) return skip(skipped, kinds.ONLINE_ONLY, path);
    const isWanted = this.counter.fitsGlob(path);
    if (!isWanted && !hasContainerName(name)) return;
    if (this.#mayBeOnline && kinds.isOnlineOnly(Deno.lstatSync(fullPath))) {
      return skip(skipped, kinds.ONLINE_ONLY, path);
    }
    // The index may have it, and then it need not be opened at all.
    if (hasDocumentName(name)) return this.#setAside(path, Deno.lstatSync(fullPath));
    const file = new OpenFile(fullPath, name);
    let counting: Promise<void> | undefined;
    try {
      counting = this.#take(file, path, isWanted);
      return counting?.finally(() => file.close());
    } finally {
      if (!counting) file.close();
    }
  }

  /** It waits for nothing unless the file is long, since most files are done in microseconds. */
  #take(file: OpenFile, path: string, isWanted: boolean): Promise<void> | undefined {
    const { counter } = this;
    const first = firstBytes(file);
    const head = headOf(first);
    if (mayHaveFormat(file.name, head)) {
      this.#setAside(path, file.info);
    } else if (!isWanted) {
      return undefined;
    } else if (isBinary(head)) {
      counter.record(path, "", { count: 0, unsearched: [ROUTINE.binary] });
    } else if (this.#prefilter?.rulesOut(file, first)) {
      return undefined;
    } else if (first.length < CHUNK_BYTES) {
      const [whole] = readChunks(file, first, counter.search.encoding);
      counter.record(path, "", counter.search.inChunk(whole!));
    } else {
      return this.#countInLong(file, path);
    }
  }

  #setAside(path: string, info: Deno.FileInfo): void {
    this.found.documents.push(seenFile(path, info));
  }

  async #countInLong(file: OpenFile, path: string): Promise<void> {
    const { search } = this.counter;
    const excerpts = file.size > READ_ONCE_BYTES ? this.counter.earlyExcerpts() : undefined;
    const outcome = await search.inText(longChunks(file, search.encoding), { excerpts });
    this.counter.record(path, "", outcome, excerpts?.lines);
  }
}

/** The shared buffer is filled only when the first chunk is asked for. */
function* longChunks(file: OpenFile, encoding?: NamedEncoding): Generator<Chunk> {
  yield* readChunks(file, firstBytes(file), encoding);
}
