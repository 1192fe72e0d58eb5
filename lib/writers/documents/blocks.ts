/** A document that is ready to be written, in a form that says nothing of Word or PDF. */

/** A stretch of text with one look. A line feed in it breaks the line. */
export interface Span {
  text: string;
  isBold?: boolean;
  isItalic?: boolean;
  isStruck?: boolean;
  isCode?: boolean;
  link?: string;
}

export interface Picture {
  kind: "picture";
  bytes: Uint8Array;
  type: "jpeg" | "png";
  /** In points, before it is fitted to the page. */
  width: number;
  height: number;
  description: string;
}

export interface List {
  kind: "list";
  /** The number of its first item. A list of bullets has none. */
  start?: number;
  items: Block[][];
}

export type Alignment = "left" | "center" | "right";

export interface Table {
  kind: "table";
  /** One for each column. */
  alignments: Alignment[];
  /** Whether the first row is a header, which every page repeats. */
  hasHeader: boolean;
  rows: Block[][][];
  hasNoRules?: boolean;
}

export type Block =
  | { kind: "paragraph"; spans: Span[] }
  | { kind: "heading"; level: number; spans: Span[] }
  | { kind: "quote"; blocks: Block[] }
  | { kind: "code"; text: string }
  | { kind: "rule" | "page break" }
  | List
  | Table
  | Picture;

export interface NewDocument {
  title: string;
  blocks: Block[];
  /** Its pages are turned if a table is too wide for them. */
  mayTurn?: boolean;
  /** Files that a PDF carries inside it. */
  files?: { name: string; bytes: Uint8Array }[];
}

export function paragraph(text: string, look: Omit<Span, "text"> = {}): Block {
  return { kind: "paragraph", spans: [{ text, ...look }] };
}

/** Some blocks, and all those inside them. */
export function* walkBlocks(blocks: Block[]): Generator<Block> {
  for (const block of blocks) {
    yield block;
    if (block.kind === "quote") yield* walkBlocks(block.blocks);
    if (block.kind === "list") yield* walkBlocks(block.items.flat());
    if (block.kind === "table") yield* walkBlocks(block.rows.flat(2));
  }
}

/** A block's own text, without that of the blocks inside it. */
export function listSpans(block: Block): Span[] {
  if (block.kind === "code") return [{ text: block.text, isCode: true }];
  return "spans" in block ? block.spans : [];
}
