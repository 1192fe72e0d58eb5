import { cannot, UserError } from "../../base/errors.ts";
import { withTimeLimit } from "../../base/time_limit.ts";
import { printable, quote } from "../../base/words.ts";
import { locate } from "../../content/locate.ts";
import { Interrupted, type JobContext } from "../../jobs/context.ts";
import type { Unready } from "../../recognition/waiting.ts";
import type { Location } from "../../sandbox/checked_path.ts";
import { cutPage, type Page } from "../page.ts";
import { findLinkChanges } from "./link_changes.ts";
import { findMarginChanges, findMargins, findRunningLines, listPages } from "./margins.ts";
import { sheetChanges } from "./sheet_changes.ts";
import { type Spacing, textChanges } from "./text_changes.ts";
import { readVersion, type Selecting, type Version } from "./version.ts";
import { splitWords } from "./words.ts";

const MAX_COMPARE_MS = 20_000;
const READ_AS_MARKDOWN = ["docx", "odt", "rtf", "epub"];
/** Text files whose lines are wrapped at will. */
const PROSE = /\.(txt|text|md|markdown|rst|tex)$/i;
const SPACING_IGNORED: Record<Spacing, string> = {
  none: "spacing, and where lines break",
  indentation: "spacing, and where lines break",
  columns: "where lines wrap, blank lines and narrow spaces",
  code: "blank lines, and the space at the ends of lines",
};

export interface CompareRequest extends Selecting {
  /** `name` is for messages. */
  files: { location: Location; name: string }[];
  offset?: number;
  maxChars: number;
  mayWait: boolean;
}

export interface Comparison {
  changes: number;
  /** A page of the changes, one a line, and the length of all of them. */
  page: Page;
  characters: number;
  /** For each file, what in it was not compared. */
  gaps: string[][];
  /** They have the same bytes. */
  isIdentical: boolean;
  /** The kinds of difference that were not looked for. */
  ignored: string[];
}

/** Job: how the second of two files differs from the first. */
export async function compareFiles(
  request: CompareRequest,
  job: JobContext,
): Promise<Comparison | Unready> {
  const versions: Version[] = [];
  for (const { location, name } of request.files) {
    const version = await locate(location, job, (at) => readVersion(at, request)).catch((error) => {
      throw error instanceof Interrupted ? error : cannot(`read ${quote(name)}`, error);
    });
    versions.push(version);
  }
  const needed = versions.flatMap(({ needed }) => needed ?? []);
  if (request.mayWait && needed.length > 0) return { needed };
  const [first, second] = versions as [Version, Version];
  const { changes, ignored } = withTimeLimit(MAX_COMPARE_MS, tooDifferent, () => {
    return compareVersions(first, second);
  });
  const text = changes.join("\n");
  const isIdentical = first.hash === second.hash;
  return {
    changes: changes.length,
    page: await cutPage([{ text }], request, job),
    characters: text.length,
    isIdentical,
    gaps: isIdentical ? [[], []] : [listUnmatched(first, second), listUnmatched(second, first)],
    ignored,
  };
}

function listUnmatched({ gaps }: Version, other: Version): string[] {
  return gaps.filter(({ digest }) => !digest || !other.gaps.some((gap) => gap.digest === digest))
    .map(({ what }) => what);
}

function compareVersions(
  first: Version,
  second: Version,
): { changes: string[]; ignored: string[] } {
  const both = [first, second];
  const sheets = both.map(({ sections }) => sections.filter(({ cells }) => cells));
  const areWorkbooks = sheets.every(({ length }) => length > 0);
  const dropsMarkup = first.format !== second.format &&
    both.some(({ format }) => READ_AS_MARKDOWN.includes(format));
  const running = findRunningLines(both);
  const margins = both.map(({ sections, pageCount }) => {
    const pages = listPages(sections);
    return new Map(pages.map((page) => [page, findMargins(page, pageCount, running)]));
  });
  const [old, now] = both.map(({ sections }, index) => {
    return splitWords(
      sections.filter(({ cells }) => !(cells && areWorkbooks)),
      margins[index]!,
      dropsMarkup,
    );
  });
  // A PDF's reader drops the hyphen from a word that it puts together again.
  const ignoresHyphens = both.some(({ format }) => format === "pdf") ||
    old!.main.hasSplitWords || now!.main.hasSplitWords;
  const spacing = chooseSpacing(first, second);
  const changes = [
    ...areWorkbooks ? sheetChanges(sheets[0]!, sheets[1]!) : [],
    ...textChanges(old!.main, now!.main, { ignoresHyphens, spacing }),
    ...textChanges(old!.margins, now!.margins, { ignoresHyphens, spacing: "none" }),
    ...findMarginChanges(margins.map((pages) => [...pages.values()])).map(printable),
    ...first.links && second.links ? findLinkChanges(first.links, second.links) : [],
  ];
  const documents = both.filter(({ format }) => format !== "text");
  const ignored = [
    areWorkbooks ? "the spacing in cells" : SPACING_IGNORED[spacing],
    both.some(({ pageCount }) => pageCount > 0) && "page breaks and page numbers",
    ignoresHyphens && "hyphens inside words",
    areWorkbooks && documents.length > 0 && "formulas (their values were compared)",
    documents.length > 0 && "fonts, colours, drawings and small pictures",
    documents.length > 0 && !(first.links && second.links) && "where links lead",
  ];
  return { changes, ignored: ignored.filter((one) => one !== false) };
}

/** Only a text file's spacing is its author's own, and of a word processor's, that of nested lists. */
function chooseSpacing(first: Version, second: Version): Spacing {
  if (first.format !== second.format) return "none";
  if (first.format !== "text") {
    return READ_AS_MARKDOWN.includes(first.format) ? "indentation" : "none";
  }
  return PROSE.test(first.name) || PROSE.test(second.name) ? "columns" : "code";
}

function tooDifferent(): UserError {
  return new UserError(
    "The files differ too much to compare in time. Choose some pages, or one sheet.",
  );
}
