/** Goes through files and all that is inside them, for their records. Each file is read once. */
import { isSystemError, reasonOf, UserError } from "../base/errors.ts";
import { entryKey } from "../cache/keys.ts";
import { hasChanged } from "../content/document_cache.ts";
import { visitContents } from "../content/driver.ts";
import type { Item } from "../content/item.ts";
import { locate, type Located } from "../content/locate.ts";
import { READING_VERSIONS, RECOGNITION_VERSION } from "../content/versions.ts";
import { mayHaveFormat } from "../formats/registry.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import { MAX_DOCUMENT_BYTES } from "../parsing/limits.ts";
import { isStill } from "../parsing/signatures.ts";
import type { Location } from "../sandbox/checked_path.ts";
import type { Conventions } from "../tables/finding/columns.ts";
import { isBinary } from "../text/binary.ts";
import { isByproduct } from "../text/file_names.ts";
import { ROUTINE } from "../walk/skipped.ts";
import { type Finding, isSettled } from "./finding.ts";
import { preferAttached } from "./invoices/attached.ts";
import { mayHoldRecords, readFile, readPicture } from "./sources.ts";

/** Raise it whenever the same file gives other records. */
const VERSION = 7;
const UNREMARKABLE: string[] = Object.values(ROUTINE);

export interface ReadRequest extends Conventions {
  locations: Location[];
  /** Read a picture even if a quick check sees no print in it. */
  everyPicture?: boolean;
}

/** Job: the findings of each location, for as many as there is time. */
export async function readRecords(request: ReadRequest, job: JobContext): Promise<Finding[][]> {
  const results: Finding[][] = [];
  for (const location of request.locations) {
    try {
      await job.checkpoint();
      results.push(await locate(location, job, (at) => recallOrRead(at, request, job)));
    } catch (error) {
      if (error instanceof Interrupted) break;
      if (!(error instanceof UserError || isSystemError(error))) throw error;
      results.push([{ inner: location.inner, problem: reasonOf(error) }]);
    }
  }
  return results;
}

async function recallOrRead(
  at: Located,
  request: ReadRequest,
  job: JobContext,
): Promise<Finding[]> {
  const { reader, input, inner, folder } = at;
  const { name, head, size = Infinity } = input;
  const isPlain = !mayHaveFormat(name, head);
  if (isPlain && (isBinary(head) || !mayHoldRecords(head))) return [{ inner }];
  // To hash every photo would take longer than to look it over.
  const hash = size > MAX_DOCUMENT_BYTES
    ? undefined
    : await (isStill(head, "") ? reader.cache.hashIfQuick(input) : reader.cache.hash(input));
  const { decimal, dateOrder, everyPicture } = request;
  const { exclude, noOcr } = job.scope;
  const settings = [decimal, dateOrder, everyPicture, exclude, noOcr, name, inner, folder];
  const key = hash &&
    entryKey(hash, "records", VERSION, READING_VERSIONS, RECOGNITION_VERSION, settings);
  const stored = key && await reader.store.get(key);
  if (stored) return JSON.parse(new TextDecoder().decode(stored)).findings;

  const findings = await readContents(at, request);
  if (key && isSettled(findings) && !await hasChanged(input)) {
    const entry = { provenance: reader.provenance, findings };
    await reader.store.put(key, new TextEncoder().encode(JSON.stringify(entry)));
  }
  return findings;
}

async function readContents(start: Located, request: ReadRequest): Promise<Finding[]> {
  const findings: Finding[] = [];
  const items = visitContents(start, {
    everyPicture: request.everyPicture,
    defersHashing: !request.everyPicture,
    wants: (inner) => !isByproduct(inner),
    async read(at, format) {
      const { finding, hasChildren } = await readFile(at, format, request);
      findings.push(finding);
      return hasChildren;
    },
  });
  for await (const item of items) {
    const finding = await readItem(item, start, request);
    if (finding) findings.push(finding);
  }
  return preferAttached(findings);
}

/** The driver itself deals with pictures, and with files that cannot be read. */
async function readItem(
  { inner, content, hash }: Item,
  { reader }: Located,
  request: ReadRequest,
): Promise<Finding | undefined> {
  if (inner === undefined || content.kind === "names") return undefined;
  if (content.kind === "document") return { inner, ...await readPicture(reader, hash!, request) };
  if (content.kind === "waiting") {
    const { pages, textPresence } = content;
    return { inner, waiting: { pages, textPresence, isForced: request.everyPicture } };
  }
  const isProblem = content.kind === "unread" && !UNREMARKABLE.includes(content.reason);
  return { inner, problem: isProblem ? content.reason : undefined };
}
