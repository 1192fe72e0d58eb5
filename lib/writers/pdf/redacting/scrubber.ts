/** Redacts what a PDF holds apart from its drawings: fields, notes, bookmarks, metadata and the like. */
import { decodeHTML } from "entities";
import { ifPossible } from "../../../base/errors.ts";
import { decode } from "../../../text/decode.ts";
import { findTargets, type Target } from "../finding/targets.ts";
import { decodeStream } from "../objects/streams.ts";
import {
  decodeName,
  decodeText,
  Dictionary,
  encodeName,
  encodeText,
  isText,
  resolve,
  type Value,
} from "../objects/values.ts";
import { listKeys, type Reached } from "../reachable.ts";

export const COVER = "***";
const XMP_THUMBNAIL = "GImg:image";
/** Strings that are settings or raw bytes. */
const NOT_WRITING = [
  "DA",
  "DS",
  "Registry",
  "Ordering",
  "CharSet",
  "FontFamily",
  "Panose",
  "Lang",
  "CheckSum",
  "ColorSpace",
  "CS",
];
/** What these say would be false or broken with a part covered, so they go whole. */
const ALL_OR_NOTHING = ["ActualText", "RC", "RV", "JS", "M", "CreationDate", "ModDate"];
/** Entries whose names, and dictionaries whose keys, a document's author chooses. */
const OWN_NAMES = ["AS", "V", "DV", "Dest", "D"];
const OWN_KEYS = ["N", "D", "R", "Dests", "Info"];
/** Streams that are a page's commands, or a part of a font or a colour. */
const NOT_DATA =
  /^(Contents|FontFile\d?|ToUnicode|Encoding|UseCMap|CIDToGIDMap|CIDSet|CharProcs|ColorSpace|CS|DestOutputProfile|Function|Shading|JBIG2Globals|EF)$/;
/** By a key on the way to an object, where a person would say that it is. The first that fits counts. */
const PLACES: [key: string, place: string][] = [
  ["XFA", "XFA data"],
  ["Metadata", "metadata"],
  ["Info", "metadata"],
  ["Outlines", "bookmarks"],
  ["AcroForm", "form fields"],
  ["Annots", "notes and links"],
  ["StructTreeRoot", "alt text"],
];

/** Is told of each occurrence. */
export type Tell = (target: Target, text: string, place: string) => void;

export class Scrubber {
  constructor(private targets: Target[], readonly tell: Tell) {}

  /** Changes an object's own strings and names, and drops its streams of data that hold any. */
  scrubObject(reached: Reached): void {
    const { object, key } = reached;
    const keys = listKeys(reached);
    const place = PLACES.find(([key]) => keys.includes(key))?.[1] ?? "other data";
    if (Array.isArray(object)) {
      if (key === "XFA" || keys.includes("ColorSpace")) return;
      for (const [at, item] of object.entries()) object[at] = this.#scrub(item, key, place) ?? null;
      return;
    }
    if (this.#holdsXfa(object)) object.set({ XFA: undefined });
    this.scrubEntries(
      object,
      place,
      keys.slice(0, 2).every((one) => !NOT_DATA.test(one)) && key !== "CharProcs",
    );
    for (
      const [own, value] of OWN_KEYS.includes(key) && !object.isStream && !object.has("Type")
        ? [...object.entries]
        : []
    ) {
      const name = this.#cover(decodeName(own), place);
      if (name !== undefined) object.set({ [own]: undefined, [encodeName(name).slice(1)]: value });
    }
  }

  /** Says whether any changed. */
  scrubEntries(object: Dictionary, place: string, withStreams = false): boolean {
    let isChanged = false;
    for (const [key, value] of [...object.entries]) {
      const stream = withStreams || key === "Metadata" ? object.dictionary(key) : undefined;
      const isDropped = stream && isData(stream, key) &&
        this.holds(readData(stream), key === "Metadata" ? "metadata" : place);
      const scrubbed = isDropped ? undefined : this.#scrub(value, key, place);
      isChanged ||= scrubbed !== value;
      object.set({ [key]: scrubbed });
    }
    return isChanged;
  }

  /** Whether a text has any, as it is or once its markup or its escapes are undone. */
  holds(text: string, place: string): boolean {
    for (const reading of listReadings(text)) {
      const found = findTargets(reading, this.targets);
      for (const { target, start, end } of found) {
        this.tell(target, reading.slice(start, end), place);
      }
      if (found.length > 0) return true;
    }
    return false;
  }

  /** Its packets refer to each other, so they go together. */
  #holdsXfa(form: Dictionary): boolean {
    return form.dictionaries("XFA").filter((packet) => this.holds(readData(packet), "XFA data"))
      .length > 0;
  }

