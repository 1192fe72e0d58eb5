import * as z from "zod";
import { type Context, defineTool, type Reply, type Tool } from "../lib/app/tool.ts";
import { cannot, UserError } from "../lib/base/errors.ts";
import { count, formatSize, formatTime, printable, quote } from "../lib/base/words.ts";
import { MAX_PICTURE_BYTES, MAX_PICTURES, type Picture } from "../lib/formats/media/reading.ts";
import { Interrupted } from "../lib/jobs/context.ts";
import type { FileReading, ReadRequest } from "../lib/read/read_file.ts";
import { nameOf } from "../lib/sandbox/checked_path.ts";
import { lines } from "./support/layout.ts";
import * as field from "./support/fields.ts";

const DEFAULT_CHARS = 10_000;
const MAX_CHARS = 36_000;
const MAX_PATHS = 50;
/** What a file's header and notice may take of a reply that has several. */
const FRAME_CHARS = 300;

type Wish = Omit<ReadRequest, "path">;

export const readFile: Tool = defineTool({
  name: "read_file",
  title: "Read a file",
  description:
    "Reads a file: text, PDF, Word, Excel, PowerPoint, OpenDocument, RTF, EPUB, e-mail, a " +
    "ZIP's listing, an image, or the metadata of audio and video. Scanned pages come as images. " +
    "Use it to see or summarise what a file says. A long one comes in parts.",
  input: {
    path: field.path.optional(),
    paths: z.array(field.path).min(1).max(MAX_PATHS).optional().describe("Several files at once"),
    offset: field.offset.describe("Characters to skip"),
    max_chars: z.int().min(1).optional().describe(`Default ${DEFAULT_CHARS}, at most ${MAX_CHARS}`),
    start_line: z.int().min(1).optional(),
    tail: z.int().min(1).optional().describe("Only the last N lines"),
    pages: z.string().optional().describe('PDF pages: "3", "10-14"'),
    sheet: z.string().optional().describe("A sheet's name"),
    as_image: z.boolean().optional().describe("Show PDF pages as images"),
    as_text: z.boolean().optional().describe("HTML as its text"),
  },
  effect: "reads",
  command: {
    name: "read",
    summary: "Show a file's or a document's text",
    operands: { path: "FILE" },
  },
  run(
    {
      path,
      paths,
      offset,
      max_chars = DEFAULT_CHARS,
      start_line,
      tail,
      pages,
      sheet,
      as_image,
      as_text,
    },
    context,
  ) {
    if (tail && (offset || start_line)) {
      throw new UserError("Give only one of tail, offset and start_line.");
    }
    const wish: Wish = {
      offset,
      maxChars: Math.min(max_chars, MAX_CHARS),
      // An offset comes from a notice, and already counts the lines that were passed over.
      startLine: offset ? undefined : start_line,
      tail,
      pages,
      sheet,
      asImage: as_image,
      asText: as_text,
      pictureBytes: MAX_PICTURE_BYTES,
    };
    if (paths) return readSeveral(path === undefined ? paths : [path, ...paths], wish, context);
    if (path !== undefined) return readOne(path, wish, context);
    throw new UserError(
      `Say which file to read: ${context.spell("path", "…")} is required, or else paths.`,
    );
  },
});

async function readOne(
  typed: string,
  wish: Wish,
  context: Context,
  label?: string,
): Promise<Reply> {
  const path = await context.paths.existing(typed, "file", "read");
  const pictureBytes = context.isTerminal ? 0 : wish.pictureBytes;
  const reading = await context.jobs.run("readFile", { ...wish, path, pictureBytes }).catch(
    (error) => {
      const isLate = error instanceof Interrupted;
      const cause = isLate ? new UserError("time ran out", "read fewer pages") : error;
      throw cannot(`read ${quote(typed)}`, cause);
    },
  );
  const { size, modified, facts, page, pictures } = reading;
  const drawn = pictures.map(({ label }) => label).filter(Boolean);
  const header = lines(
    `File: ${printable(label ?? nameOf(path))}`,
    `Size: ${sizeOf(size)}`,
    `Modified: ${formatTime(modified)}`,
    facts.length > 0 && `Type: ${facts.join(", ")}`,
    drawn.length > 0 && `Shown as images: ${drawn.join(", ")}`,
  );
  const notice = noticeOf(reading, context);
  return { text: `${header}\n\n${page.text}${notice && `\n\n${notice}`}`, pictures };
}

async function readSeveral(paths: string[], wish: Wish, context: Context): Promise<Reply> {
  const texts: string[] = [];
  const pictures: Picture[] = [];
  let [room, failures] = [MAX_CHARS, 0];
  for (const [index, path] of paths.entries()) {
    const share = Math.floor(room / (paths.length - index)) - FRAME_CHARS - path.length;
    const maxChars = Math.max(1, Math.min(wish.maxChars, share));
    const pictureBytes = pictures.length < MAX_PICTURES ? MAX_PICTURE_BYTES / MAX_PICTURES : 0;
    const reply = await readOne(path, { ...wish, maxChars, pictureBytes }, context, path).catch(
      (error): Reply => {
        if (!(error instanceof UserError)) throw error;
        failures++;
        return { text: context.explain(error) };
      },
    );
    room -= reply.text.length;
    texts.push(reply.text);
    pictures.push(...reply.pictures ?? []);
  }
  return { text: texts.join("\n\n=====\n\n"), pictures, isError: failures === paths.length };
}

function sizeOf(bytes: number): string {
  return bytes < 1000 ? count(bytes, "byte") : `${formatSize(bytes)} (${bytes} bytes)`;
}

function noticeOf(
  { size, page, characters, undrawn }: FileReading,
  { spell, isTerminal }: Context,
): string {
  const { text, start, isCut, linesInAll } = page;
  const end = (start ?? 0) + text.length;
  const [first] = undrawn;
  const seeing = first ? spell("pages", first.replace(/\D+/, "")) : "this file alone";
  return lines(
    size === 0 && "[The file is empty.]",
    size > 0 && linesInAll !== undefined &&
      `[That is past the end: the text has ${count(start!, "character")} in ${
        count(linesInAll, "line")
      }.]`,
    isCut && start === undefined &&
      `[Truncated: only the last ${text.length} characters of those lines fit. The file is ${
        sizeOf(size)
      }.]`,
    isCut && start !== undefined &&
      `[Truncated: characters ${start} to ${end}${characters ? ` of ${characters}` : ""}. ` +
        `The file is ${sizeOf(size)}. Continue with ${spell("offset", end)}]`,
    undrawn.length > 0 && !isTerminal &&
      `[${count(undrawn.length, "more image")} did not fit. To see the next, read ${seeing}]`,
  );
}
