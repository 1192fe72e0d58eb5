/** What the plans that give one file its content share. The content is made while planning. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Difference } from "../base/difference.ts";
import { reasonOf, UserError } from "../base/errors.ts";
import { formatSize, quote } from "../base/words.ts";
import { hashOfBytes } from "../changes/disk/hash.ts";
import type { Plan } from "../changes/plan.ts";
import { isReadOnly, tryLstat } from "../fs/stat.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import {
  absolute,
  type CheckedPath,
  display,
  nameOf,
  pathId,
  rootPath,
} from "../sandbox/checked_path.ts";
import { withLineFeeds } from "../text/lines.ts";
import { isOpenInOffice, OPEN_IN_OFFICE } from "../walk/untouchable.ts";
import { Drives } from "./drives.ts";
import { PlanBuilder } from "./plan_builder.ts";

const MAX_EDIT_BYTES = 50_000_000;
const DIFF_MS = 2000;

/** A file's new bytes, and what the preview says of them. */
export interface NewContent {
  bytes: Uint8Array;
  /** The differences in words, or the two texts whose differences they are. */
  changes: string | { before: string | undefined; after: string; heading?: string };
  differences?: Difference[];
  warnings?: string[];
  note?: string;
}

export function readContent(path: CheckedPath): Uint8Array {
  if (Deno.lstatSync(absolute(path)).size <= MAX_EDIT_BYTES) {
    return Deno.readFileSync(absolute(path));
  }
  throw new UserError(
    `it is over ${formatSize(MAX_EDIT_BYTES)}, the limit for changing a file's text`,
  );
}

/** A document's text, as reading shows it. Nothing of it is cached. */
export async function readDocumentText(
  name: string,
  bytes: Uint8Array,
  job: JobContext,
): Promise<string> {
  const [{ DocumentReader }, { Input }, { detectFormat }, { corrupt }, { present }] = await Promise
    .all([
      import("../content/document_reader.ts"),
      import("../formats/input.ts"),
      import("../formats/registry.ts"),
      import("../parsing/problem.ts"),
      import("../read/present.ts"),
    ]);
  const input = await Input.from(name, bytes);
  const format = await detectFormat(input);
  if (!format) throw corrupt();
  const document = await new DocumentReader(job.cache, job, false).parse(input, format);
  const sections = document.sections.filter(({ place }) => place.kind !== "picture");
  return present({ ...document, sections }, () => undefined).text;
}

/** Reads new content back. If that fails, the fault is not the user's file's. */
export async function checkResult<T>(read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    throw new UserError(`the result failed its check, and was thrown away: ${reasonOf(error)}`);
  }
}

/** Gives the plan, and the file's path as it is stored. */
export function startPlan(
  verb: string,
  typed: CheckedPath,
  request: Uint8Array,
  job: JobContext,
): [PlanBuilder, CheckedPath] {
  const path = new Drives().storedSpelling(typed);
  const title = `${verb} ${quote(nameOf(path))}`;
  const subject = `${pathId(path)}\0${hashOfBytes(request)}`;
  const plan = new PlanBuilder({ title, subject, base: rootPath(path.root) }, job.scope);
  plan.requireChangeable(path);
  if (isOpenInOffice(path)) {
    throw new UserError(
      `it is ${OPEN_IN_OFFICE}, as its lock file shows, and is left alone. Close it there first`,
    );
  }
  return [plan, path];
}

/** `before` is what the file has now, if there is one. */
export function finishPlan(
  plan: PlanBuilder,
  path: CheckedPath,
  before: Uint8Array | undefined,
  { bytes, changes, differences, warnings = [], note }: NewContent,
): Plan {
  const replaces = before && hashOfBytes(before);
  if (replaces && replaces === hashOfBytes(bytes)) {
    plan.leave(path, "it already has that content");
    return plan.build();
  }
  for (const warning of warnings) plan.warn(warning);
  const info = tryLstat(absolute(path));
  if (info && isReadOnly(info)) {
    plan.warn("The file is marked read-only, and will stay so.");
  }
  if ((info?.nlink ?? 1) > 1) {
    plan.warn(
      "The file has other names (hard links). They keep the old content, the creation date and " +
        "any extended attributes, and this name becomes a file of its own.",
    );
  }
  const order = { recipe: "given", bytes };
  plan.write(path, { order, reads: [], parts: [], size: bytes.length, replaces });
  const diff = typeof changes === "string"
    ? changes
    : compareTexts(display(path, plan.base), changes);
  return { ...plan.build({ diff, note }), differences };
}

function compareTexts(
  name: string,
  { before, after, heading }: Exclude<NewContent["changes"], string>,
): string {
  const [oldText, newText] = [withLineFeeds(before ?? ""), withLineFeeds(after)];
  const oldName = before === undefined ? "/dev/null" : name;
  const options = { context: 3, timeout: DIFF_MS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(oldName, name, oldText, newText, undefined, undefined, options);
  return (heading ? `${heading}\n` : "") + (patch ?? "Too many lines differ to show them.");
}
