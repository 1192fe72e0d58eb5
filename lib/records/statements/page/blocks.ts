/** Cuts a statement's lines into blocks: what stands under one header on one page. */
import { runsOf } from "../../../base/runs.ts";
import { enclose, overlap, type Stretch } from "../../../layout/tables/lines.ts";
import type { PaperLine } from "../../paper/lines.ts";
import type { Token } from "../../paper/tokens.ts";
import { findPanels, type Heading, readHeader, readShortHeader } from "./headings.ts";

export interface Block {
  headings: Heading[];
  /** The last line of its header, unless that is on an earlier page. */
  header?: PaperLine;
  lines: PaperLine[];
}

/** A column with no heading holds at least this share of the rows' figures. */
const LEAST_SHARE = 0.03;

/** Without the header and the footer that every page repeats. */
export function dropMargins(lines: PaperLine[]): PaperLine[] {
  const spell = ({ plain, baseline }: PaperLine): string =>
    `${Math.round(baseline / 6)} ${
      plain.replace(/\b(p[a-z]*\.? ?\d+( ?(of|de|\/) ?\d+)?|\d+ ?\/ ?\d+$)/, "")
    }`;
  const counts = Map.groupBy(lines, spell);
  const pages = runsOf(lines, (line, run) => line.page === run[0]!.page);
  return pages.flatMap((page) => {
    // Only the foot, since the head may name the account or the columns.
    const isOwn = (line: PaperLine): boolean =>
      counts.get(spell(line))!.length < 2 || hasMoney(line);
    return page.slice(0, page.findLastIndex(isOwn) + 1);
  });
}

export function hasMoney({ text, tokens }: PaperLine): boolean {
  return /\d/.test(text) && tokens.some(({ figure }) => figure?.isMoney);
}

/** A line that has a date of its own, and an amount after it. */
export function looksLikeRow(line: PaperLine): boolean {
  const date = findOwnDate(line);
  // A card's table of interest has a date, a rate and amounts.
  const isOfRates = line.tokens[0] !== date &&
    line.tokens.some(({ figure }) => figure?.unit === "%");
  return date !== undefined && !isOfRates &&
    line.tokens.some((token) => token.left > date.right && token.figure?.isMoney);
}

function findOwnDate({ tokens }: PaperLine): Token | undefined {
  return tokens.find(({ date, isAlone, figure }, at) => date && (at === 0 || (isAlone && !figure)));
}

export function cutAtHeaders(lines: PaperLine[]): Block[] {
  const blocks: Block[] = [{ headings: [], lines: [] }];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const header = readHeader(lines, at);
    const last = blocks.at(-1)!;
    const short = last.headings.some(({ role }) => role === "date")
      ? undefined
      : readShortHeader(line);
    if (header) {
      at += header.lines - 1;
      blocks.push({ headings: header.headings, header: lines[at], lines: [] });
    } else if (short) {
      const day = short.rest.length > 0 ? [line.with(short.rest)] : [];
      blocks.push({ headings: short.headings, header: line, lines: day });
    } else if (at > 0 && line.page !== lines[at - 1]!.page) {
      blocks.push({ headings: last.headings, lines: [line] });
    } else {
      last.lines.push(line);
    }
  }
  return followMargins(blocks).flatMap(splitPanels);
}

/** For a table with no header, or one in words that are not known: its columns by their figures. */
export function cutAtPages(lines: PaperLine[]): Block[] {
  const pages = runsOf(lines, (line, run) => line.page === run[0]!.page);
  const [fullest = []] = pages.map((page) => page.filter(looksLikeRow))
    .sort((a, b) => b.length - a.length);
  if (fullest.length === 0) return [];
  const margin = findMargin(fullest)!;
  const rows = pages.flatMap((page) =>
    page.filter(looksLikeRow).map((line) => ({ line, shift: margin - findMargin(page)! }))
  );
  const figures = rows.flatMap(({ line, shift }) =>
    listLastFigures(line).map((token) => move(token, shift))
  );
  const columns = cluster(figures).filter(({ length }) => length >= figures.length * LEAST_SHARE);
  if (columns.length === 0) return [];
  const dates = cluster(fullest.map((line) => findOwnDate(line)!)).sort((a, b) =>
    b.length - a.length
  );
  const date = enclose(dates[0]!);
  const money = columns.map(enclose);
  const words = { left: date.right + 1, right: money[0]!.left - 1 };
  const headings: Heading[] = [
    { ...date, text: "", role: "date" },
    { ...words, text: "", role: "description" },
    ...money.map((stretch): Heading => ({ ...stretch, text: "", role: "amount" })),
  ];
  return pages.map((page) => {
    const shift = (findMargin(page) ?? margin) - margin;
    return { headings: headings.map((heading) => move(heading, shift)), lines: page };
  });
}

function listLastFigures({ tokens }: PaperLine): Token[] {
  const start =
    tokens.findLastIndex((token, at) =>
      at === 0 || !(token.figure?.isMoney || isSuffix(token, tokens[at - 1]!))
    ) + 1;
  return tokens.filter(({ figure, isAlone, date }, at) =>
    figure?.isMoney && (at >= start || (isAlone && !date && at > 0))
  );
}

/** A currency or a mark that is not known, just after an amount. */
function isSuffix({ text, words }: Token, before: Token): boolean {
  return text.length <= 3 && Boolean(before.figure?.isMoney) &&
    words[0]!.cell === before.words[0]!.cell;
}

function cluster<One extends Stretch>(items: One[]): One[][] {
  const sorted = items.toSorted((a, b) => a.left - b.left);
  let reach: Stretch;
  return runsOf(sorted, (item, run) => {
    reach = enclose(run.length === 1 ? run : [reach, run.at(-1)!]);
    return overlap(item, reach) > 0;
  });
}

/** Where the dates of some lines' rows mostly begin. */
function findMargin(lines: PaperLine[]): number | undefined {
  const lefts = lines.filter(looksLikeRow).map((line) => findOwnDate(line)!.left);
  return lefts.sort((a, b) => a - b)[lefts.length >> 1];
}

function move<One extends Stretch>(item: One, shift: number): One {
  return { ...item, left: item.left + shift, right: item.right + shift };
}

/** A page that does not repeat the header may be set, or scanned, a little to one side. */
function followMargins(blocks: Block[]): Block[] {
  let margin: number | undefined;
  return blocks.map((block) => {
    const own = findMargin(block.lines);
    if (block.header) margin = own;
    if (block.header || margin === undefined || own === undefined) return block;
    return { ...block, headings: block.headings.map((heading) => move(heading, own - margin!)) };
  });
}

function splitPanels(block: Block): Block[] {
  const starts = findPanels(block.headings);
  if (starts.length === 0) return [block];
  const slack = (block.header ?? block.lines[0])?.height ?? 0;
  const edges = [-Infinity, ...starts.map((start) => start - slack), Infinity];
  return edges.slice(1).map((right, at) => {
    const isIn = ({ left }: Stretch): boolean => left >= edges[at]! && left < right;
    const lines = block.lines.filter(({ words }) => words.some(isIn))
      .map((line) => line.with(line.words.filter(isIn)));
    return { ...block, headings: block.headings.filter(isIn), lines };
  });
}
