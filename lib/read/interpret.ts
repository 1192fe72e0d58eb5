/** Decides how a file is to be shown. */
import { UserError } from "../base/errors.ts";
import { count, formatSize, printable } from "../base/words.ts";
import type { Section } from "../content/document.ts";
import type { Examined } from "../content/document_reader.ts";
import { enter, type Located, visibleMembers } from "../content/locate.ts";
import { describeAssumed, type Member } from "../content/members.ts";
import { hasPictureText } from "../content/scan.ts";
import { FORM } from "../formats/parts.ts";
import type { Place } from "../formats/place.ts";
import { detectFormat, type Format } from "../formats/registry.ts";
import { drawPicture, type Picture } from "../image/picture.ts";
import { DocumentProblem } from "../parsing/problem.ts";
import { type KnownText, withRecognisedText } from "../recognition/known_text.ts";
import { notAFile } from "../sandbox/resolver.ts";
import { decode } from "../text/decode.ts";
import { ROUTINE } from "../walk/skipped.ts";
import { present, withSheet } from "./present.ts";
import type { Reading } from "./reading.ts";

export interface Interpreting {
  pages?: string;
  sheet?: string;
  asImage?: boolean;
  /** Read a web page as the text that it shows, and recognise that of a scan or a picture. */
  asText?: boolean;
  /** How far into the text the reply may reach. */
  reach?: number;
  encoding?: string;
  /** The path of the file as the caller would write it, which those of its members begin with. */
  printedPath: string;
}

/** Gives `use` what a file holds, or nothing if it is to be read as the plain text that it is. */
export async function interpret<T>(
  at: Located,
  options: Interpreting,
  use: (at: Located, reading?: Reading) => Promise<T>,
): Promise<T> {
  if (at.folder !== "") throw notAFile();
  const { pages, sheet, asImage } = options;
  const format = await detectFormat(at.input);
  if (format?.kind === "archive") return await interpretArchive(at, format, options, use);
  if (format?.kind === "picture" && options.asText) {
    return await use(at, await readPictureAsText(at, format));
  }
  const mayAskForPages = !format || format.kind === "picture" || format.hasPages;
  if (!mayAskForPages && (pages !== undefined || (asImage && !format.pasted))) {
    throw noPages();
  }
  if (format?.kind === "document") return await use(at, await readDocument(at, format, options));

  const isText = format?.kind === "markup" || options.encoding ||
    (await at.reader.examine(at.input)).kind === "text";
  if (!isText) {
    const { readMedia } = await import("./media.ts");
    return await use(at, await readMedia(at.input));
  }
  if (pages !== undefined || sheet !== undefined) {
    throw new UserError("it is plain text, with no pages or sheets", "read by offset");
  }
  return await use(at, options.asText ? await shownText(at, format, options.encoding) : undefined);
}

function noPages(): UserError {
  return new UserError("only a PDF or a TIFF has pages to choose", "read by offset");
}

/** An archive shows its listing. A compressed file shows the one file that it is. */
async function interpretArchive<T>(
  at: Located,
  format: Format,
  options: Interpreting,
  use: (at: Located, reading?: Reading) => Promise<T>,
): Promise<T> {
  const lines: string[] = [];
  const notes = new Set<string>();
  const total = { files: 0, size: 0, hidden: 0 };
  try {
    for await (const member of visibleMembers(at, format, () => total.hidden++)) {
      if (member.role === "whole") {
        const printedPath = `${options.printedPath}/${member.path}`;
        return await interpret(await enter(at, member), { ...options, printedPath }, use);
      }
      lines.push(listingLine(`${options.printedPath}/${member.path}`, member));
      if (member.assumedEncoding) notes.add(describeAssumed(member.assumedEncoding));
      total.files += member.isFolder ? 0 : 1;
      total.size += member.size ?? 0;
    }
  } catch (error) {
    if (!(error instanceof DocumentProblem) || lines.length === 0) throw error;
    notes.add(`the rest is ${error.reason}`);
  }
  if (total.hidden > 0) notes.add(`${total.hidden} more ${ROUTINE.hidden}`);
  const facts = [format.name, `${count(total.files, "file")}, ${formatSize(total.size)} unpacked`];
  return await use(at, { facts: [...facts, ...notes], text: lines.join(""), figures: [] });
}

