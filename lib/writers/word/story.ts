/** A flow of text in a Word document, such as its body or a text box, and where each letter is kept. */
import type { Document, Element } from "@xmldom/xmldom";
import { raised } from "../../text/superscript.ts";
import { findAll, findAround, findChild, listChildren } from "../office/elements.ts";

export const AUTHOR = "FileClerk";
/** Noncharacters stand for the edge of a cell, and for the mark of a footnote. */
export const BAR = "\ufdd2";
export const NOTE = "\ufdd3";

export interface Piece {
  /** `end` ends the paragraph that is its node. A `mark` cannot be typed, and may have no text. */
  kind: "text" | "end" | "bar" | "mark";
  /** In the story's text. */
  start: number;
  text: string;
  node: Element;
  /** Why no match may cross it. */
  obstacle?: string;
}

export interface Story {
  /** A line ends in a line feed, or in a vertical tab where reading shows a space. */
  text: string;
  pieces: Piece[];
  /** It repeats another, and is edited along with it: a text box as older programs show it. */
  isCopy: boolean;
}

const PICTURE = "a picture or a shape";
const SIGNS: Record<string, string> = { tab: "\t", ptab: "\t", noBreakHyphen: "\u2011" };
/** The fields whose text Word does not work out anew by itself. */
const TYPED_FIELD = /^\s*(HYPERLINK|FORMTEXT|MERGEFIELD|TOC|MACROBUTTON)\b/i;
const WRAPPERS = ["hyperlink", "smartTag", "customXml", "sdt", "sdtContent", "dir", "bdo"];

export function readStories(part: Document): Story[] {
  const roots = [part.documentElement!, ...findAll(part, "txbxContent")];
  return roots.map((root) => {
    const reader = new StoryReader();
    reader.readBlocks(root, "\n");
    return {
      text: reader.text,
      pieces: reader.pieces,
      isCopy: Boolean(findAround(root, "Fallback")),
    };
  });
}

