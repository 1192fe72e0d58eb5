import { locate, type Located } from "../content/locate.ts";
import type { Place } from "../formats/place.ts";
import type { Picture } from "../image/picture.ts";
import type { JobContext } from "../jobs/context.ts";
import type { Unready } from "../recognition/waiting.ts";
import { summariseInvoices } from "../records/invoices/summary.ts";
import type { Location } from "../sandbox/checked_path.ts";
import { interpret, type Interpreting, listInlinePictures } from "./interpret.ts";
import { cutPage, cutTail, type Page, type PageRequest } from "./page.ts";
import { plainTextPage } from "./plain_text.ts";
import { MAX_PICTURE_BYTES, MAX_PICTURES, type Reading } from "./reading.ts";

export interface ReadRequest extends PageRequest, Interpreting {
  location: Location;
  /** What this file's pictures may take together. */
  pictureBytes: number;
  mayWait: boolean;
}

export interface FileReading {
  /** Unknown for a compressed stream, short of unpacking all of it. */
  size?: number;
  modified: number;
  facts: string[];
  /** The fields of an electronic invoice, a line for each. */
  summary?: string[];
  page: Page;
  /** The length of the whole text, where it is known without reading on. */
  characters?: number;
  /** The page is not UTF-8 and names no encoding, so it was read as Windows-1252. */
  isEncodingAssumed?: boolean;
  /** The paths of the files that this one holds. */
  members: string[];
  pictures: (Picture & { place: Place })[];
  /** The places in this page whose pictures did not fit. */
  undrawn: Place[];
  /** Where it has pictures beside its text, whose words were not read. */
  unrecognised?: Place[];
}

/** Job: one page of a file, whatever its kind. */
export function readFile(request: ReadRequest, job: JobContext): Promise<FileReading | Unready> {
  const { offset = 0, maxChars, startLine, tail } = request;
  const reach = startLine || tail ? Infinity : offset + maxChars;
  return locate(
    request.location,
    job,
    (start) =>
      interpret(start, { ...request, reach }, async (at, reading) => {
        if (request.mayWait && reading?.needed) return { needed: [reading.needed] };
        const about = { modified: at.modified, facts: [], members: [], pictures: [], undrawn: [] };
        const unrecognised = reading
          ? []
          : (await listInlinePictures(at)).map(({ place }) => place);
        const summary = reading || offset > 0 ? [] : await summariseInvoices(at.input);
        const shown = reading
          ? await pageOfReading(reading, at, request)
          : await plainTextPage(at, request);
        return { ...about, size: at.input.size, unrecognised, summary, ...shown };
      }),
  );
}

async function pageOfReading(
  { facts, text, figures, unrecognised, members = [] }: Reading,
  { reader }: Located,
  request: ReadRequest,
): Promise<Omit<FileReading, "modified">> {
  const page = request.tail
    ? cutTail(text, request)
    : await cutPage([{ text }], request, reader.work);
  const start = page.start ?? text.length - page.text.length;
  const end = start + Math.max(1, page.text.length);
  const inPage = figures.filter(({ at }) => at >= start && at < end);
  const fitting = Math.ceil(MAX_PICTURES * request.pictureBytes / MAX_PICTURE_BYTES);
  const drawn = inPage.splice(0, fitting);
  const pictures: FileReading["pictures"] = [];
  for (const { place, draw } of drawn) {
    pictures.push({ place, ...await draw(request.pictureBytes / drawn.length) });
  }
  const undrawn = inPage.map(({ place }) => place);
  return { facts, page, characters: text.length, members, pictures, undrawn, unrecognised };
}
