import { cannot, UserError } from "../../base/errors.ts";
import { TimeLimitError, withTimeLimit } from "../../base/time_limit.ts";
import { quote } from "../../base/words.ts";
import { locate } from "../../content/locate.ts";
import { Interrupted, type JobContext } from "../../jobs/context.ts";
import type { Location } from "../../sandbox/checked_path.ts";
import { type Page, pageOf } from "../page.ts";
import { sheetChanges } from "./sheet_changes.ts";
import { textChanges } from "./text_changes.ts";
import { type Selecting, type Version, versionOf } from "./version.ts";
import { runningLines, wordsOf } from "./words.ts";

const MAX_COMPARE_MS = 20_000;
const READ_AS_MARKDOWN = ["docx", "odt", "rtf", "epub"];

export interface CompareRequest extends Selecting {
  /** `name` is for messages. */
  files: { location: Location; name: string }[];
  offset?: number;
  maxChars: number;
}

export interface Comparison {
  changes: number;
  /** A page of the changes, one a line, and the length of all of them. */
  page: Page;
  characters: number;
  /** For each file, what in it was not compared. */
  gaps: string[][];
}

/** Job: how the second of two files differs from the first. */
export async function compareFiles(request: CompareRequest, job: JobContext): Promise<Comparison> {
  const versions: Version[] = [];
  for (const { location, name } of request.files) {
    const version = await locate(location, job, (at) => versionOf(at, request)).catch((error) => {
      throw error instanceof Interrupted ? error : cannot(`read ${quote(name)}`, error);
    });
    versions.push(version);
  }
  const changes = inTime(() => changesBetween(versions[0]!, versions[1]!));
  const text = changes.join("\n");
  const page = await pageOf([{ text }], request, job);
  return {
    changes: changes.length,
    page,
    characters: text.length,
    gaps: versions.map(({ gaps }) => gaps),
  };
}

function changesBetween(first: Version, second: Version): string[] {
  const both = [first, second];
  const sheets = both.map(({ sections }) => sections.filter(({ cells }) => cells));
  const areWorkbooks = sheets.every(({ length }) => length > 0);
  const dropsMarkup = first.format !== second.format &&
    both.some(({ format }) => READ_AS_MARKDOWN.includes(format));
  // From both, since a version of one page cannot show what is repeated.
  const running = new Set(both.flatMap(({ sections }) => runningLines(sections)));
  const [old, now] = both.map(({ sections }) =>
    wordsOf(sections.filter(({ cells }) => !(cells && areWorkbooks)), running, dropsMarkup)
  );
  // A PDF's reader drops the hyphen from a word that it puts together again.
  const ignoresHyphens = both.some(({ format }) => format === "pdf");
  return [
    ...areWorkbooks ? sheetChanges(sheets[0]!, sheets[1]!) : [],
    ...textChanges(old!.main, now!.main, ignoresHyphens),
    ...textChanges(old!.margins, now!.margins, ignoresHyphens),
  ];
}

function inTime(compare: () => string[]): string[] {
  try {
    return withTimeLimit(MAX_COMPARE_MS, compare);
  } catch (error) {
    if (!(error instanceof TimeLimitError)) throw error;
    throw new UserError(
      "The files differ too much to compare in time. Choose some pages, or one sheet.",
    );
  }
}
