/** The pages of one file that are pictures, and what has been recognised in them. */
import { setTimeout } from "node:timers/promises";
import { UserError } from "../base/errors.ts";
import { entryKey } from "../cache/keys.ts";
import type { Input } from "../formats/input.ts";
import { type Place, placeLabel } from "../formats/place.ts";
import { type Format, formatNamed } from "../formats/registry.ts";
import type { PageLayout } from "../layout/page_layout.ts";
import type { Recognition } from "../ocr/recognise.ts";
import { DocumentProblem, ReaderFailure } from "../parsing/problem.ts";
import type { Document, Section } from "./document.ts";
import { hasChanged } from "./document_cache.ts";
import { type DocumentReader, RETRY_AFTER_MS } from "./document_reader.ts";
import { describeUnrecognised } from "./unread.ts";
import { RECOGNITION_VERSION } from "./versions.ts";

/** A page is drawn with at most this many pixels, which a phone's usual photo has. */
const MAX_AREA = 12_600_000;
/** How long others leave a page to whoever has begun it, who may have been killed since. */
const CLAIM_MS = 20_000;
/** Long enough for a rival's claim, made at the same moment, to have been written. */
const CLAIM_SETTLES_MS = 15;
/** Pictures are incidental on one page in so many. */
const INCIDENTAL = 20;

/** What the cache knows of a page. With nothing in it, the page has not been looked at. */
interface PageRecord {
  text?: string;
  missed?: Recognition["missed"];
  problem?: string;
  /** When a problem that may have been the machine's is forgotten. */
  until?: number;
  /** Of a picture that has been checked. */
  textPresence?: TextPresence;
  claim?: { by: string; until: number };
}

/** A page's layout is kept apart from its text, so that a search does not read it. */
type Found = PageRecord & { layout?: PageLayout };

/**
 * Whether pages seem to hold text. With `figuresOnly`, only the figures of a typed document wait, and
 * with `incidental` only a little of a long one, such as its cover.
 */
export type TextPresence =
  | "unchecked"
  | "none"
  | "incidental"
  | "figuresOnly"
  | "possible"
  | "likely";

export interface Waiting {
  /** The pages that are still to be read. */
  pages: number;
  textPresence: TextPresence;
}

/** A document with what has been recognised so far. */
export interface Recognised extends Waiting {
  document: Document;
  /** The pages that wait. */
  places: Place[];
}

const PICTURE: Document = {
  facts: [],
  sections: [{ place: { kind: "body" }, text: "", isScanned: true }],
  gaps: [],
  children: 0,
};

export class Scan {
  /** `hash` is of the file's content. Without `typed`, the file is one picture. */
  constructor(
    private reader: DocumentReader,
    private hash: string,
    private format: Format,
    private typed = PICTURE,
  ) {}

  /** The same file, with only these pages. */
  only(places: Place[]): Scan {
    if (this.typed === PICTURE) return this;
    const labels = new Set(places.map(placeLabel));
    const sections = this.typed.sections.filter(({ place }) => labels.has(placeLabel(place)));
    return new Scan(this.reader, this.hash, this.format, { ...this.typed, sections });
  }

  /** Only what is in the cache. Throws a `DocumentProblem` if no page at all could be drawn. */
  async recognised(): Promise<Recognised> {
    const document: Document = { ...this.typed, sections: [], gaps: [...this.typed.gaps] };
    const result: Recognised = { document, places: [], pages: 0, textPresence: "figuresOnly" };
    const problems: string[] = [];
    const unrecognised = { all: [] as string[], some: [] as string[] };
    for (const section of this.typed.sections) {
      if (!hasPictureText(section)) {
        document.sections.push(section);
        continue;
      }
      const { text, missed, problem, textPresence = "unchecked" } = await this.#get(section.place);
      if (problem) problems.push(problem);
      if (missed) unrecognised[missed].push(placeLabel(section.place));
      if (text === undefined && !problem) {
        result.pages++;
        result.places.push(section.place);
        if (section.isScanned) {
          result.textPresence = this.typed === PICTURE ? textPresence : "likely";
        }
      }
      document.sections.push(...withText(section, text, missed));
    }
    const pictured = this.typed.sections.filter(hasPictureText).length;
    if (this.typed.sections.length >= pictured * INCIDENTAL) result.textPresence = "incidental";
    const isAllLost = problems.length === this.typed.sections.length &&
      this.typed.sections.every(({ text }) => text === "");
    if (isAllLost) throw new DocumentProblem(problems[0]!);
    document.gaps.push(...new Set(problems.map((problem) => `a scanned page is ${problem}`)));
    document.gaps.push(...describeUnrecognised(unrecognised));
    return result;
  }