/** The index of the piece that holds the letter at an offset. */
function findIndex({ pieces }: Story, offset: number): number {
  let [low, high] = [0, pieces.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (pieces[middle]!.start <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function findPiece(story: Story, offset: number): Piece | undefined {
  return offset >= 0 && offset < story.text.length
    ? story.pieces[findIndex(story, offset)]
    : undefined;
}

/** The pieces of a stretch, with those of no length that are inside it. */
export function listPieces(story: Story, start: number, end: number): Piece[] {
  return start < end
    ? story.pieces.slice(findIndex(story, start), findIndex(story, end - 1) + 1)
    : [];
}

/** The formatting of the run that holds a node. */
export function findLook(node: Element): Element | undefined {
  return findChild(findAround(node, "r"), "rPr");
}

export function isRaised(look?: Element): boolean {
  return findChild(look, "vertAlign")?.getAttribute("w:val") === "superscript";
}

export function isStruck(piece: Piece): boolean {
  return hasEffect(piece, "strike") || hasEffect(piece, "dstrike");
}

export function isHidden(piece: Piece): boolean {
  return hasEffect(piece, "vanish");
}

function hasEffect({ kind, node }: Piece, name: string): boolean {
  const effect = kind === "text" && findChild(findLook(node), name);
  return Boolean(effect && !/^(0|false|off)$/.test(effect.getAttribute("w:val") ?? ""));
}

/** Names a tracked change, unless it is FileClerk's own. */
function describeChange(change: Element | undefined): string | undefined {
  const author = change?.getAttribute("w:author");
  if (!change || author === AUTHOR) return undefined;
  return `a tracked change by ${author || "someone"}, which is to be accepted or rejected first`;
}

function describeField(instruction: string): string {
  return `a field (${/\w+|=/.exec(instruction)?.[0] ?? "unnamed"}), which Word fills in`;
}

class StoryReader {
  text = "";
  readonly pieces: Piece[] = [];
  /** The instructions of the fields that are open, the innermost last. */
  #fields: string[] = [];

  readBlocks(parent: Element, lineEnd: string): void {
    for (const block of listChildren(parent)) {
      const name = block.localName!;
      if (name === "p") this.#readParagraph(block, lineEnd);
      else if (name === "tr") this.#readRow(block, lineEnd);
      else if (name === "footnote" || name === "endnote") this.#readNote(block);
      else if (name === "altChunk") this.#add("mark", "", block, "an inserted file");
      else if (!name.endsWith("Pr") && name !== "Fallback") this.readBlocks(block, lineEnd);
    }
  }

  #readNote(note: Element): void {
    if (/separator/i.test(note.getAttribute("w:type") ?? "")) return;
    this.readBlocks(note, "\v");
    this.#add("mark", "\n", note);
  }

  #readRow(row: Element, lineEnd: string): void {
    for (const cell of listCells(row)) {
      this.#add("bar", BAR, cell);
      this.readBlocks(cell, "\v");
      for (let more = countColumns(cell) - 1; more > 0; more--) this.#add("bar", BAR, cell);
    }
    this.#add("bar", BAR, row);
    this.#add("mark", lineEnd, row);
  }

  #readParagraph(paragraph: Element, lineEnd: string): void {
    this.#readInlines(paragraph, lineEnd);
    const mark = findChild(findChild(paragraph, "pPr"), "rPr");
    const deletion = findChild(mark, "del");
    const obstacle = describeChange(deletion) ?? describeChange(findChild(mark, "ins"));
    if (!deletion || obstacle) this.#add("end", lineEnd, paragraph, obstacle);
  }

  #readInlines(parent: Element, lineEnd: string, obstacle?: string): void {
    for (const node of listChildren(parent)) {
      const name = node.localName!;
      if (name.startsWith("oMath")) this.#add("mark", "", node, "an equation");
      else if (name === "r") this.#readRun(node, lineEnd, obstacle);
      else if (WRAPPERS.includes(name)) this.#readInlines(node, lineEnd, obstacle);
      else if (name === "del" || name === "moveFrom") {
        this.#add("mark", "", node, describeChange(node));
      } else if (name === "ins" || name === "moveTo") {
        this.#readInlines(node, lineEnd, obstacle ?? describeChange(node));
      } else if (name === "fldSimple") {
        this.#fields.push(node.getAttribute("w:instr") ?? "");
        this.#markField(node);
        this.#readInlines(node, lineEnd, obstacle);
        this.#markField(node);
        this.#fields.pop();
      }
    }
  }

  #readRun(run: Element, lineEnd: string, around?: string): void {
    const look = findChild(run, "rPr");
    for (const node of listChildren(run)) {
      const name = node.localName!;
      const field = this.#fields.find((instruction) => !TYPED_FIELD.test(instruction));
      const obstacle = around ?? describeChange(findChild(look, "rPrChange")) ??
        (field === undefined ? undefined : describeField(field));
      if (name === "t") {
        // Word passes over the line ends that a program left in its XML.
        const text = node.textContent!.replace(/[\r\n]/g, " ");
        if (text) this.#add("text", isRaised(look) ? raised(text) : text, node, obstacle);
      } else if (name === "br" || name === "cr") this.#add("text", lineEnd, node, obstacle);
      else if (SIGNS[name]) this.#add("text", SIGNS[name], node, obstacle);
      else if (/^(foot|end)noteReference$/.test(name)) this.#add("mark", NOTE, node, obstacle);
      else if (/^(drawing|pict|object|AlternateContent)$/.test(name)) {
        this.#add("mark", "", node, PICTURE);
      } else if (name === "instrText") {
        this.#fields.push((this.#fields.pop() ?? "") + node.textContent);
      } else if (name === "fldChar") this.#readFieldSign(node);
    }
  }

  #readFieldSign(sign: Element): void {
    const type = sign.getAttribute("w:fldCharType");
    if (type === "begin") return void this.#fields.push("");
    this.#markField(sign);
    if (type === "end") this.#fields.pop();
  }

  #markField(node: Element): void {
    this.#add("mark", "", node, describeField(this.#fields.at(-1) ?? ""));
  }

  #add(kind: Piece["kind"], text: string, node: Element, obstacle?: string): void {
    if (text === "" && !obstacle) return;
    this.pieces.push({ kind, start: this.text.length, text, node, obstacle });
    this.text += text;
  }
}

/** A cell may be wrapped in a content control. */
export function listCells(row: Element): Element[] {
  return findAll(row, "tc").filter((cell) => findAround(cell, "tr") === row);
}

export function countColumns(cell: Element): number {
  const span = findChild(findChild(cell, "tcPr"), "gridSpan")?.getAttribute("w:val");
  return Math.min(Number(span) || 1, 64);
}
