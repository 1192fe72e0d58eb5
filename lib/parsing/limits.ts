/** How far a document may go before it is refused. */
import { withTimeLimit } from "../base/time_limit.ts";
import { libraryProblem, tooLarge, tooSlow } from "./problem.ts";

export const MAX_DOCUMENT_BYTES = 400_000_000;
/** For a compressed document or archive inside another file, which has to be held in memory. */
export const MAX_UNPACKED_BYTES = 200_000_000;
/** For one file on disk, with everything inside it. */
export const MAX_MEMBERS = 500_000;
export const MAX_NESTING = 12;
export const MAX_TOTAL_BYTES = 100_000_000_000;
export const MAX_MAIL_BYTES = 80_000_000;
export const MAX_HTML_BYTES = 20_000_000;
/** How much a zipped document may grow when it is unpacked. */
export const MAX_EXPANSION_BYTES = 150_000_000;
const MAX_TEXT_CHARS = 50_000_000;
export const MAX_CELLS = 2_000_000;
/** A query takes an XLSX sheet's rows one by one, and so may have more of both. */
export const MAX_QUERIED_CELLS = 20_000_000;
export const MAX_QUERIED_BYTES = 600_000_000;
export const MAX_PAGES = 20_000;
/** What a PDF's parser may use beyond the file itself. */
export const MAX_PARSER_BYTES = 400_000_000;
export const MAX_PAGE_MS = 8000;
export const MAX_PIXELS = 120_000_000;
export const MAX_PICTURE_MEMORY = 600_000_000;
/** For decoding one picture or scanned page. */
export const MAX_SCAN_MS = 40_000;
const MAX_PARSE_MS = 20_000;
/** For all the pages of a PDF. It is under a call's deadline, so that a search can move on. */
export const MAX_PDF_MS = 40_000;

/** Runs a synchronous parser under a time limit, and off the console: stdout is the protocol's. */
export function runParser<T>(parse: () => T, milliseconds = MAX_PARSE_MS): T {
  const { log, warn, error } = console;
  console.log = console.warn = console.error = () => {};
  try {
    return withTimeLimit(milliseconds, tooSlow, parse);
  } finally {
    Object.assign(console, { log, warn, error });
  }
}

/** Like {@link runParser}, for someone else's parser, whose exceptions are about the file. */
export function runLibrary<T>(parse: () => T, milliseconds = MAX_PARSE_MS): T {
  try {
    return runParser(parse, milliseconds);
  } catch (error) {
    throw libraryProblem(error);
  }
}

/** Refuses a document once this many characters have come out of it. */
export function checkTextSize(characters: number): void {
  if (characters > MAX_TEXT_CHARS) throw tooLarge(`${MAX_TEXT_CHARS / 1e6} million characters`);
}
