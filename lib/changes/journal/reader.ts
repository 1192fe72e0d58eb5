import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import { OpenFile } from "../../fs/open_file.ts";
import { tryLstat } from "../../fs/stat.ts";
import { absolute, below, type CheckedPath, rootPath } from "../../sandbox/checked_path.ts";
import type { Scope } from "../../sandbox/scope.ts";
import { decode } from "../../text/decode.ts";
import { byCodeUnit } from "../../text/fold.ts";
import { Guard } from "../guard.ts";
import type { LeftInPlace } from "../plan.ts";
import { statePath } from "../state.ts";
import type { Identity, Step } from "../step.ts";
import * as format from "./format.ts";
import { journalPath } from "./writer.ts";

const MAX_JOURNAL_BYTES = 400_000_000;
const BLOCK_BYTES = 65_536;
const HEADER_BYTES = 16_384;

/** An operation's place in the history. Ids sort by time. */
export interface OperationRef {
  id: string;
  root: string;
}

export interface Summary extends OperationRef {
  title: string;
  time?: number;
  /** The folder that it was about, relative to the allowed one. */
  base?: string;
  /** The id of the plan that it applied. */
  plan?: string;
  state: typeof format.ENDS[number] | "interrupted" | "unreadable";
  /** It is undone, except for folders that later operations were using. */
  foldersLeft?: boolean;
  /** How many undos in a row the system has refused, with nothing put back. */
  failures?: number;
}

export interface Journal extends OperationRef {
  title: string;
  time: number;
  base: CheckedPath;
  /** The steps that could be read, by number, last first. */
  steps: [number, Step][];
  /** What the journal says became of a step. One that it is silent about is in doubt. */
  outcomes: Map<number, "did" | "skipped" | "undid">;
  /** What a step's file became, where moving it may have given it another inode. */
  newIdentities: Map<number, Identity>;
  /** The inode that the journal itself had, if its drive has lasting ones. */
  journalInode?: number;
  /** What its plan had in it and it did not do. */
  notDone: LeftInPlace[];
  /** How many steps are torn or malformed. */
  lostSteps: number;
  /** The last apply or undo did not reach its end. */
  wasInterrupted: boolean;
}

/** The operations of every allowed folder that is there, newest first. */
export function listOperations(scope: Scope): OperationRef[] {
  const guard = new Guard(scope);
  return scope.roots.flatMap((root) => {
    const folder = statePath(root, "journal");
    if (!tryLstat(absolute(folder))?.isDirectory) return [];
    return [...Deno.readDirSync(guard.systemPath(folder))].flatMap(({ name, isFile }) => {
      const id = name.replace(/\.jsonl$/, "");
      return isFile && id !== name && format.OPERATION_ID.test(id) ? [{ id, root }] : [];
    });
  }).sort((a, b) => byCodeUnit(b.id, a.id));
}

/** A command that names a subfolder shares the history above it, but is about that folder only. */
export function operationsInView(scope: Scope): OperationRef[] {
  return listOperations(scope).filter((operation) => {
    const subfolder = scope.namedSubfolders?.[operation.root];
    return !subfolder || `${summarize(operation).base}/`.startsWith(`${subfolder}/`);
  });
}

/** An id that sorts after every earlier one, even if the clock has been set back. */
export function newOperationId(scope: Scope): string {
  const now = digitsOf(new Date().toISOString());
  const next = digitsOf(listOperations(scope)[0]?.id ?? "") + 1n;
  const time = String(next > now && next < 10n ** 17n ? next : now);
  return `${time.slice(0, 8)}-${time.slice(8)}-${crypto.randomUUID().slice(0, 4)}`;
}

/** A time or an id as one number, `YYYYMMDDhhmmssSSS`. */
function digitsOf(text: string): bigint {
  return BigInt(text.replace(/\D/g, "").slice(0, 17) || 0);
}

