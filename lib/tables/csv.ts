/** Text with separators, as a grid. */
import Papa from "papaparse";
import { parseCell } from "./cells/parsed_cell.ts";
import type { Grid, GridRow } from "./grid.ts";

/** The library's own types would bring in another version of Node's than Deno has. */
interface Parsed {
  data: string[][];
  errors: { code: string }[];
}

/** The comma is last, since it wins no tie: it is also a decimal mark. */
const SEPARATORS = ["\t", ";", "|", ","];
/** Stands for no separator, in a file of one column. */
const NONE = "\x1f";
const DIRECTIVE = /^"?sep=(.)"?[;,\t]*\n/i;
const SAMPLE_ROWS = 200;
/** Few enough rows for them to be collected young, which halves the time spent on garbage. */
const BATCH_CHARS = 8000;
/** A quote that is still open after this much text was never meant to enclose a cell. */
const MAX_QUOTED_CHARS = 500_000;

/** `chunks` are the text in pieces of any size, with LF line ends. `known` is its separator. */
export async function csvGrid(
  chunks: AsyncIterable<{ text: string }>,
  known?: string,
): Promise<Grid> {
  const pieces = chunks[Symbol.asyncIterator]();
  const head: string = (await pieces.next()).value?.text ?? "";
  const [directive = "", declared] = known ? ["", known] : DIRECTIVE.exec(head) ?? [];
  const separator = declared ?? findSeparator(head);

  async function* batches(): AsyncGenerator<GridRow[]> {
    let number = directive ? 1 : 0;
    let waiting = head.slice(directive.length);
    for (let isLast = false; !isLast;) {
      const next = await pieces.next();
      isLast = next.done ?? false;
      waiting += next.value?.text ?? "";
      let open = "";
      let start = 0;
      while (start < waiting.length) {
        const end = waiting.indexOf("\n", start + BATCH_CHARS) + 1 || (isLast ? waiting.length : 0);
        if (end === 0) break;
        const lines = open + waiting.slice(start, end);
        const { records, rest } = readRecords(lines, separator, isLast && end === waiting.length);
        yield records.map((cells) => ({ number: ++number, cells }));
        open = rest;
        start = end;
      }
      waiting = open + waiting.slice(start);
    }
  }
  return { separator, remarks: [], batches: batches() };
}

/** The separator that splits the most lines, and leaves the most numbers and dates whole. */
function findSeparator(head: string): string {
  const lines = head.split("\n", SAMPLE_ROWS).filter((line) => line.trim() !== "");
  const sample = lines.join("\n");
  const scores = SEPARATORS.map((separator) => {
    if (!sample.includes(separator)) return 0;
    const split = readRecords(sample, separator, true).records.filter(({ length }) => length > 1);
    const values = split.flat().filter((cell) => parseCell(cell).isValue);
    return split.length < lines.length / 50 ? 0 : split.length + values.length;
  });
  const best = Math.max(...scores);
  const separator = SEPARATORS[scores.indexOf(best)]!;
  const isOneColumn = best === 0 ||
    lines.every((line) => !line.includes(separator) || parseCell(line).isValue);
  return isOneColumn ? NONE : separator;
}

/** Whole lines as records. `rest` is a record whose quoted cell goes on in the next lines. */
function readRecords(
  text: string,
  separator: string,
  isLast: boolean,
): { records: string[][]; rest: string } {
  const lines = text.endsWith("\n") ? text.slice(0, -1) : text;
  const { data, errors } = parse(lines, separator);
  if (errors.length === 0) return { records: text === "\n" ? [[]] : data, rest: "" };

  // A stray quote would swallow the rows after it, so these lines are taken a record at a time.
  const records: string[][] = [];
  for (let start = 0; start < lines.length;) {
    const end = quotedEnd(lines, start, separator);
    const isOpen = end === undefined && !isLast && lines.length - start < MAX_QUOTED_CHARS;
    if (isOpen) return { records, rest: text.slice(start) };
    const parsed = end === undefined ? undefined : parse(lines.slice(start, end), separator);
    const isSound = parsed?.errors.length === 0;
    const stop = isSound ? end! : lineEnd(lines, start);
    records.push(isSound ? parsed.data[0] ?? [] : loosely(lines.slice(start, stop), separator));
    start = stop + 1;
  }
  return { records, rest: "" };
}

/** The end of the first line that leaves no quoted cell open. */
function quotedEnd(text: string, start: number, separator: string): number | undefined {
  for (let end = lineEnd(text, start);;) {
    const [error] = parse(text.slice(start, end), separator).errors;
    if (error?.code !== "MissingQuotes") return end;
    const nextQuote = text.indexOf('"', end);
    if (nextQuote < 0) return undefined;
    end = lineEnd(text, nextQuote);
  }
}

/** A line whose quotes do not pair up: a cell is quoted only if a quote both starts and ends it. */
function loosely(line: string, separator: string): string[] {
  const cells: string[] = [];
  for (let start = 0; start <= line.length;) {
    const closing = line[start] === '"'
      ? `${line}${separator}`.indexOf(`"${separator}`, start + 1)
      : -1;
    const isQuoted = closing >= 0 && !line.slice(start, closing).includes(`${separator}"`);
    const end = isQuoted ? closing + 1 : `${line}${separator}`.indexOf(separator, start);
    cells.push(isQuoted ? line.slice(start + 1, closing) : line.slice(start, end));
    start = end + 1;
  }
  return cells;
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

const parsers = new Map<string, { parse(text: string, start: number): Parsed }>();

/** The library's core, made once and without its "fast mode": together that takes a third as long. */
function parse(text: string, delimiter: string): Parsed {
  if (!parsers.has(delimiter)) {
    parsers.set(delimiter, new Papa.Parser({ delimiter, newline: "\n", fastMode: false }));
  }
  return parsers.get(delimiter)!.parse(text, 0);
}