  /** The layout of a page that has been recognised. */
  findLayout(place: Place): Promise<PageLayout | undefined> {
    return this.#recall(this.#keyOf(place, "words"));
  }

  /** Judges cheaply whether a picture holds print. */
  async checkForText(input: Input): Promise<void> {
    const { checkForText } = await import("../ocr/text_check.ts");
    const place: Place = { kind: "body" };
    const seen = await orProblem(async () => ({
      textPresence: await checkForText(await input.bytes()),
    }));
    await requireUnchanged(input);
    // Another server may have begun to read it meanwhile.
    await this.#put(place, { ...await this.#get(place), ...seen });
  }

  /** Reads pages that nobody has read or begun, while `goesOn`. Gives how many it read. */
  async recognise(input: Input, goesOn: (read: number) => boolean): Promise<number> {
    let read = 0;
    for (const { place } of this.typed.sections.filter(hasPictureText)) {
      if (!goesOn(read)) break;
      const before = await this.#get(place);
      if (!await this.#claim(place, before)) continue;
      try {
        const { layout, ...found } = await orProblem(() => this.#read(input, place));
        await requireUnchanged(input);
        if (layout) await this.#store(this.#keyOf(place, "words"), layout);
        await this.#put(place, found);
      } catch (error) {
        await this.#put(place, { textPresence: before.textPresence });
        throw error;
      }
      read++;
    }
    return read;
  }

  async #claim(place: Place, record: PageRecord): Promise<boolean> {
    const { text, problem, claim } = record;
    if (text !== undefined || problem || Date.now() < (claim?.until ?? 0)) return false;
    const by = crypto.randomUUID();
    await this.#put(place, { ...record, claim: { by, until: Date.now() + CLAIM_MS } });
    await setTimeout(CLAIM_SETTLES_MS);
    return (await this.#get(place)).claim?.by === by;
  }

  async #read(input: Input, place: Place): Promise<Found> {
    const { reader, format } = this;
    const { recognise } = await import("../ocr/recognise.ts");
    return await reader.draw(input, format, place, async ({ print, longSide }) => {
      const { text, missed, layout, turns } = await recognise(
        await print(MAX_AREA),
        reader.work,
        longSide,
      );
      return { text, missed, layout: { ...layout, turns } };
    });
  }

  async #get(place: Place): Promise<PageRecord> {
    const record = await this.#recall<PageRecord>(this.#keyOf(place)) ?? {};
    return Date.now() < (record.until ?? Infinity) ? record : {};
  }

  #put(place: Place, record: PageRecord): Promise<void> {
    return this.#store(this.#keyOf(place), record);
  }

  async #recall<T>(key: string): Promise<T | undefined> {
    const stored = await this.reader.store.get(key);
    return stored && JSON.parse(new TextDecoder().decode(stored));
  }

  #store(key: string, value: object): Promise<void> {
    const { store, provenance } = this.reader;
    return store.put(key, new TextEncoder().encode(JSON.stringify({ provenance, ...value })));
  }

  #keyOf(place: Place, kind: "text" | "words" = "text"): string {
    // A page is drawn by its format, and a pasted picture is decoded as any picture is.
    const drawing = [this.format, formatNamed("picture")!].map(({ name, version }) =>
      name + version
    );
    return entryKey(this.hash, RECOGNITION_VERSION, drawing, place, kind);
  }
}

/** What was read of a file that changed meanwhile belongs to neither of its versions. */
async function requireUnchanged(input: Input): Promise<void> {
  if (await hasChanged(input)) throw new UserError("it changed while it was read. Ask again");
}

/** What `find` gives, or the file's fault that stopped it. */
async function orProblem(find: () => Promise<Found>): Promise<Found> {
  try {
    return await find();
  } catch (error) {
    if (!(error instanceof DocumentProblem)) throw error;
    const mayPass = error.mayPass || error instanceof ReaderFailure;
    return { problem: error.reason, until: mayPass ? Date.now() + RETRY_AFTER_MS : undefined };
  }
}

/** Whether some of what a section says is in a picture. */
export function hasPictureText({ isScanned, hasFigure }: Section): boolean {
  return Boolean(isScanned || hasFigure);
}

/** A page's typed text, then its recognised text. An unread page stays as it is. */
function withText(section: Section, text?: string, missed?: string): Section[] {
  if (text === undefined) return [section];
  const { place } = section;
  const typed = section.text === "" ? [] : [{ place, text: section.text }];
  // A pasted picture without words is only an illustration.
  const isNeeded = text !== "" || (typed.length === 0 && (place.kind !== "picture" || missed));
  return [...typed, ...isNeeded ? [{ place, text, isRecognised: true }] : []];
}
