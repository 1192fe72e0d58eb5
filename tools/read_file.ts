import * as z from "zod";
import { type Context, defineTool, type Reply, type Tool } from "../lib/app/tool.ts";
import { cannot, UserError } from "../lib/base/errors.ts";
import { count, formatSize, formatTime, printable, quote } from "../lib/base/words.ts";
import { describeLeftOut, expandGlob, keepDocuments } from "../lib/content/expand.ts";
import type { Match, Matches } from "../lib/content/matches.ts";
import { placeLabel } from "../lib/formats/place.ts";
import type { Picture } from "../lib/image/picture.ts";
import { Interrupted } from "../lib/jobs/context.ts";
import type { FileReading, ReadRequest } from "../lib/read/read_file.ts";
import { MAX_PICTURE_BYTES, MAX_PICTURES } from "../lib/read/reading.ts";
import { readOnceRecognised, type Unready } from "../lib/recognition/waiting.ts";
import { type Location, locationFrom, parentOf } from "../lib/sandbox/checked_path.ts";
import { notAFile } from "../lib/sandbox/resolver.ts";
import { encodingNamed } from "../lib/text/decode.ts";
import { ONLINE_ONLY } from "../lib/walk/kinds.ts";
import { skip } from "../lib/walk/skipped.ts";
import { compare } from "./support/comparison.ts";
import * as field from "./support/fields.ts";
import { lines, paragraphs, sample } from "./support/layout.ts";

const DEFAULT_CHARS = 10_000;
const MAX_CHARS = 36_000;
const MAX_PATHS = 50;
/** What a file's header and notice may take of a reply that has several. */
const FRAME_CHARS = 300;

const MEMBERS_NAMED = 20;
const PLACES_NAMED = 5;
const SUMMARY_CHARS = 600;

type Options = Omit<ReadRequest, "location" | "printedPath" | "mayWait">;

export const readFile: Tool = defineTool({
  name: "read_file",
  title: "Read a file",
  description:
    "Reads a file: text, PDF, Office, iWork, mail, an archive's listing, an image, or a " +
    "recording's metadata; also inside archives and mail (a.zip/b.pdf). Scans come as images. " +
    "Use it to see or summarise what a file says. A long one comes in parts.",
  input: {
    path: field.path.optional().describe("A glob reads several"),
    paths: z.array(field.path).min(1).max(MAX_PATHS).optional().describe("Several files at once"),
    offset: field.offset.describe("Characters to skip"),
    max_chars: z.int().min(1).optional().describe(`Default ${DEFAULT_CHARS}, at most ${MAX_CHARS}`),
    start_line: z.int().min(1).optional().describe("From 1"),
    tail: z.int().min(1).optional().describe("Only the last N lines"),
    pages: z.string().optional().describe('PDF pages: "3", "10-14"'),
    sheet: z.string().optional().describe("A sheet's name"),
    as_image: z.boolean().optional().describe("Show PDF pages or pasted pictures"),
    as_text: z.boolean().optional().describe("HTML as its text; OCR of a scan or picture"),
    compare_to: field.path.optional().describe("A newer version: gives only what changed"),
    encoding: field.encoding,
    password: field.password,
  },
  effect: "reads",
  command: {
    name: "read",
    summary: "Show a file's or a document's text",
    operands: { path: "FILE" },
  },
  async run(args, context) {
    const { path, paths, offset, start_line, tail, pages, sheet } = args;
    if (tail && (offset || start_line)) {
      throw new UserError("Give only one of tail, offset and start_line.");
    }
    const options: Options = {
      offset,
      maxChars: Math.min(args.max_chars ?? DEFAULT_CHARS, MAX_CHARS),
      // An offset comes from a notice, and already counts the lines that were passed over.
      startLine: offset ? undefined : start_line,
      tail,
      pages,
      sheet,
      asImage: args.as_image,
      asText: args.as_text,
      encoding: args.encoding ? encodingNamed(args.encoding) : undefined,
      pictureBytes: MAX_PICTURE_BYTES,
    };
    if (args.compare_to) {
      if (path === undefined || paths || tail || start_line || args.as_image) {
        throw new UserError(
          "compare_to needs one path, and takes no tail, start_line or as_image.",
        );
      }
      return await compare([path, args.compare_to], options, context);
    }
    const typed = [path ?? [], paths ?? []].flat();
    if (typed.length === 0) {
      throw new UserError(
        `Say which file to read: ${context.spell("path", "…")} is required, or else paths.`,
      );
    }
    const { files, notes } = await expandAll(typed, context);
    const reply = paths || files.length > 1
      ? await readSeveral(files, options, context)
      : await readOne(files[0]!, options, context);
    return { ...reply, text: paragraphs(reply.text, ...notes) };
  },
});

