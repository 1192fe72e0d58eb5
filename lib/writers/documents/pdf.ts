/** A document as a PDF, with its fonts embedded. */
import { Buffer } from "node:buffer";
import { UserError } from "../../base/errors.ts";
import {
  type Block,
  type List,
  listSpans,
  type NewDocument,
  type Span,
  type Table,
  walkBlocks,
} from "./blocks.ts";
import {
  CELL_PADDING,
  choosePaper,
  COLOURS,
  findLeastWidth,
  fitPicture,
  MARGIN,
  measureColumns,
  type Need,
  shareWidth,
  type Size,
} from "./page.ts";
import { type Content, loadFaces, measureSpan, splitByFace, typeset } from "./typesetter.ts";

export const MAX_PRINTED_CHARS = 1_000_000;
export const MAX_PRINTED_CELLS = 50_000;

const TEXT_SIZE = 10;
const SMALL_SIZE = 9;
const LEAST_SIZE = 5.5;
const HEADING_SIZES = [16, 13, 11];
const GAP = 9;
const INDENT = 20;
/** A heading that starts further down its page than this share would be cut off from its text. */
const LOWEST_HEADING = 0.9;
/** Each heading that is moved has the whole document laid out again. */
const MAX_CHARS_TO_MOVE_HEADINGS = 100_000;

/** Where some blocks go. */
interface Room extends Size {
  /** Below each block. */
  gap: number;
  look?: Omit<Span, "text">;
}

/** A node as pdfmake has laid it out. */
interface Placed {
  headlineLevel?: number;
  startPosition: { verticalRatio: number };
}

/** The same document gives the same bytes all day, so that a plan's id holds. */
export async function writePdf(
  { title, blocks, mayTurn, files = [] }: NewDocument,
  paper: Size = choosePaper(),
): Promise<{ bytes: Uint8Array; pages: number }> {
  const all = [...walkBlocks(blocks)];
  const tables = all.filter((block) => block.kind === "table");
  const spans = all.flatMap(listSpans);
  const characters = spans.reduce((sum, { text }) => sum + text.length, 0);
  requireFit(characters, tables);
  const hasHeadings = all.some((block) => block.kind === "heading") || tables.length > 0;
  await loadFaces(hasHeadings ? spans.flatMap((span) => [span, { ...span, isBold: true }]) : spans);

  const isWide = (table: Table): boolean =>
    scaleTable(table, paper.width - 2 * MARGIN).scale < 0.85;
  const isTurned = mayTurn && tables.some(isWide);
  const page = isTurned ? { width: paper.height, height: paper.width } : paper;
  const room = { width: page.width - 2 * MARGIN, height: page.height - 2 * MARGIN, gap: GAP };
  const today = new Date(new Date().setHours(0, 0, 0, 0));
  let pages = 1;
  const bytes = await typeset({
    info: { title, creator: "FileClerk", creationDate: today },
    pageSize: page,
    pageOrientation: isTurned ? "landscape" : "portrait",
    pageMargins: MARGIN,
    defaultStyle: { font: "regular", fontSize: TEXT_SIZE, lineHeight: 1.2 },
    content: layOutPages(blocks, room),
    footer(number: number, total: number) {
      pages = total;
      const text = total > 1 ? `${number} / ${total}` : "";
      return { text, alignment: "center", fontSize: 8, color: `#${COLOURS.quiet}`, marginTop: 24 };
    },
    pageBreakBefore: characters > MAX_CHARS_TO_MOVE_HEADINGS
      ? undefined
      : (node: Placed) =>
        Boolean(node.headlineLevel) && node.startPosition.verticalRatio > LOWEST_HEADING,
    files: Object.fromEntries(files.map(({ name, bytes }, index) => {
      return [`file ${index}`, { name, src: dataAddress("application/octet-stream", bytes) }];
    })),
  });
  return { bytes, pages };
}

function requireFit(characters: number, tables: Table[]): void {
  const cells = tables.reduce(
    (sum, { rows, alignments }) => sum + rows.length * alignments.length,
    0,
  );
  if (characters <= MAX_PRINTED_CHARS && cells <= MAX_PRINTED_CELLS) return;
  throw new UserError(
    `it is over the limit of a new PDF, ${MAX_PRINTED_CHARS} characters or ${MAX_PRINTED_CELLS} cells`,
  );
}

/** A break is given to the block after it, so that none leaves an empty page. */
function layOutPages(blocks: Block[], room: Room): Content[] {
  return blocks.flatMap((block, index): Content[] => {
    if (block.kind === "page break") return [];
    const stack = layOut([block], room);
    const startsPage = index > 1 && blocks[index - 1]!.kind === "page break";
    return startsPage ? [{ stack, pageBreak: "before" }] : stack;
  });
}

function layOut(blocks: Block[], room: Room): Content[] {
  return blocks.map((block) => layOutBlock(block, room));
}

