/**
 * Keeps loaded tables in the cache, under a hash of their files. The next question may come to any
 * Worker, or after all of them have ended.
 */
import { createHash } from "node:crypto";
import type { ByteCache } from "../../base/cache.ts";
import { cannot } from "../../base/errors.ts";
import { release } from "../../base/memory.ts";
import { quote } from "../../base/words.ts";
import { locate } from "../../content/locate.ts";
import { RECOGNITION_VERSION } from "../../content/versions.ts";
import { FORMAT_VERSIONS } from "../../formats/registry.ts";
import { Interrupted, type JobContext } from "../../jobs/context.ts";
import { MAX_DOCUMENT_BYTES } from "../../parsing/limits.ts";
import { pathId } from "../../sandbox/checked_path.ts";
import type { TableInfo } from "../catalogue.ts";
import { newDatabase } from "./database.ts";
import type { Loaded, LoadRequest, TableFile } from "./load.ts";

/** Raise it whenever the same files give other tables. */
const VERSION = 8;
/** The cache copies an entry several times on its way, so a database goes in pieces. */
const PIECE_BYTES = 1_000_000;
/** The cache hashes and writes on other threads, so a few are kept under way. */
const PIECES_AT_ONCE = 6;
const KEPT_OPEN_MS = 10_000;

interface Manifest {
  tables: TableInfo[];
  size: number;
  /** Two servers may store the same tables at once, and their pieces must not mix. */
  id: string;
}

export interface TablesRequest extends LoadRequest {
  /** The tables may stay in this thread's memory for a few seconds after the call. */
  mayKeepOpen: boolean;
}

/** The tables that this thread used last. Questions often come in a burst. */
let keptOpen: { key: string; loaded: Loaded; timer: ReturnType<typeof setTimeout> } | undefined;

/** Gives `use` the tables of some files, which are loaded only if they were not already. */
export async function withTables<T>(
  request: TablesRequest,
  job: JobContext,
  use: (loaded: Loaded) => T,
): Promise<T> {
  const { loaded, key, storing } = await openTables(request, job);
  try {
    return use(loaded);
  } finally {
    takeKeptOpen();
    if (key && request.mayKeepOpen) {
      keptOpen = { key, loaded, timer: setTimeout(takeKeptOpen, KEPT_OPEN_MS) };
      Deno.unrefTimer(Number(keptOpen.timer));
    } else {
      loaded.db.close();
    }
    await storing;
  }
}

/** The tables that were kept open, if they have this key. Any others are closed. */
function takeKeptOpen(wanted?: string): Loaded | undefined {
  if (!keptOpen) return undefined;
  const { key, loaded, timer } = keptOpen;
  keptOpen = undefined;
  clearTimeout(timer);
  if (key === wanted) return loaded;
  loaded.db.close();
  return undefined;
}

/** There is no `key` if a file changed while it was read. */
async function openTables(
  request: LoadRequest,
  job: JobContext,
): Promise<{ loaded: Loaded; key?: string; storing?: Promise<void> }> {
  const { files, namesFiles, sheet, headerRow, decimal, dateOrder, leavesHiddenOut } = request;
  const names = files.map(({ name, location }) => [name, location.inner]);
  const year = new Date().getFullYear();
  const settings = [
    VERSION,
    FORMAT_VERSIONS,
    RECOGNITION_VERSION,
    // What is said of a time depends on the computer's zone, and a year of birth on today's.
    [0, 6].map((month) => new Date(year, month).getTimezoneOffset()),
    year,
    leavesHiddenOut,
    job.scope.exclude,
    names,
    namesFiles,
    sheet,
    headerRow,
    decimal,
    dateOrder,
  ];
  const key = makeKey(settings, await hashFiles(files, job));
  const known = takeKeptOpen(key) ?? await recall(key, job.cache);
  if (known) return { loaded: known, key };

  const loaded = await (await import("./load.ts")).load(request, job);
  const isUnchanged = key === makeKey(settings, await hashFiles(files, job));
  return isUnchanged ? { loaded, key, storing: remember(key, loaded, job.cache) } : { loaded };
}

/** For each file, what stands for the content of the file on disk that it is, or is in. */
async function hashFiles(files: TableFile[], job: JobContext): Promise<string[]> {
  const hashes = new Map<string, string>();
  for (const { location: { file }, name } of files) {
    if (hashes.has(pathId(file))) continue;
    const hash = await locate({ file, inner: "" }, job, async ({ input, reader }) => {
      const { size, identity } = await input.source();
      return size > MAX_DOCUMENT_BYTES
        ? identity ?? crypto.randomUUID()
        : reader.cache.keyOf(input);
    }).catch((error) => {
      throw error instanceof Interrupted ? error : cannot(`query ${quote(name)}`, error);
    });
    hashes.set(pathId(file), hash);
  }
  return files.map(({ location }) => hashes.get(pathId(location.file))!);
}

async function remember(key: string, { db, tables }: Loaded, cache: ByteCache): Promise<void> {
  const bytes = db.serialize();
  const manifest: Manifest = { tables, size: bytes.length, id: crypto.randomUUID() };
  await eachPiece(
    bytes.length,
    (at) => cache.put(makeKey(manifest.id, at), bytes.slice(at, at + PIECE_BYTES)),
  );
  release(bytes);
  await cache.put(key, new TextEncoder().encode(JSON.stringify(manifest)));
}

async function recall(key: string, cache: ByteCache): Promise<Loaded | undefined> {
  const stored = await cache.get(key);
  if (!stored) return undefined;
  const { tables, size, id }: Manifest = JSON.parse(new TextDecoder().decode(stored));
  const bytes = new Uint8Array(size);
  let isWhole = true;
  await eachPiece(size, async (at) => {
    const piece = await cache.get(makeKey(id, at));
    if (piece) bytes.set(piece, at);
    else isWhole = false;
  });
  if (!isWhole) return undefined;
  const db = newDatabase();
  db.deserialize(bytes);
  release(bytes);
  return { db, tables };
}

async function eachPiece(size: number, work: (at: number) => Promise<void>): Promise<void> {
  await Promise.all(Array.from({ length: PIECES_AT_ONCE }, async (_, first) => {
    for (let at = first * PIECE_BYTES; at < size; at += PIECES_AT_ONCE * PIECE_BYTES) {
      await work(at);
    }
  }));
}

function makeKey(...parts: unknown[]): string {
  return createHash("sha256").update(`tables ${JSON.stringify(parts)}`).digest("hex");
}
