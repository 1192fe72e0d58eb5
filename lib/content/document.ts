/** A document's parts in the form that is searched, shown and cached. */
import type { Child, Hyperlink, Part } from "../formats/parts.ts";
import { cellAddress, type Place, placeLabel } from "../formats/place.ts";
import type { Cell, Table } from "../formats/table.ts";
import { checkTextSize } from "../parsing/limits.ts";
import { markStruck } from "../text/struck.ts";

/** Follows the place of a line that was recognised in a picture. */
export const RECOGNISED_MARK = "(OCR)";

export interface Section {
  place: Place;
  text: string;
  links?: Hyperlink[];
  /** In a sheet each line of the text is a cell, and these are their rows and columns. */
  cells?: { rows: number[]; columns: number[] };
  /** What to show of a sheet's formulas, by cell. They are not a part of its text. */
  formulas?: Record<string, string>;
  /** It is a picture, with little or no text. */
  isScanned?: boolean;
  /** Beside its text it has a picture, which may hold more. */
  hasFigure?: boolean;
  /** Its text was recognised in a picture, so letters and digits may be wrong. */
  isRecognised?: boolean;
}

export interface Document {
  facts: string[];
  sections: Section[];
  /** What it holds that is not in its sections. */
  gaps: string[];
  /** How many files there are inside it. */
  children: number;
}

/** Gathers parts into a document. `readInline` gives the sections of a stretch in another format. */
export async function gatherDocument(
  parts: AsyncIterable<Part>,
  readInline: (child: Child) => Promise<Pick<Document, "sections" | "gaps">>,
): Promise<Document> {
  const document: Document = { facts: [], sections: [], gaps: [], children: 0 };
  let characters = 0;
  const add = (section: Section): void => {
    characters += section.text.length;
    checkTextSize(characters);
    const body = section.place.kind === "body" &&
      document.sections.find(({ place }) => place.kind === "body");
    if (!body) return void document.sections.push(section);
    body.text = `${body.text}\n${section.text}`.trimStart();
    if (section.links) body.links = [...body.links ?? [], ...section.links];
  };
  for await (const part of parts) {
    if (part.kind === "facts") document.facts.push(...part.facts);
    if (part.kind === "gap") document.gaps.push(part.reason);
    if (part.kind === "text") add({ place: part.place, text: part.text, links: part.links });
    if (part.kind === "table") add(sectionOf(part));
    if (part.kind === "image") {
      document.sections.at(-1)![part.role === "page" ? "isScanned" : "hasFigure"] = true;
    }
    if (part.kind !== "child") continue;
    if (part.role !== "inline") {
      document.children++;
      continue;
    }
    const { sections, gaps } = await readInline(part);
    sections.forEach(add);
    document.gaps.push(...gaps);
  }
  return document;
}

function sectionOf({ name, isHidden, rows, findFormulas }: Table): Section {
  const lines: string[] = [];
  const cells: Section["cells"] = { rows: [], columns: [] };
  let characters = 0;
  for (const row of rows) {
    row.cells.forEach((cell, column) => {
      const line = cell && cellText(cell);
      if (!line) return;
      lines.push(line);
      cells.rows.push(row.index);
      cells.columns.push(column);
      characters += line.length;
    });
    checkTextSize(characters);
  }
  const place: Place = { kind: "sheet", name, isHidden };
  return { place, text: lines.join("\n"), cells, formulas: findFormulas?.() };
}

/** A cell's exact value, then how it is shown where that says more: `0.025 (2.5%)`. */
function cellText({ value, shown, comment, isStruck }: Cell): string {
  const own = (value + (shown ? ` (${shown})` : "")).replace(/\s+/g, " ");
  const text = (isStruck ? markStruck(own) : own) + (comment ? ` [Comment: ${comment}]` : "");
  return text.replace(/\s+/g, " ").trim();
}

/** `page 12` or `Gastos!B7`; nothing where the line's number is the place. */
export function labelOf({ place, cells, isRecognised }: Section, line: number): string | undefined {
  if (isRecognised) return `${placeLabel(place) || line} ${RECOGNISED_MARK}`;
  if (!cells) return placeLabel(place) || undefined;
  return `${placeLabel(place)}!${cellAddress(cells.rows[line - 1]!, cells.columns[line - 1]!)}`;
}