/** A glob's files take its place. Those that are only in the cloud are not downloaded. */
async function expandAll(
  typed: string[],
  context: Context,
): Promise<{ files: string[]; notes: string[] }> {
  const files: string[] = [];
  const notes: string[] = [];
  for (const path of typed) {
    try {
      const found = await expandGlob(path, { verb: "read", keep: keepAtHand }, context);
      if (!found) files.push(path);
      for (const { location } of found?.matches ?? []) files.push(printPath(location, context));
      notes.push(describeLeftOut(found));
    } catch (error) {
      if (typed.length === 1 || !(error instanceof UserError)) throw error;
      notes.push(context.explain(error));
    }
  }
  if (files.length === 0) throw new UserError(paragraphs(...notes));
  const unread = files.splice(Math.max(MAX_PATHS, typed.length));
  if (unread.length > 0) {
    const next = sample(unread, MEMBERS_NAMED, (path) => path).join(", ");
    notes.push(`[Only the first ${files.length} files are read. Not read: ${next}]`);
  }
  return { files, notes };
}

function keepAtHand(found: Matches): Match[] {
  return keepDocuments(found).filter(({ isOnlineOnly, location }) => {
    if (isOnlineOnly) skip(found.skipped, ONLINE_ONLY, location.file.relative);
    return !isOnlineOnly;
  });
}

function printPath(location: Location, context: Context): string {
  return context.printerFor(parentOf(location.file))(locationFrom(location));
}

async function readOne(
  typed: string,
  options: Options,
  context: Context,
  label?: string,
): Promise<Reply> {
  const { file, inner, info } = await context.paths.location(typed, "read");
  if (info.isDirectory) throw cannot(`read ${quote(typed)}`, notAFile());
  const printedPath = printPath({ file, inner }, context);
  const pictureBytes = context.isTerminal ? 0 : options.pictureBytes;
  const request = { ...options, location: { file, inner }, printedPath, pictureBytes };
  const { jobs, recognition } = context;
  const attempt = (mayWait: boolean): Promise<FileReading | Unready> =>
    jobs.run("readFile", { ...request, mayWait });
  const reading = await readOnceRecognised(recognition, jobs, attempt).catch(
    (error) => {
      const isLate = error instanceof Interrupted;
      const cause = isLate ? new UserError("time ran out", "read fewer pages") : error;
      throw cannot(`read ${quote(typed)}`, cause);
    },
  );
  const { size, modified, facts, page, pictures, members, unrecognised = [] } = reading;
  const drawn = pictures.map(({ place }) => placeLabel(place)).filter(Boolean);
  const header = lines(
    `File: ${label === undefined ? printedPath : printable(label)}`,
    size !== undefined && `Size: ${sizeOf(size)}`,
    `Modified: ${formatTime(modified)}`,
    facts.length > 0 && `Type: ${facts.join(", ")}`,
    ...(reading.summary ?? []).map((line) => printable(line.slice(0, SUMMARY_CHARS))),
    reading.isEncodingAssumed &&
      `Encoding: not UTF-8, so Windows-1252 was assumed. If the text is garbled, name the right one, such as ${
        context.spell("encoding", "windows-1251")
      }`,
    members.length > 0 &&
      `Files inside it: ${sample(members, MEMBERS_NAMED, (path) => path).join(", ")}`,
    unrecognised.length > 0 &&
      `Pictures not read: ${
        sample(unrecognised, PLACES_NAMED, placeLabel).map(printable).join(", ")
      }. ${context.spell("as_text", true)} recognises their text`,
    drawn.length > 0 && `Shown as images: ${drawn.join(", ")}`,
  );
  const notice = noticeOf(reading, context);
  return { text: `${header}\n\n${page.text}${notice && `\n\n${notice}`}`, pictures };
}

async function readSeveral(paths: string[], options: Options, context: Context): Promise<Reply> {
  const texts: string[] = [];
  const pictures: Picture[] = [];
  let room = MAX_CHARS;
  let failures = 0;
  for (const [index, path] of paths.entries()) {
    const share = Math.floor(room / (paths.length - index)) - FRAME_CHARS - path.length;
    const maxChars = Math.max(1, Math.min(options.maxChars, share));
    const pictureBytes = pictures.length < MAX_PICTURES ? MAX_PICTURE_BYTES / MAX_PICTURES : 0;
    const reply = await readOne(path, { ...options, maxChars, pictureBytes }, context, path).catch(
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
  const seeing = first?.kind === "page" ? spell("pages", `${first.number}`) : "this file alone";
  const whole = size === undefined ? "" : ` The file is ${sizeOf(size)}.`;
  const range = `characters ${start} to ${end}${characters ? ` of ${characters}` : ""}`;
  const extent = `${count(start ?? 0, "character")} in ${count(linesInAll ?? 0, "line")}`;
  return lines(
    size === 0 && "[The file is empty.]",
    size !== 0 && linesInAll !== undefined && `[That is past the end: the text has ${extent}.]`,
    isCut && start === undefined &&
      `[Truncated: only the last ${text.length} characters of those lines fit.${whole}]`,
    isCut && start !== undefined &&
      `[Truncated: ${range}.${whole} Continue with ${spell("offset", end)}]`,
    undrawn.length > 0 && !isTerminal &&
      `[${count(undrawn.length, "more image")} did not fit. To see the next, read ${seeing}]`,
  );
}
