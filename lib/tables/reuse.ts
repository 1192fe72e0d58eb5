/**
 * Keeps loaded tables in the cache, under a hash of their files. The next question may come to any
 * Worker, or after all of them have ended.
 */
import { createHash } from "node:crypto";
import type { ByteCache } from "../base/cache.ts";
import { cannot } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { locate } from "../content/locate.ts";
import { MAX_DOCUMENT_BYTES } from "../formats/limits.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import { pathId } from "../sandbox/checked_path.ts";
import type { TableInfo } from "./catalogue.ts";
import { newDatabase } from "./database.ts";
import type { Loaded, LoadRequest, TableFile } from "./load.ts";

/** Raise it whenever the same files give other tables. */
const VERSION = 1;
/** The cache copies an entry several times on its way, so a database goes in pieces. */
const PIECE_BYTES = 4_000_000;

interface Manifest {
  tables: TableInfo[];
  size: number;
  /** Two servers may store the same tables at once, and their pieces must not mix. */
  id: string;
}

/** The tables of some files, loaded only if they were not already. The caller closes `db`. */
export async function openTables(request: LoadRequest, job: JobContext): Promise<Loaded> {
  const { files, namesFiles, sheet, headerRow, decimal, dateOrder } = request;
  const names = files.map(({ name, location }) => [name, location.inner]);
  const settings = [
    VERSION,
    job.scope.exclude,
    names,
    namesFiles,
    sheet,
    headerRow,
    decimal,
    dateOrder,
  ];
  const hashes = await hashesOf(files, job);
  const key = keyOf(settings, hashes);
  const known = await recall(key, job.cache);
  if (known) return known;

  const loaded = await (await import("./load.ts")).load(request, job);
  loaded.tables[0]!.remarks.unshift(...repeatedFiles(files, hashes));
  const isUnchanged = key === keyOf(settings, await hashesOf(files, job));
  if (isUnchanged) await remember(key, loaded, job.cache);
  return loaded;
}

/** For each file, what stands for the content of the file on disk that it is, or is in. */
async function hashesOf(files: TableFile[], job: JobContext): Promise<string[]> {
  const hashes = new Map<string, string>();
  for (const { location: { file }, name } of files) {
    if (hashes.has(pathId(file))) continue;
    const hash = await locate({ file, inner: "" }, job, async ({ input, examiner }) => {
      const { size, identity } = await input.source();
      return size > MAX_DOCUMENT_BYTES
        ? identity ?? crypto.randomUUID()
        : examiner.cache.keyOf(input);
    }).catch((error) => {
      throw error instanceof Interrupted ? error : cannot(`query ${quote(name)}`, error);
    });
    hashes.set(pathId(file), hash);
  }
  return files.map(({ location }) => hashes.get(pathId(location.file))!);
}

/** A statement that was downloaded twice would double a total. */
function repeatedFiles(files: TableFile[], hashes: string[]): string[] {
  const byContent = Map.groupBy(files, ({ location }, index) => hashes[index] + location.inner);
  return [...byContent.values()].filter(({ length }) => length > 1).map((same) =>
    `${same.map(({ name }) => quote(name)).join(" and ")} are identical, and each was counted`
  );
}

async function remember(key: string, { db, tables }: Loaded, cache: ByteCache): Promise<void> {
  const bytes = db.serialize();
  const manifest: Manifest = { tables, size: bytes.length, id: crypto.randomUUID() };
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    await cache.put(keyOf(manifest.id, at), bytes.slice(at, at + PIECE_BYTES));
  }
  await cache.put(key, new TextEncoder().encode(JSON.stringify(manifest)));
}

async function recall(key: string, cache: ByteCache): Promise<Loaded | undefined> {
  const stored = await cache.get(key);
  if (!stored) return undefined;
  const { tables, size, id }: Manifest = JSON.parse(new TextDecoder().decode(stored));
  const bytes = new Uint8Array(size);
  for (let at = 0; at < size; at += PIECE_BYTES) {
    const piece = await cache.get(keyOf(id, at));
    if (!piece) return undefined;
    bytes.set(piece, at);
  }
  const db = newDatabase();
  db.deserialize(bytes);
  return { db, tables };
}

function keyOf(...parts: unknown[]): string {
  return createHash("sha256").update(`tables ${JSON.stringify(parts)}`).digest("hex");
}
