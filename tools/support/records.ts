/** Gathers the records of a path for a query, and says what that missed. */
import type { Context } from "../../lib/app/tool.ts";
import { UserError } from "../../lib/base/errors.ts";
import { count, quote } from "../../lib/base/words.ts";
import type { ConvertInput } from "../../lib/recipes/request.ts";
import { isBlank, type NamedFinding, nameFindings } from "../../lib/records/finding.ts";
import { type Covered, coverPath, gatherRecords, type Source } from "../../lib/records/gather.ts";
import { dropOwnSheets, type RecordTable } from "../../lib/records/names.ts";
import { rootPath } from "../../lib/sandbox/checked_path.ts";
import type { PathPrinter } from "../../lib/sandbox/path_printer.ts";
import type { Conventions } from "../../lib/tables/finding/columns.ts";
import { describeSkipped, ROUTINE } from "../../lib/walk/skipped.ts";
import { lines } from "./layout.ts";
import { backlogNote } from "./recognition.ts";

const HARMLESS: string[] = [ROUTINE.hidden, ROUTINE.special, ROUTINE.generated];

export interface Records {
  names: RecordTable[];
  findings: NamedFinding[];
  covered: Covered;
  /** The files on disk that have records, or may have. */
  holders: { source: Source; name: string }[];
  /** What has not been read yet, or nothing. */
  pending: string;
  skipped: string;
}

/** Nothing if the tables that are asked for are a workbook's own sheets. */
export async function findRecords(
  path: string,
  asked: readonly RecordTable[],
  { decimal, dateOrder }: Conventions,
  context: Context,
): Promise<Records | undefined> {
  const covered = await coverPath(path, context);
  const gathered = await gatherRecords(covered, { decimal, dateOrder }, context);
  const printers = new Map<string, PathPrinter>();
  const read = Array.from(gathered.findings, ([source, findings]) => {
    const { root, relative } = source.file;
    if (!printers.has(root)) printers.set(root, context.printerFor(rootPath(root)));
    return { source, findings, name: printers.get(root)!(relative) };
  });
  const findings = read.flatMap(({ name, findings }) => nameFindings(name, findings));
  const names = covered.kind === "folder" ? [...asked] : dropOwnSheets(asked, findings);
  if (names.length === 0) return undefined;

  const left = covered.sources.length - gathered.findings.size;
  const late = covered.isPartial ? "some folders" : left > 0 && count(left, "file");
  const missed = new Map([...covered.skipped].filter(([reason]) => !HARMLESS.includes(reason)));
  return {
    names,
    findings,
    covered,
    holders: read.filter(({ findings }) => !findings.every(isBlank)),
    pending: lines(
      late && `NOT READ YET: ${late}, as time ran out. The same call again goes on from there.`,
      backlogNote(gathered.backlog, context),
    ),
    skipped: describeSkipped(missed, "Check: these were not looked at"),
  };
}

/** A saved table must be whole, so every scan is waited for. A folder stands for its records' files. */
export async function prepareRecords(
  input: ConvertInput,
  asked: RecordTable[],
  conventions: Conventions,
  context: Context,
): Promise<ConvertInput> {
  const found = await findRecords(input.path, asked, conventions, context);
  if (!found) return input;
  const { names, covered, holders, pending } = found;
  if (pending) throw new UserError(pending);
  if (holders.length === 0) {
    throw new UserError(`Cannot convert ${quote(input.path)}: it has no ${names.join(" or ")}.`);
  }
  if (covered.kind !== "folder") return { ...input, records: names };
  const matches = holders.map(({ source: { file, inner }, name }) => {
    return { location: { file, inner }, name, isFolder: false };
  });
  return { ...input, records: names, glob: { matches, skipped: covered.skipped } };
}
