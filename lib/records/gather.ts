/** The records of every file that a path covers, read on all Workers. */
import { count } from "../base/words.ts";
import { coverMatches, expandGlob, type Finder, keepDocuments } from "../content/expand.ts";
import type { listFilesSlice } from "../index/files.ts";
import { batches } from "../jobs/batches.ts";
import type { JobGroup } from "../jobs/group.ts";
import type { Backlog, RecognitionQueue, WaitingAt } from "../recognition/queue.ts";
import { chooseWait } from "../recognition/waiting.ts";
import { below, type Location, locationId } from "../sandbox/checked_path.ts";
import type { Conventions } from "../tables/finding/columns.ts";
import { isByproduct } from "../text/file_names.ts";
import { byCodeUnit } from "../text/fold.ts";
import { type Area, walkInParallel } from "../walk/parallel.ts";
import { mergeSkipped, type Skipped } from "../walk/skipped.ts";
import { type Finding, isSettled } from "./finding.ts";
import type { readRecords } from "./read.ts";

type Jobs = JobGroup<{ readRecords: typeof readRecords; listFilesSlice: typeof listFilesSlice }>;

export interface Gatherer {
  jobs: Jobs;
  recognition: Pick<RecognitionQueue, "recognise" | "backlogOf">;
  hasCache: boolean;
}

export interface Source extends Location {
  size?: number;
  /** The same at another time only if the content is. */
  identity?: string;
}

export interface Covered {
  sources: Source[];
  /** By paths from the allowed folder. */
  skipped: Skipped;
  kind: "file" | "glob" | "folder";
  /** The deadline came before the walk's end. */
  isPartial?: boolean;
}

export interface Gathered {
  /** In order of path. A source that there was no time for is left out. */
  findings: Map<Source, Finding[]>;
  backlog: Backlog;
}

const BATCH_FILES = 24;
const BATCH_BYTES = 1_000_000;
const WAIT_MS = 20_000;
const MAX_REMEMBERED_ROWS = 300_000;

/** Spares the next question a look at every file. It is let go whole once it is too large. */
const remembered = new Map<string, { stamp: string; findings: Finding[] }>();
let rememberedRows = 0;

export async function coverPath(typed: string, finder: Finder & { jobs: Jobs }): Promise<Covered> {
  const found = await expandGlob(typed, { verb: "query", keep: keepDocuments }, finder);
  if (found?.matches.some(({ member }) => member)) {
    return {
      sources: found.matches.map(({ location }) => location),
      skipped: found.skipped,
      kind: "glob",
    };
  }
  if (found) {
    const walked = await walk(coverMatches(found.matches), finder.jobs);
    return { ...walked, skipped: mergeSkipped(walked.skipped, found.skipped), kind: "glob" };
  }
  const { file, inner, info } = await finder.paths.location(typed, "query");
  if (info.isDirectory) return { ...await walk({ start: file }, finder.jobs), kind: "folder" };
  return { sources: [{ file, inner }], skipped: new Map(), kind: "file" };
}

async function walk(area: Area, jobs: Jobs): Promise<Omit<Covered, "kind">> {
  const sources: Source[] = [];
  const { skipped, isPartial } = await walkInParallel(
    jobs,
    area,
    (slice) => jobs.run("listFilesSlice", slice),
    (seen) => {
      for (const { path, size, identity, share } of seen) {
        if (share?.index || isByproduct(path)) continue;
        sources.push({ file: below(area.start, path), inner: "", size, identity });
      }
    },
  );
  sources.sort((a, b) => byCodeUnit(a.file.relative, b.file.relative));
  return { sources, skipped: mergeSkipped(new Map(), skipped, area.start.relative), isPartial };
}

/** Gives recognition some time, and reads again what it has moved on. */
export async function gatherRecords(
  { sources, kind }: Pick<Covered, "sources" | "kind">,
  conventions: Conventions,
  gatherer: Gatherer,
): Promise<Gathered> {
  const { jobs, recognition } = gatherer;
  const request = { ...conventions, everyPicture: kind === "file" };
  const read = await readAll(sources, request, gatherer);
  const listWaiting = (): Map<WaitingAt, Source> =>
    new Map(
      [...read].flatMap(([source, findings]) =>
        findings.flatMap(({ inner, waiting }) =>
          waiting ? [[{ ...waiting, location: { file: source.file, inner } }, source] as const] : []
        )
      ),
    );
  const asked = listWaiting();
  const waiting = [...asked.keys()];
  const { advanced, failed } = await recognition.recognise(
    waiting,
    jobs,
    chooseWait(waiting, jobs, WAIT_MS),
  );
  const again = new Set([...advanced].map((one) => asked.get(one)!));
  for (const [source, findings] of await readAll([...again], request, gatherer)) {
    read.set(source, findings);
  }
  for (const [one, problem] of failed) {
    const finding = read.get(asked.get(one)!)!.find(({ inner }) => inner === one.location.inner);
    if (finding) Object.assign(finding, { waiting: undefined, problem });
  }
  const findings = new Map(
    sources.filter((source) => read.has(source)).map((source) => [source, read.get(source)!]),
  );
  return { findings, backlog: recognition.backlogOf([...listWaiting().keys()], jobs) };
}

async function readAll(
  sources: Source[],
  request: Conventions & { everyPicture: boolean },
  { jobs, hasCache }: Gatherer,
): Promise<Map<Source, Finding[]>> {
  const read = new Map<Source, Finding[]>();
  const stamp = ({ identity }: Source): string =>
    `${identity} ${request.decimal} ${request.dateOrder}`;
  const unknown = sources.filter((source) => {
    const known = remembered.get(locationId(source));
    if (source.identity && known?.stamp === stamp(source)) read.set(source, known.findings);
    return !read.has(source);
  });
  // Small files first, so that a call which meets its deadline has covered the most.
  unknown.sort((a, b) => (a.size ?? 0) - (b.size ?? 0));
  const most = Math.min(BATCH_FILES, Math.ceil(unknown.length / jobs.concurrency));
  await jobs.each(batches(unknown, most, BATCH_BYTES, ({ size = 0 }) => size), async (batch) => {
    const locations = batch.map(({ file, inner }) => ({ file, inner }));
    const results = await jobs.run("readRecords", { ...request, locations });
    for (const [index, findings] of results.entries()) {
      const source = batch[index]!;
      read.set(source, findings);
      if (hasCache && isSettled(findings)) remember(source, stamp(source), findings);
    }
    jobs.progress(`Read ${read.size} of ${count(sources.length, "file")}`);
  });
  return read;
}

function remember(source: Source, stamp: string, findings: Finding[]): void {
  if (rememberedRows > MAX_REMEMBERED_ROWS) {
    remembered.clear();
    rememberedRows = 0;
  }
  rememberedRows += findings.flatMap(({ invoices = [] }) => invoices).length;
  const statements = findings.flatMap(({ statements = [] }) => statements);
  rememberedRows += statements.reduce((sum, { rows }) => sum + rows.length, findings.length);
  remembered.set(locationId(source), { stamp, findings });
}
