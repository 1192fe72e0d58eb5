/** A PDF's objects, each parsed when it is first needed. */
import { Buffer } from "node:buffer";
import { UserError } from "../../../base/errors.ts";
import { memorySource, type Source } from "../../../fs/source.ts";
import type { Keyring } from "../../../jobs/keyring.ts";
import { corrupt, truncated } from "../../../parsing/problem.ts";
import { isCutShort } from "../../../pdfium/cut_short.ts";
import { PdfFile } from "../../../pdfium/file.ts";
import type { Pdfium } from "../../../pdfium/library.ts";
import { type CrossReferences, readCrossReferences } from "./cross_references.ts";
import { Parser } from "./parser.ts";
import { decodeStream } from "./streams.ts";
import { Dictionary, Link, type Value } from "./values.ts";

/** A stream of objects, and where in it each one starts. */
interface Bundle {
  parser: Parser;
  offsets: Map<number, number>;
}

/** A file that is locked, or that turns out to be damaged, is read from PDFium's rewriting of it. */
export class ObjectReader {
  readonly catalog: Dictionary;
  /** The one that opened it, if it needs one. */
  password = "";
  /** It forbids some things, such as printing, though it may open without a password. */
  isRestricted = false;
  #loaded = new Map<number, Value>();
  #stored: StoredObjects;
  #isRewritten = false;

  constructor(
    private file: Uint8Array | Source,
    private library: Pdfium,
    private keyring?: Keyring,
  ) {
    this.#stored = new StoredObjects(file, this.#load);
    this.catalog = this.#attempt(() => this.#stored.findCatalog());
  }

  /** Its title, its author and the like. */
  get info(): Dictionary | undefined {
    return this.#attempt(() => this.#stored.trailer.dictionary("Info"));
  }

  /** Whether any object may have this name in it, which is told without parsing them. */
  mentions(name: string): boolean {
    return this.#attempt(() => this.#stored.mentions(name));
  }

  #load = (number: number): Value => {
    const known = this.#loaded.get(number);
    if (known !== undefined) return known;
    // An object that refers to itself then finds nothing.
    this.#loaded.set(number, null);
    const isListed = this.#stored.has(number);
    const stored = isListed ? this.#attempt(() => this.#stored.read(number)) : null;
    const value = stored instanceof Link ? this.#load(stored.number) : stored;
    if (value instanceof Dictionary) value.isShared = true;
    this.#loaded.set(number, value);
    return value;
  };

  #attempt<T>(read: () => T): T {
    const wasRewritten = this.#isRewritten;
    try {
      return read();
    } catch (error) {
      if (error instanceof UserError) throw error;
      if (wasRewritten) throw corrupt();
    }
    if (!this.#isRewritten) this.#stored = new StoredObjects(this.#rewrite(), this.#load);
    this.#isRewritten = true;
    return this.#attempt(read);
  }

  #rewrite(): Uint8Array {
    const source = this.file instanceof Uint8Array ? memorySource("", this.file) : this.file;
    using pdf = PdfFile.openIn(this.library, source, this.keyring);
    this.password = pdf.password;
    this.isRestricted = pdf.isRestricted;
    // A viewer may show the pages that arrived, but a new file would pass them off as the whole.
    if (pdf.wasRepaired && isCutShort(source)) throw truncated();
    return pdf.rewrite();
  }
}

class StoredObjects {
  #parser: Parser;
  #index?: CrossReferences;
  #bundles = new Map<number, Bundle>();

  constructor(file: Uint8Array | Source, private load: (number: number) => Value) {
    this.#parser = new Parser(file, load);
  }

  get #references(): CrossReferences {
    return this.#index ??= readCrossReferences(this.#parser);
  }

  get trailer(): Dictionary {
    return this.#references.trailer;
  }

  findCatalog(): Dictionary {
    const { trailer } = this;
    const catalog = trailer.has("Encrypt") ? undefined : trailer.dictionary("Root");
    if (!catalog?.has("Pages")) throw new Error("No catalogue that can be read as it is");
    return catalog;
  }

  has(number: number): boolean {
    return this.#references.objects.get(number) !== undefined;
  }

  mentions(name: string): boolean {
    const parsers = new Set([this.#parser]);
    for (const place of this.#references.objects.values()) {
      if (place && "inStream" in place) parsers.add(this.#openBundle(place.inStream).parser);
    }
    return [...parsers].some((parser) => parser.indexOf(name) >= 0);
  }

  /** It throws if there is no such object, as when a repair could not save it. */
  read(number: number): Value {
    const place = this.#references.objects.get(number);
    if (!place) throw new Error(`Object ${number} is lost`);
    if ("offset" in place) return this.#parser.objectAt(place.offset, number);
    const { parser, offsets } = this.#openBundle(place.inStream);
    if (!offsets.has(number)) throw new Error(`Object ${number} is not in its stream`);
    return parser.valueAt(offsets.get(number)!);
  }

  #openBundle(number: number): Bundle {
    const known = this.#bundles.get(number);
    if (known) return known;
    const stream = this.read(number) as Dictionary;
    const bytes = decodeStream(stream);
    const first = stream.number("First")!;
    const header = Buffer.from(bytes.subarray(0, first)).toString("latin1");
    const offsets = new Map<number, number>();
    for (const [, member, offset] of header.matchAll(/(\d+)\s+(\d+)/g)) {
      offsets.set(Number(member), first + Number(offset));
    }
    const bundle = { parser: new Parser(bytes, this.load), offsets };
    this.#bundles.set(number, bundle);
    return bundle;
  }
}