/** What an operation was and how it ended, from the two ends of its journal. */
export function summarize(operation: OperationRef): Summary {
  using file = openJournal(operation);
  const head = decode(file.read(0, HEADER_BYTES), "utf-8");
  const tail = decode(file.read(Math.max(0, file.size - 100), 100), "utf-8");
  const header = format.parseLine(head.split("\n")[0]!, format.headerSchema);
  if (header?.format !== format.FORMAT) return { ...operation, title: "", state: "unreadable" };
  const last = format.parseLine(tail.trimEnd().split("\n").at(-1)!, format.progressSchema);
  const { title, time, base, plan } = header;
  const summary = { ...operation, title, time: Date.parse(time), base, plan };
  if (!last || !("end" in last)) return { ...summary, state: "interrupted" };
  return { ...summary, state: last.end, foldersLeft: last.foldersLeft, failures: last.failures };
}

/** Whether nothing at all is left of an operation. */
export function isWhollyUndone({ state, foldersLeft }: Summary): boolean {
  return state === "undone" && !foldersLeft;
}

/** A whole journal. Torn lines are passed over, and the loss of any step is counted. */
export function readJournal(operation: OperationRef): Journal {
  using file = openJournal(operation);
  return parseJournal(operation, readLines(file));
}

/** A line at a time, since the whole text of a large journal would outweigh its steps. */
function* readLines(file: OpenFile): Generator<string> {
  if (file.size > MAX_JOURNAL_BYTES) return;
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(BLOCK_BYTES);
  let rest = "";
  for (let position = 0; position < file.size; position += BLOCK_BYTES) {
    const lines = (rest + decoder.decode(file.fill(buffer, position), { stream: true })).split(
      "\n",
    );
    rest = lines.pop()!;
    yield* lines;
  }
  yield rest;
}

function parseJournal(operation: OperationRef, lines: Generator<string>): Journal {
  const first: string = lines.next().value ?? "";
  const version = format.parseLine(first, z.object({ format: z.number() }))?.format ?? 0;
  const header = format.parseLine(first, format.headerSchema);
  if (!header || version !== format.FORMAT) {
    const cause = version > format.FORMAT
      ? "was written by a newer FileClerk. Update FileClerk to undo it"
      : "is damaged, so it cannot be undone. Its files are wherever it left them";
    throw new UserError(`The journal of operation ${quote(operation.id)} ${cause}.`);
  }
  const locate = (place: format.Place): CheckedPath =>
    typeof place === "string"
      ? below(rootPath(operation.root), place)
      : below(rootPath(place.in), place.path);
  const steps = new Map<number, Step>();
  const outcomes: Journal["outcomes"] = new Map();
  const newIdentities: Journal["newIdentities"] = new Map();
  const notDone: LeftInPlace[] = [];
  let journalInode: number | undefined;
  for (const line of lines) {
    const written = line.includes('"do"') && format.parseLine(line, format.stepSchema);
    if (written) {
      const to = locate(written.to);
      if (written.do === "move") {
        const { stamp, links, seal, born, holds } = written;
        const from = locate(written.from);
        const keeper = written.keeper ? locate(written.keeper) : undefined;
        steps.set(written.step, { do: "move", from, to, stamp, links, seal, born, holds, keeper });
      } else {
        steps.set(written.step, { ...written, to });
      }
      continue;
    }
    const progress = format.parseLine(line, format.progressSchema);
    if (!progress) continue;
    if ("skipped" in progress) outcomes.set(progress.skipped, "skipped");
    if ("undid" in progress) outcomes.set(progress.undid, "undid");
    if ("notDone" in progress) {
      notDone.push({ path: locate(progress.notDone), reason: progress.reason });
    }
    if ("journalInode" in progress) journalInode = progress.journalInode;
    if ("did" in progress) {
      outcomes.set(progress.did, "did");
      if (progress.inode) newIdentities.set(progress.did, progress);
    }
  }
  return {
    ...operation,
    title: header.title,
    time: Date.parse(header.time),
    base: below(rootPath(operation.root), header.base),
    steps: [...steps].sort(([a], [b]) => b - a),
    outcomes,
    newIdentities,
    journalInode,
    notDone,
    lostSteps: Math.max(0, header.steps - steps.size),
    wasInterrupted: summarize(operation).state === "interrupted",
  };
}

function openJournal({ root, id }: OperationRef): OpenFile {
  return new OpenFile(absolute(journalPath(root, id)), id);
}
