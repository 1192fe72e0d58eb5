/** One of two files that are compared, as sections. */
import { UserError } from "../../base/errors.ts";
import { count, formatSize } from "../../base/words.ts";
import { type Document, documentOf } from "../../content/document.ts";
import { enter, type Located, visibleMembers } from "../../content/locate.ts";
import { hasPrint } from "../../content/scan.ts";
import { textOf } from "../../content/text.ts";
import type { Part } from "../../formats/parts.ts";
import type { Row } from "../../formats/table.ts";
import { tooLarge } from "../../formats/problem.ts";
import type { Format } from "../../formats/registry.ts";
import { csvGrid } from "../../tables/csv.ts";
import { withSheet } from "../present.ts";
import { withRecognisedText } from "../recognised.ts";

const MAX_COMPARED_CHARS = 20_000_000;

export interface Selecting {
  pages?: string;
  sheet?: string;
  /** Recognise the text of scanned pages. */
  asText?: boolean;
  encoding?: string;
}

export interface Version extends Pick<Document, "sections"> {
  format: string;
  /** What it holds that is not in its sections. */
  gaps: string[];
}

export async function versionOf(at: Located, options: Selecting): Promise<Version> {
  if (at.folder !== "") throw new UserError("it is a folder, not a file", "list the folder");
  const examined = await at.examiner.examine(at.input);
  if (examined.kind === "archive") {
    for await (const member of visibleMembers(at, examined.format)) {
      if (member.role === "whole") return await versionOf(await enter(at, member), options);
      break;
    }
    throw new UserError("it is an archive. Compare a file inside it", "list the folder");
  }
  let document: Document;
  if (examined.kind === "document") {
    document = await selected(at, examined.format, examined.document, options);
  } else if (examined.kind === "picture") {
    document = await withRecognisedText(at, examined.format, Infinity);
  } else if (examined.kind === "text" || options.encoding) {
    document = await plainDocument(at, options.encoding);
  } else {
    throw new UserError("it is a binary file, with no text to compare");
  }
  const { sections, gaps, children } = document;
  checkLength(sections.reduce((sum, { text }) => sum + text.length, 0));
  const unread = sections.filter(hasPrint).filter(({ isRecognised }) => !isRecognised).length;
  return {
    format: "format" in examined ? examined.format.name : "text",
    sections,
    gaps: [
      ...gaps,
      ...unread > 0 ? [`the pictures on ${count(unread, "page")}`] : [],
      ...children > 0 ? [`${count(children, "file")} inside it`] : [],
    ],
  };
}

async function selected(
  at: Located,
  format: Format,
  whole: Document,
  { pages, sheet, asText }: Selecting,
): Promise<Document> {
  const hasPages = whole.sections.some(({ place }) => place.kind === "page");
  if (pages !== undefined && !hasPages) {
    throw new UserError("only a PDF or a TIFF has pages to choose");
  }
  const typed = pages === undefined ? whole : await at.examiner.parse(at.input, format, pages);
  if (sheet !== undefined) return withSheet(typed, sheet);
  const isRecognising = asText && typed.sections.some(hasPrint);
  return isRecognising ? await withRecognisedText(at, format, Infinity, typed) : typed;
}

/** A CSV file is a sheet with no name. */
async function plainDocument({ input, examiner }: Located, label?: string): Promise<Document> {
  const chunks = textOf(input, label ? { label, isCertain: true } : undefined);
  let text = "";
  for await (const chunk of chunks) {
    text += chunk.text;
    checkLength(text.length);
    await examiner.work.checkpoint();
  }
  const isTable = /\.[ct]sv$/i.test(input.name);
  async function* parts(): AsyncGenerator<Part> {
    yield isTable
      ? { kind: "table", name: "", isHidden: false, rows: await csvRows(text) }
      : { kind: "text", place: { kind: "body" }, text };
  }
  return await documentOf(parts(), () => Promise.resolve({ sections: [], gaps: [] }));
}

async function csvRows(text: string): Promise<Row[]> {
  const { batches } = await csvGrid(ReadableStream.from([{ text }]));
  return (await Array.fromAsync(batches)).flat().map(({ number, cells }) => ({
    index: number - 1,
    cells: cells.map((cell) => ({ type: "text", value: String(cell) })),
  }));
}

function checkLength(characters: number): void {
  if (characters > MAX_COMPARED_CHARS) {
    throw tooLarge(`${formatSize(MAX_COMPARED_CHARS)} of text to compare`);
  }
}
