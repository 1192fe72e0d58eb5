/** One of two files that are compared, as sections. */
import { createHash } from "node:crypto";
import { UserError } from "../../base/errors.ts";
import { count, formatSize } from "../../base/words.ts";
import { type Document, gatherDocument, type Section } from "../../content/document.ts";
import { enter, type Located, visibleMembers } from "../../content/locate.ts";
import { listPasted } from "../../content/pasted.ts";
import { hasPictureText } from "../../content/scan.ts";
import { decodeText } from "../../content/text.ts";
import type { Part } from "../../formats/parts.ts";
import { placeLabel } from "../../formats/place.ts";
import type { Format } from "../../formats/registry.ts";
import type { Row } from "../../formats/table.ts";
import { tooLarge } from "../../parsing/problem.ts";
import { type KnownText, withRecognisedText } from "../../recognition/known_text.ts";
import { notAFile } from "../../sandbox/resolver.ts";
import { csvGrid } from "../../tables/csv.ts";
import { withSheet } from "../present.ts";
import type { PlacedLink } from "./link_changes.ts";

const MAX_COMPARED_CHARS = 20_000_000;

export interface Selecting {
  pages?: string;
  sheet?: string;
  /** Recognise the text of scanned pages. */
  asText?: boolean;
  encoding?: string;
}

export interface Version extends Pick<KnownText, "sections" | "needed"> {
  name: string;
  format: string;
  /** Of all its bytes. */
  hash: string;
  pageCount: number;
  /** Absent if its format has none, or they cannot be read. */
  links?: PlacedLink[];
  gaps: Gap[];
}

/** Something that a version holds and that is not in its sections. */
export interface Gap {
  what: string;
  /** Equal in two versions if the thing is. */
  digest?: string;
}

export async function readVersion(at: Located, options: Selecting): Promise<Version> {
  if (at.folder !== "") throw notAFile();
  const examined = await at.reader.examine(at.input);
  if (examined.kind === "archive") {
    for await (const member of visibleMembers(at, examined.format)) {
      if (member.role === "whole") return await readVersion(await enter(at, member), options);
      break;
    }
    throw new UserError("it is an archive. Compare a file inside it", "list the folder");
  }
  const hash = await at.reader.cache.hash(at.input);
  let document: KnownText;
  if (examined.kind === "document") {
    document = await selected(at, examined.format, examined.document, options);
  } else if (examined.kind === "picture") {
    document = await withRecognisedText(at, examined.format, Infinity);
  } else if (examined.kind === "text" || options.encoding) {
    document = await plainDocument(at, options.encoding);
  } else {
    throw new UserError("it is a binary file, with no text to compare");
  }
  const { sections } = document;
  checkLength(sections.reduce((sum, { text }) => sum + text.length, 0));
  const format = "format" in examined ? examined.format : undefined;
  const whole = examined.kind === "document" ? examined.document : document;
  return {
    name: at.input.name,
    format: format?.name ?? "text",
    hash,
    sections,
    needed: document.needed,
    pageCount: whole.sections.filter(({ place }) => place.kind === "page").length,
    links: format && await findLinks(at, format, sections),
    gaps: format ? await findGaps(at, format, document) : [],
  };
}

async function findLinks(
  { input }: Located,
  format: Format,
  sections: Section[],
): Promise<PlacedLink[] | undefined> {
  if (!format.links) return undefined;
  const inText = sections.flatMap(({ links = [], place }) => {
    return links.map((link) => ({ ...link, label: placeLabel(place) }));
  });
  const others = await format.links(input);
  return [...inText, ...others.map((link) => ({ ...link, label: "" }))];
}

async function findGaps(
  at: Located,
  format: Format,
  { gaps, sections, children }: Document,
): Promise<Gap[]> {
  const found: Gap[] = gaps.map((what) => ({ what }));
  const unread = sections.filter(hasPictureText);
  const pasted = unread.filter(({ place }) => place.kind === "picture").length;
  if (unread.length > pasted) {
    found.push({ what: `the pictures on ${count(unread.length - pasted, "page")}` });
  }
  if (pasted > 0) {
    const digest = createHash("sha256");
    for (const { bytes } of await listPasted(at.input, format)) digest.update(bytes?.() ?? "");
    found.push({ what: `the pictures pasted in (${pasted})`, digest: digest.digest("hex") });
  }
  if (children > 0) {
    const digest = await hashMembers(at, format).catch(() => undefined);
    found.push({ what: `${count(children, "file")} inside it`, digest });
  }
  return found;
}

async function hashMembers(at: Located, format: Format): Promise<string> {
  const hashes: string[] = [];
  for await (const member of visibleMembers(at, format)) {
    hashes.push(`${member.path} ${await at.reader.cache.hash(await member.open())}`);
  }
  return hashes.join("\n");
}

async function selected(
  at: Located,
  format: Format,
  whole: Document,
  { pages, sheet, asText }: Selecting,
): Promise<KnownText> {
  const hasPages = whole.sections.some(({ place }) => place.kind === "page");
  if (pages !== undefined && !hasPages) {
    throw new UserError("only a PDF or a TIFF has pages to choose");
  }
  const typed = pages === undefined ? whole : await at.reader.parse(at.input, format, pages);
  if (sheet !== undefined) return withSheet(typed, sheet);
  const isRecognising = asText && typed.sections.some(hasPictureText);
  return isRecognising ? await withRecognisedText(at, format, Infinity, typed) : typed;
}

/** A CSV file is a sheet with no name. */
async function plainDocument({ input, reader }: Located, label?: string): Promise<Document> {
  const chunks = decodeText(input, label ? { label, isCertain: true } : undefined);
  let text = "";
  for await (const chunk of chunks) {
    text += chunk.text;
    checkLength(text.length);
    await reader.work.checkpoint();
  }
  const isTable = /\.[ct]sv$/i.test(input.name);
  async function* parts(): AsyncGenerator<Part> {
    yield isTable
      ? { kind: "table", name: "", isHidden: false, rows: await csvRows(text) }
      : { kind: "text", place: { kind: "body" }, text };
  }
  return await gatherDocument(parts(), () => Promise.resolve({ sections: [], gaps: [] }));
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
