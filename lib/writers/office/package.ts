/** An Office file while it is edited. A part that is not set stays byte for byte. */
import { type Document, DOMParser, XMLSerializer } from "@xmldom/xmldom";
import { posix } from "node:path";
import { crc32 } from "node:zlib";
import { UserError } from "../../base/errors.ts";
import { type Link, readLinks } from "../../formats/support/office_links.ts";
import type { Zip, ZipEntry } from "../../formats/support/zip.ts";
import { corrupt } from "../../parsing/problem.ts";
import { decode } from "../../text/decode.ts";
import { findAll, removeNode } from "./elements.ts";
import { packParts } from "./pack.ts";

const TYPES = "[Content_Types].xml";

/** A part takes some forty times its size in memory once it is parsed. */
const MAX_PARSED_CHARS = 20_000_000;

export class Package {
  /** By their names in small letters, since links need not keep a name's letter case. */
  #entries: Map<string, ZipEntry>;
  /** A part that was removed has no text. */
  #changed = new Map<ZipEntry, string | undefined>();

  constructor(private zip: Zip) {
    zip.checkExpansion();
    this.#entries = new Map(zip.entries.map((entry) => [entry.name.toLowerCase(), entry]));
  }

  get isChanged(): boolean {
    return this.#changed.size > 0;
  }

  names(pattern: RegExp): string[] {
    return this.zip.names(pattern);
  }

  /** The links as the file had them. */
  links(part: string): Link[] {
    return readLinks(this.zip, part);
  }

  /** Empty if there is no such part. */
  text(name: string): string {
    const entry = this.#entries.get(name.toLowerCase());
    return entry ? this.#changed.get(entry) ?? decode(this.#unpack(entry)) : "";
  }

  set(name: string, text: string): void {
    const inUtf8 = text.replace(/^(<\?xml[^>]*encoding=["'])(?!utf-8)[^"']*/i, "$1UTF-8");
    this.#changed.set(this.#entries.get(name.toLowerCase())!, inUtf8);
  }

  /** Has `change` work on a part's elements, and keeps the part as it was unless they changed. */
  edit(name: string, change: (xml: Document) => void): void {
    const text = this.text(name);
    if (text === "") return;
    const xml = parseXml(text);
    const before = printXml(xml);
    change(xml);
    const after = printXml(xml);
    if (after !== before) this.set(name, after);
  }

  /** Removes a part, with its type and its owner's link to it. */
  remove({ id, part }: Link, owner: string): void {
    const entry = this.#entries.get(part.toLowerCase());
    if (entry) this.#changed.set(entry, undefined);
    const removeWhere = (tag: string, key: string, value: string) => (xml: Document): void => {
      removeNode(findAll(xml, tag).find((one) => one.getAttribute(key) === value));
    };
    this.edit(nameLinks(owner), removeWhere("Relationship", "Id", id));
    this.edit(TYPES, removeWhere("Override", "PartName", `/${part}`));
  }

  toBytes(): Uint8Array {
    const kept = [...this.#entries.values()].filter((entry) =>
      !this.#changed.has(entry) || this.#changed.get(entry) !== undefined
    );
    return packParts(
      Iterator.from(kept).map((
        entry,
      ) => [entry.name, this.#changed.get(entry) ?? this.#unpack(entry)]),
    );
  }

  /** Damage must not be passed on under a checksum that hides it. */
  #unpack(entry: ZipEntry): Uint8Array {
    const bytes = this.zip.unpack(entry);
    if (entry.checksum !== undefined && crc32(bytes) !== entry.checksum) throw corrupt();
    return bytes;
  }
}

/** The part that holds another's links. */
export function nameLinks(part: string): string {
  const { dir, base } = posix.parse(part);
  return `${dir}/_rels/${base}.rels`;
}

export function parseXml(text: string): Document {
  if (text.length > MAX_PARSED_CHARS) {
    throw new UserError(`a part of it is over ${MAX_PARSED_CHARS / 1e6} MB, the limit for editing`);
  }
  const parser = new DOMParser({
    locator: false,
    // By default it would also turn Unicode's line separators into line feeds.
    normalizeLineEndings: (source) => source.replace(/\r\n?/g, "\n"),
    onError(level, message) {
      if (level !== "warning") throw new Error(message);
    },
  });
  try {
    return parser.parseFromString(text.trimStart(), "text/xml");
  } catch {
    throw corrupt();
  }
}

/** A bare carriage return would be read back as a line feed. */
export function printXml(xml: Document): string {
  return new XMLSerializer().serializeToString(xml).replaceAll("\r", "&#13;");
}
