import { UserError } from "../base/errors.ts";
import { formatSize } from "../base/words.ts";
import { readMedia } from "../formats/media/mod.ts";
import {
  MAX_PICTURE_BYTES,
  MAX_PICTURES,
  type Picture,
  type Reading,
} from "../formats/media/reading.ts";
import { mayBeDocument } from "../formats/signatures.ts";
import { chunksOf, firstBytes, headOf, isBinary } from "../fs/chunks.ts";
import { type OpenFile, withFile } from "../fs/open_file.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { type Page, pageOf, type PageRequest, tailOf } from "./page.ts";
import { readDocument, type ReadOptions } from "./read_document.ts";

export const MAX_HTML_BYTES = 20_000_000;

export interface ReadRequest extends PageRequest, ReadOptions {
  path: CheckedPath;
  /** Read an HTML file as the text that it shows. */
  asText?: boolean;
  /** What this file's pictures may take together. */
  pictureBytes: number;
}

export interface FileReading {
  size: number;
  modified: number;
  facts: string[];
  page: Page;
  /** The length of the whole text, where it is known without reading on. */
  characters?: number;
  pictures: (Picture & { label: string })[];
  /** The places in this page whose pictures did not fit. */
  undrawn: string[];
}

/** Job: one page of a file, whatever its kind. */
export function readFile(request: ReadRequest, job: JobContext): Promise<FileReading> {
  return withFile(absolute(request.path), nameOf(request.path), async (file) => {
    const about = { size: file.size, modified: Number(file.info.mtime) };
    const checkpoint = (): Promise<void> => job.checkpoint(() => `Reading ${file.name}`);
    const reading = await interpret(file, request, job);
    if (!reading) {
      const page = request.tail
        ? tailOf(endOf(file, request.maxChars), request)
        : await pageOf(chunksOf(file, firstBytes(file)), request, checkpoint);
      return { ...about, facts: [], page, pictures: [], undrawn: [] };
    }
    const { facts, text, figures } = reading;
    const page = request.tail
      ? tailOf(text, request)
      : await pageOf([{ text }], request, checkpoint);
    const start = page.start ?? text.length - page.text.length;
    const inPage = figures.filter(({ at }) =>
      at >= start && at < start + Math.max(1, page.text.length)
    );
    const fitting = Math.ceil(MAX_PICTURES * request.pictureBytes / MAX_PICTURE_BYTES);
    const drawn = inPage.splice(0, fitting);
    const pictures: FileReading["pictures"] = [];
    for (const { label, draw } of drawn) {
      pictures.push({ label, ...await draw(request.pictureBytes / drawn.length) });
    }
    const undrawn = inPage.map(({ label }) => label);
    return { ...about, facts, page, characters: text.length, pictures, undrawn };
  });
}

/** What a file holds, unless it is to be read as the plain text that it is. */
async function interpret(
  file: OpenFile,
  request: ReadRequest,
  job: JobContext,
): Promise<Reading | undefined> {
  const head = headOf(firstBytes(file)).slice();
  const work = { checkpoint: () => job.checkpoint(() => `Reading ${file.name}`) };
  if (mayBeDocument(file.name, head)) {
    const reading = await readDocument(file, request, work, job.cache);
    if (reading) return reading;
  }
  if (isBinary(head)) return await readMedia(file);
  if (request.pages !== undefined || request.sheet !== undefined) {
    throw new UserError("it is plain text, with no pages or sheets", "read by offset");
  }
  if (!request.asText) return undefined;
  if (file.size > MAX_HTML_BYTES) {
    throw new UserError(
      `HTML over ${formatSize(MAX_HTML_BYTES)} is not turned into text`,
      "read the source",
    );
  }
  const source = textFrom(file, 0);
  const isHtml = /\.x?html?$/i.test(file.name) || /<(!doctype html|html|body)\b/i.test(source);
  if (!isHtml) return undefined;
  const { htmlText } = await import("../formats/html.ts");
  return { facts: ["HTML, as text"], text: htmlText(source), figures: [] };
}

/** The end of a file's text: more than `characters` of it, unless there is no more. */
function endOf(file: OpenFile, characters: number): string {
  // A character takes at most four bytes, and UTF-16 is read from an even position.
  const position = file.size - (characters + 4) * 4;
  return textFrom(file, Math.max(0, position - position % 2));
}

function textFrom(file: OpenFile, position: number): string {
  return Array.from(chunksOf(file, firstBytes(file), position), ({ text }) => text).join("");
}