function layOutBlock(block: Block, room: Room): Content {
  const marginBottom = room.gap;
  switch (block.kind) {
    case "paragraph":
      return { text: setSpans(block.spans, room.look), marginBottom };
    case "heading":
      return {
        text: setSpans(block.spans, { isBold: true }),
        fontSize: HEADING_SIZES[block.level - 1] ?? TEXT_SIZE,
        headlineLevel: block.level,
        margin: [0, 8, 0, 6],
      };
    case "code": {
      const text = setSpans(listSpans(block));
      return { text, fontSize: SMALL_SIZE, preserveLeadingSpaces: true, marginBottom };
    }
    case "quote": {
      const stack = layOut(block.blocks, narrow(room, 2 * INDENT));
      return { stack, color: `#${COLOURS.quiet}`, margin: [INDENT, 0, INDENT, 0] };
    }
    case "list":
      return layOutList(block, room);
    case "table":
      return layOutTable(block, room);
    case "picture": {
      const size = fitPicture(block, { width: room.width, height: room.height - 4 * GAP });
      return { image: dataAddress(`image/${block.type}`, block.bytes), ...size, marginBottom };
    }
    case "rule": {
      const line = { x1: 0, y1: 0, x2: room.width, y2: 0, lineWidth: 0.5 };
      const lineColor = `#${COLOURS.rule}`;
      return { canvas: [{ type: "line", ...line, lineColor }], margin: [0, 2, 0, GAP + 2] };
    }
    case "page break":
      return { text: "", pageBreak: "after" };
  }
}

function layOutList({ start, items }: List, room: Room): Content {
  const inner = { ...narrow(room, 2 * INDENT), gap: 3 };
  const entries = items.map((blocks) => ({ stack: layOut(blocks, inner) }));
  const margin = [8, 0, 0, room.gap - inner.gap];
  return start === undefined ? { ul: entries, margin } : { ol: entries, start, margin };
}

function layOutTable(table: Table, room: Room): Content {
  const { hasHeader, hasNoRules, alignments, rows } = table;
  const { needs, scale } = scaleTable(table, room.width);
  const padding = CELL_PADDING * scale;
  const textWidth = room.width - needs.length * (2 * padding + 0.5) - 0.5;
  if (textWidth < findLeastWidth(needs) * scale / 2) {
    throw new UserError(`a table's ${needs.length} columns do not fit on a page. Leave some out`);
  }
  const widths = shareWidth(needs, textWidth / scale).map((width) => width * scale);
  const body = rows.map((row, index) => {
    const isHeader = hasHeader && index === 0;
    return row.map((cell, column) => {
      const inner = { height: room.height / 2, width: widths[column]!, gap: 0 };
      const stack = layOut(cell, { ...inner, look: isHeader ? { isBold: true } : {} });
      const fillColor = isHeader ? `#${COLOURS.shade}` : undefined;
      return { stack: stack.length > 0 ? stack : [" "], alignment: alignments[column], fillColor };
    });
  });
  const headerRows = hasHeader && rows.length > 1 ? 1 : 0;
  return {
    table: { widths, body, headerRows, keepWithHeaderRows: headerRows, dontBreakRows: true },
    fontSize: SMALL_SIZE * scale,
    lineHeight: 1.1,
    marginBottom: room.gap + 3,
    layout: {
      defaultBorder: !hasNoRules,
      hLineWidth: () => 0.5,
      vLineWidth: () => 0.5,
      hLineColor: `#${COLOURS.rule}`,
      vLineColor: `#${COLOURS.rule}`,
      paddingLeft: (column: number) => hasNoRules && column === 0 ? 0 : padding,
      paddingRight: () => padding,
      paddingTop: () => hasNoRules ? 1 : 3.5 * scale,
      paddingBottom: () => hasNoRules ? 1 : 2.5 * scale,
    },
  };
}

/** Print is made smaller before a word or a number is broken. */
function scaleTable(table: Table, width: number): { needs: Need[]; scale: number } {
  const needs = measureColumns(table, (span) => measureSpan(span, SMALL_SIZE));
  const least = findLeastWidth(needs) + needs.length * (2 * CELL_PADDING + 1) + 1;
  return { needs, scale: Math.max(LEAST_SIZE / SMALL_SIZE, Math.min(1, width / least)) };
}

function setSpans(spans: Span[], look: Room["look"] = {}): Content[] {
  const pieces = spans.flatMap((span) => {
    const { link, isStruck } = span;
    return splitByFace({ ...span, ...look }).map((piece): Content => ({
      ...piece,
      ...link && { link, color: `#${COLOURS.link}`, decoration: "underline" },
      ...isStruck && { decoration: "lineThrough" },
    }));
  });
  return pieces.length > 0 ? pieces : [{ text: " " }];
}

function narrow(room: Room, by: number): Room {
  return { ...room, width: Math.max(room.width - by, INDENT) };
}

function dataAddress(type: string, bytes: Uint8Array): string {
  return `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;
}