function listingLine(path: string, { isFolder, size = 0, isLocked }: Member): string {
  if (isFolder) return `${printable(path)}/\n`;
  return `${printable(path)} (${formatSize(size)}${isLocked ? ", password-protected" : ""})\n`;
}

async function readDocument(
  at: Located,
  format: Format,
  { pages, sheet, asImage, asText, reach = Infinity, printedPath }: Interpreting,
): Promise<Reading> {
  const { reader, input } = at;
  const typed = pages === undefined
    ? (await reader.examine(input) as Examined & { kind: "document" }).document
    : await reader.parse(input, format, pages);
  if (asImage && !format.hasPages && !typed.sections.some(hasPictureText)) throw noPages();
  const isRecognising = asText && typed.sections.some(hasPictureText);
  const known: KnownText = isRecognising
    ? await withRecognisedText(at, format, reach, typed)
    : typed;
  const whole = known.facts.includes(FORM)
    ? await (await import("./form_fields.ts")).withFormFields(known, at)
    : known;
  const reading = present(
    sheet === undefined ? whole : withSheet(whole, sheet),
    ({ place, isScanned, isRecognised }) => {
      // A page with both kinds of text is drawn once.
      const isRepeat = isRecognised &&
        typed.sections.some((one) => one.place === place && one.text);
      const canDraw = place.kind === "page" || place.kind === "picture";
      if (!canDraw || isRepeat || !(asImage || isScanned)) return undefined;
      return (maxBytes) => drawPlace(at, format, place, maxBytes);
    },
  );
  if (whole.children === 0) return { ...reading, needed: whole.needed };
  const members = await Array.fromAsync(
    visibleMembers(at, format),
    ({ path }) => printable(`${printedPath}/${path}`),
  );
  return { ...reading, members, needed: whole.needed };
}

async function readPictureAsText(at: Located, format: Format): Promise<Reading> {
  const document = await withRecognisedText(at, format, Infinity);
  const reading = present({ ...document, facts: ["Image"] }, () => undefined);
  return { ...reading, needed: document.needed };
}

function drawPlace(
  { reader, input }: Located,
  format: Format,
  place: Place,
  maxBytes: number,
): Promise<Picture> {
  return reader.draw(input, format, place, ({ pixels }) => drawPicture(pixels, maxBytes));
}

/** A web page laid out for reading. Other text has nothing to be turned into. */
async function shownText(
  at: Located,
  format?: Format,
  label?: string,
): Promise<Reading | undefined> {
  const { input } = at;
  if (!format && !/<(!doctype html|html|body)\b/i.test(decode(input.head))) return undefined;
  const { sourceText } = await import("../formats/html.ts");
  const { htmlText } = await import("../formats/support/html_text.ts");
  const source = await sourceText(input, label ? { label, isCertain: true } : undefined);
  const reading = { facts: ["HTML, as text"], text: htmlText(source), figures: [] };
  const sections = await listInlinePictures(at);
  if (!format || sections.length === 0) return reading;
  const body: Section = { place: { kind: "body" }, text: reading.text };
  const typed = { facts: reading.facts, sections: [body, ...sections], gaps: [], children: 0 };
  const whole = await withRecognisedText(at, format, Infinity, typed);
  return { ...present(whole, () => undefined), needed: whole.needed };
}

/** The pictures in a web page's own markup. Other text has none. */
export async function listInlinePictures({ reader, input }: Located): Promise<Section[]> {
  if ((await detectFormat(input))?.kind !== "markup") return [];
  // The markup can be read even where it cannot be parsed.
  const examined = await reader.examine(input).catch((error) => {
    if (!(error instanceof DocumentProblem)) throw error;
  });
  return examined?.kind === "document" ? examined.document.sections.filter(hasPictureText) : [];
}
