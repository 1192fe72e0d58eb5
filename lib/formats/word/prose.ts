/** The body of a word processor's document or a book, as lightly marked text. */
import {
  type Block,
  type CellSlot,
  type Document,
  type Format,
  initSync,
  type Inline,
  type List,
  toDocument,
} from "@firecrawl/anydoc-wasm";
import module from "@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm" with { type: "bytes" };
import { errorCode } from "../../base/errors.ts";
import { runParser } from "../../parsing/limits.ts";
import { corrupt, libraryProblem, locked, tooLarge } from "../../parsing/problem.ts";
import { printCells } from "../../text/lines.ts";
import { encloseStruck, settleStruck, splitStruck } from "../../text/struck.ts";
import { raised } from "../../text/superscript.ts";
import { asides, body, type Hyperlink, type TextPart } from "../parts.ts";
import { type Merge, nameTables, type Table, textCell } from "../table.ts";

const parser = initSync({ module });
const fresh = {
  memory: new Uint8Array(parser.memory.buffer).slice(),
  stack: parser.__wbindgen_add_to_stack_pointer(0),
};

/**
 * A document's body, then its footnotes. The parser reports struck text and not superscripts, so a
 * caller that has any also gives a copy of the document in which only they are struck.
 */
export function readProse(
  bytes: Uint8Array,
  format: Format,
  raisedAsStruck?: Uint8Array,
): TextPart[] {
  const { texts, links } = write(parse(bytes, format), encloseStruck);
  const withRaised = raisedAsStruck && write(parse(raisedAsStruck, format), raised).texts;
  const [main = "", ...footnotes] = texts.map((text, index) => {
    return settleStruck(copyRaised(text, withRaised?.[index]));
  });
  return [body(main, links), ...asides({ footnotes })];
}

/** A document's tables. One that only lays text out is not among them. */
export function readProseTables(
  bytes: Uint8Array,
  format: Format,
  raisedAsStruck?: Uint8Array,
): Table[] {
  const grids = writeGrids(parse(bytes, format), encloseStruck);
  const twins = raisedAsStruck && writeGrids(parse(raisedAsStruck, format), raised);
  return nameTables(grids.map((grid, index) => {
    const merges: Merge[] = [];
    const rows = grid.map((slots, row) => ({
      index: row,
      cells: slots.map(({ text, height }, column) => {
        if (height > 1) merges.push({ row, lastRow: row + height - 1, column });
        const shown = settleStruck(copyRaised(text, twins?.[index]?.[row]?.[column]?.text));
        // A heading's marks and a footnote's would turn an amount into text.
        return textCell(shown.replace(/^#+ |\[\^\d*\]/g, ""));
      }),
    }));
    return { rows, merges };
  }));
}

function writeGrids(
  { blocks }: Document,
  whenStruck: (text: string) => string,
): { text: string; height: number }[][][] {
  const writer = new Writer(new Map(), whenStruck);
  writer.lines(blocks);
  return writer.grids.map((grid) =>
    grid.map((slots) =>
      slots.map(({ cell }) => {
        return { text: writer.inOneLine(cell?.blocks), height: cell?.rowSpan ?? 1 };
      })
    )
  );
}

function write(
  { blocks, notes }: Document,
  whenStruck: (text: string) => string,
): { texts: string[]; links: Hyperlink[] } {
  const numbers = new Map(notes.map(({ id }, index) => [id, index + 1]));
  const writer = new Writer(numbers, whenStruck);
  const main = writer.lines(blocks).join("\n");
  const footnotes = notes.map((note, index) => `[^${index + 1}]: ${writer.inOneLine(note.blocks)}`);
  return { texts: [main, ...footnotes], links: writer.links };
}

/** Takes all but the struck stretches of a text from its twin, which has no marks. */
function copyRaised(text: string, twin?: string): string {
  if (twin === undefined) return text;
  let at = 0;
  const copied = splitStruck(text).map((piece, index) => {
    const from = at;
    at += piece.length;
    return index % 2 === 1 ? encloseStruck(piece) : twin.slice(from, at);
  });
  return at === twin.length ? copied.join("") : text;
}

function parse(bytes: Uint8Array, format: Format): Document {
  try {
    return runParser(() => toDocument(bytes, format));
  } catch (error) {
    const code = errorCode(error);
    if (code === "resourceLimit") throw tooLarge("its reader, in size or in nesting");
    if (code !== undefined) throw code === "encrypted" ? locked() : corrupt();
    restartParser();
    throw libraryProblem(error);
  }
}

/** The library cannot be started twice, so a parser stopped in mid-step is wound back instead. */
function restartParser(): void {
  new Uint8Array(parser.memory.buffer).set(fresh.memory);
  parser.__wbindgen_add_to_stack_pointer(fresh.stack - parser.__wbindgen_add_to_stack_pointer(0));
}

class Writer {
  readonly links: Hyperlink[] = [];
  readonly grids: CellSlot[][][] = [];

  constructor(
    private noteNumbers: Map<string, number>,
    private whenStruck: (text: string) => string,
  ) {}

  lines(blocks: Block[] = []): string[] {
    return blocks.flatMap((block) => this.#linesOf(block)).filter((line) => line.trim() !== "");
  }

  inOneLine(blocks?: Block[]): string {
    return this.lines(blocks).join(" ").replaceAll("\n", " ");
  }

  #linesOf({ kind, level = 1, content, list, table, blocks, text }: Block): string[] {
    if (kind === "heading") return [`${"#".repeat(level)} ${this.#text(content)}`];
    if (list) return this.#items(list);
    if (!table) return blocks ? this.lines(blocks) : [text ?? this.#text(content)];
    if (table.kind === "layout") {
      return table.grid.flat().flatMap(({ cell }) => this.lines(cell?.blocks));
    }
    if (!this.grids.includes(table.grid)) this.grids.push(table.grid);
    return table.grid.map((row) => printCells(row.map(({ cell }) => this.inOneLine(cell?.blocks))));
  }

  #items({ items, marker, start }: List): string[] {
    return items.flatMap(({ blocks, markerLabel }, index) => {
      const label = marker === "bullet" ? "-" : markerLabel ?? `${start + index}.`;
      return this.lines(blocks).map((line, row) => row === 0 ? `${label} ${line}` : `  ${line}`);
    });
  }

  #text(inlines: Inline[] = []): string {
    return inlines.map(({ kind, text, content, alt, noteId, checked, style, target }) => {
      if (kind === "lineBreak") return "\n";
      if (kind === "noteRef") return `[^${this.noteNumbers.get(noteId!) ?? ""}]`;
      if (kind === "checkbox") return checked ? "[x] " : "[ ] ";
      if (kind === "image") return alt ? `[Image: ${alt}]` : "";
      if (text?.trim() && style?.strike) return this.whenStruck(text);
      const shown = text ?? this.#text(content);
      if (target && target.kind !== "anchor") {
        this.links.push({ text: settleStruck(shown), target: target.value });
      }
      return shown;
    }).join("");
  }
}
