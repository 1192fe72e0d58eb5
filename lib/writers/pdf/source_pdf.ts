/** A PDF whose pages are to be copied or changed. */
import type { Source } from "../../fs/source.ts";
import type { Keyring } from "../../jobs/keyring.ts";
import { MAX_PAGES, MAX_PDF_MS, runLibrary } from "../../parsing/limits.ts";
import { corrupt, tooLarge } from "../../parsing/problem.ts";
import { Pdfium } from "../../pdfium/library.ts";
import { ObjectReader } from "./objects/reader.ts";
import {
  Dictionary,
  type Entries,
  isText,
  listNameTree,
  resolve,
  type Value,
} from "./objects/values.ts";

const INHERITED = ["Resources", "MediaBox", "CropBox", "Rotate"];
const WHOLE_BYTES = 32_000_000;
const MAX_TREE_DEPTH = 1000;

export interface SourcePage {
  /** What references to the page lead to. */
  stored: Dictionary;
  /** With what it inherits. */
  complete: Dictionary;
}

/** A place on a page, then how to show it. */
export type Destination = [page: Dictionary, ...view: Value[]];

export class SourcePdf {
  readonly catalog: Dictionary;
  readonly pages: SourcePage[] = [];
  /** The pages, and the nodes of their tree. */
  readonly pageTree: Set<Dictionary> = new Set();
  #named?: Map<string, Value>;

  /** A large file is read as it is needed, so its source must stay open. */
  static async open(source: Source, keyring?: Keyring): Promise<SourcePdf> {
    const library = await Pdfium.for(source.size);
    const file = source.size > WHOLE_BYTES ? source : source.read(0, source.size);
    return withinLimits(() => new SourcePdf(new ObjectReader(file, library, keyring)));
  }

  private constructor(readonly objects: ObjectReader) {
    this.catalog = objects.catalog;
    this.#collect(this.catalog.get("Pages"), {}, 0);
    if (this.pages.length === 0) throw corrupt();
  }

  /** Where a link, a bookmark or an action leads in this file, if it leads anywhere. */
  findDestination(owner: Dictionary): Destination | undefined {
    const action = owner.has("S") ? owner : owner.dictionary("A");
    const given = action?.name("S") === "/GoTo" ? action.get("D") : owner.get("Dest");
    const found = this.#lookUp(given);
    const explicit = found instanceof Dictionary ? found.get("D") : found;
    if (!Array.isArray(explicit)) return undefined;
    const [target, ...view] = explicit.map(resolve);
    // Some programs give the page's index, as is right only for a link to another file.
    const page = typeof target === "number" ? this.pages[target]?.stored : target;
    return page instanceof Dictionary ? [page, ...view] : undefined;
  }

  #lookUp(destination: Value | undefined): Value | undefined {
    if (typeof destination === "string") {
      return this.catalog.dictionary("Dests")?.get(destination.slice(1));
    }
    if (!isText(destination)) return destination;
    const tree = this.catalog.dictionary("Names")?.dictionary("Dests");
    this.#named ??= new Map(listNameTree(tree).map(([name, to]) => [name.decodeText(), to]));
    const name = destination.decodeText();
    return resolve(this.#named.get(name)) ?? this.catalog.dictionary("Dests")?.get(name);
  }

  #collect(node: Value | undefined, inherited: Entries, depth: number): void {
    if (!(node instanceof Dictionary) || depth > MAX_TREE_DEPTH) throw corrupt();
    const isPage = !node.has("Kids");
    if (!isPage && this.pageTree.has(node)) throw corrupt();
    this.pageTree.add(node);
    const entries = Object.fromEntries(
      INHERITED.map((key) => [key, node.get(key) ?? inherited[key]]),
    );
    if (isPage) this.pages.push({ stored: node, complete: node.with(entries) });
    if (this.pages.length > MAX_PAGES) throw tooLarge(`${MAX_PAGES} pages`);
    for (const kid of node.list("Kids")) this.#collect(kid, entries, depth + 1);
  }
}

/** Objects are parsed as they are reached, so any work on a PDF is a parser's. */
export function withinLimits<T>(work: () => T): T {
  return runLibrary(work, MAX_PDF_MS);
}
