import { mayBeDocument } from "../documents/detect.ts";
import { htmlText, readDocument, type Reading, type ReadOptions } from "../documents/mod.ts";
import { UserError } from "../errors.ts";
import { formatSize } from "../format.ts";
import { readMedia } from "../media/mod.ts";
import type { Job } from "../pool/job.ts";
import { absolute, type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { chunksOf, firstBytes, headOf, isBinary } from "../text/chunks.ts";
import { type OpenFile, withFile } from "../text/open_file.ts";
import { type Page, pageOf, type PageRequest, tailOf } from "./page.ts";

export const MAX_HTML_BYTES = 20_000_000;

export interface ReadRequest extends PageRequest, ReadOptions {
  path: CheckedPath;
  /** Read an HTML file as the text that it shows. */
  asText?: boolean;
}

export interface FileReading extends Omit<Reading, "text"> {
  size: number;
  modified: number;
  page: Page;
}

/** Job: one page of a file, whatever its kind. */
export function readFile(request: ReadRequest, job: Job): Promise<FileReading> {
  return withFile(absolute(request.path), nameOf(request.path), async (file) => {
    const about = { size: file.size, modified: Number(file.info.mtime) };
    const checkpoint = (): Promise<void> => job.checkpoint(() => `Reading ${file.name}`);
    const reading = await interpret(file, request, job);
    if (reading) {
      const { text, ...rest } = reading;
      const page = request.tail
        ? tailOf(text, request)
        : await pageOf([{ text }], request, checkpoint);
      return { ...about, ...rest, page };
    }
    const page = request.tail
      ? tailOf(endOf(file, request.maxChars), request)
      : await pageOf(chunksOf(file, firstBytes(file)), request, checkpoint);
    return { ...about, facts: [], images: [], page };
  });
}

/** What a file holds, unless it is to be read as the plain text that it is. */
async function interpret(
  file: OpenFile,
  request: ReadRequest,
  job: Job,
): Promise<Reading | undefined> {
  const head = headOf(firstBytes(file)).slice();
  const work = { checkpoint: () => job.checkpoint(() => `Reading ${file.name}`) };
  if (mayBeDocument(file.name, head)) {
    const reading = await readDocument(file, request, work, job.cache);
    if (reading) return reading;
  }
  if (isBinary(head)) return await readMedia(file);
  if (request.pages !== undefined || request.sheet !== undefined) {
    throw new UserError("it is plain text, with no pages or sheets. Use offset or start_line");
  }
  if (!request.asText) return undefined;
  if (file.size > MAX_HTML_BYTES) {
    throw new UserError(`as_text takes at most ${formatSize(MAX_HTML_BYTES)}. Read it as source`);
  }
  const source = textFrom(file, 0);
  const isHtml = /\.x?html?$/i.test(file.name) || /<(!doctype html|html|body)\b/i.test(source);
  return isHtml ? { facts: ["HTML, as text"], text: await htmlText(source), images: [] } : undefined;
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