  /** The same value, another, or nothing if it is to go. */
  #scrub(given: Value, key: string, place: string): Value | undefined {
    const value = resolve(given);
    if (typeof value === "string" && OWN_NAMES.includes(key)) {
      const name = this.#cover(decodeName(value), place);
      return name === undefined ? given : encodeName(name);
    }
    if (!isText(value) || NOT_WRITING.includes(key)) return given;
    const written = decodeText(value);
    if (key === "URI" && this.holds(written, place)) return encodeText("");
    if (ALL_OR_NOTHING.includes(key)) return this.holds(written, place) ? undefined : given;
    // Careless programs write UTF-8 where the format has its own encoding.
    const covered = this.#cover(written, place) ?? this.#cover(decode(value.asBytes()), place);
    if (covered !== undefined) return encodeText(covered);
    return this.holds(written, place) ? encodeText(COVER) : given;
  }

  /** Nothing if it has none. */
  #cover(text: string, place: string): string | undefined {
    const found = findTargets(text, this.targets).sort((a, b) => a.start - b.start);
    let [covered, from] = ["", 0];
    for (const { target, start, end } of found) {
      this.tell(target, text.slice(start, end), place);
      if (start >= from) covered += text.slice(from, start) + COVER;
      from = Math.max(from, end);
    }
    return found.length > 0 ? covered + text.slice(from) : undefined;
  }
}

/** A thumbnail is too small to be read, and a program's own data is in its own format. */
export function dropUncheckable(object: Dictionary): void {
  object.set({ Thumb: undefined, PieceInfo: undefined, Alternates: undefined });
  const metadata = object.dictionary("Metadata");
  if (metadata && readData(metadata).includes(XMP_THUMBNAIL)) object.set({ Metadata: undefined });
}

/** A form, a tiling pattern, or the look of a note, which need not say what it is. */
export function isDrawing(stream: Dictionary): boolean {
  return stream.isStream && stream.has("BBox") && !stream.has("ShadingType");
}

function isData(stream: Dictionary, key: string): boolean {
  const isMachinery = ["FunctionType", "ShadingType", "HalftoneType", "Width"].some((own) =>
    stream.has(own)
  );
  return stream.isStream && !isDrawing(stream) && !isMachinery && !NOT_DATA.test(key);
}

function readData(stream: Dictionary): string {
  return decode(ifPossible(() => decodeStream(stream)) ?? stream.stream ?? new Uint8Array());
}

/** A tag may part two words, or stand in the middle of one. */
function listReadings(text: string): Set<string> {
  const untagged = text.includes("<") ? [" ", ""].map((gap) => text.replace(/<[^<>]*>/g, gap)) : [];
  const unescaped = text.replace(
    /(?:%[\da-f]{2})+/gi,
    (bytes) => ifPossible(() => decodeURIComponent(bytes)) ?? bytes,
  )
    .replace(/\\u([\da-f]{4})/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  return new Set(
    [text, unescaped, ...untagged].map((one) => one.includes("&") ? decodeHTML(one) : one),
  );
}
