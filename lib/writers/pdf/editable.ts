/** A PDF whose objects are changed in memory, and then written as a new file. */
import type { Interruptible, Source } from "../../fs/source.ts";
import type { Keyring } from "../../jobs/keyring.ts";
import type { Write } from "../write.ts";
import { Surface } from "./drawing/surface.ts";
import type { Typeface } from "./drawing/typeface.ts";
import { Excerpt } from "./excerpt.ts";
import { type Field, isSignature, listFields } from "./fields.ts";
import { Dictionary, type Entries } from "./objects/values.ts";
import { withoutPhotoTags } from "./photo_tags.ts";
import { ResourceTracer } from "./resources.ts";
import { gatherBytes, Saver } from "./save.ts";
import { SourcePdf, withinLimits } from "./source_pdf.ts";

const SAVING_MS = 200;
const WHOLE_FILE_TYPES = ["/Catalog", "/Pages", "/Page"];

/** What of a surface's surroundings goes along when it is drawn by itself. */
export interface Surroundings {
  /** Without this, every layer shows. */
  withLayers?: boolean;
  withAnnotations?: boolean;
  /** More clockwise quarter turns than its own. */
  turns?: number;
}

export class EditablePdf {
  readonly catalog: Dictionary;
  readonly pages: Surface[];
  /** By an object, what is written in its place. References to one that is dropped lead nowhere. */
  #substitutes = new Map<Dictionary, Dictionary | undefined>();
  #typeface?: Typeface;

  static async open(source: Source, keyring?: Keyring): Promise<EditablePdf> {
    const pdf = await SourcePdf.open(source, keyring);
    return withinLimits(() => new EditablePdf(pdf));
  }

  private constructor(readonly source: SourcePdf) {
    this.catalog = source.catalog;
    // Each page gets what it inherits, so that a change to one is no change to another.
    for (const node of source.pageTree) node.isShared = true;
    for (const node of source.pageTree) node.set({ Resources: undefined });
    for (const { stored, complete } of source.pages) stored.become(complete);
    this.pages = source.pages.map(({ stored }, index) => new Surface(stored, index + 1));
  }

  get form(): Dictionary | undefined {
    return this.catalog.dictionary("AcroForm");
  }

  async loadTypeface(): Promise<Typeface> {
    const { Typeface } = await import("./drawing/typeface.ts");
    return this.#typeface ??= new Typeface();
  }

  listFields(): Field[] {
    return listFields(new Excerpt(this.source, this.pages.map(({ number }) => number!), true));
  }

  substitute(object: Dictionary, other: Dictionary | undefined): void {
    this.#substitutes.set(object, other);
  }

  /** What a new file would have for an object. A page that was deleted may still be referred to. */
  choose = (object: Dictionary): Dictionary | undefined => {
    if (this.#substitutes.has(object)) return this.#substitutes.get(object);
    const isStray = object.name("Type") === "/Page" && !this.source.pageTree.has(object);
    return isStray ? undefined : object;
  };

  /** A signature vouches for the old bytes, and would show as broken. Says whether there was one. */
  removeSignatures(): boolean {
    const signed = this.form ? this.listFields().filter(isSignature) : [];
    for (const { stored } of signed) stored.set({ V: undefined, Lock: undefined });
    this.form?.set({ SigFlags: undefined });
    this.catalog.set({ Perms: undefined, DSS: undefined });
    return signed.length > 0;
  }

  /** Its title, its author and the like. */
  removeMetadata(): void {
    const { info } = this.source.objects;
    if (info) this.substitute(info, undefined);
    this.catalog.set({ Metadata: undefined });
  }

  /** Drops the resources that pages and their forms name, and no longer draw with. */
  async prune(work: Interruptible): Promise<void> {
    const onResources = (owner: Dictionary, Resources: Dictionary): void =>
      void owner.set({ Resources });
    const tracer = new ResourceTracer({ onResources }, true);
    for (const { owner } of this.pages) {
      await work.checkpoint();
      withinLimits(() => tracer.tracePage(owner, owner.dictionaries("Annots")));
    }
  }

  /** One surface as a small PDF of its own, for PDFium to read or draw on any thread. */
  isolate(
    surface: Surface,
    { withLayers, withAnnotations, turns = 0 }: Surroundings = {},
  ): Uint8Array {
    const { owner, bounds, contents, resources } = surface;
    const annotations = withAnnotations ? owner.dictionaries("Annots").map(keepLook) : [];
    const page = Dictionary.of({
      MediaBox: bounds,
      Rotate: (surface.turns + turns) % 4 * 90,
      Contents: contents.map((one) => one.with({ Resources: undefined })),
      Resources: resources,
      Group: owner.get("Group"),
      Annots: annotations,
    });
    const onResources = (one: Dictionary, Resources: Dictionary): void =>
      void (one === page && page.set({ Resources }));
    this.#typeface?.finish();
    withinLimits(() => new ResourceTracer({ onResources }, true).tracePage(page, annotations));
    const OCProperties = withLayers ? this.catalog.get("OCProperties") : undefined;
    return withinLimits(() => writeOnePage(page, { OCProperties }));
  }

  async save(write: Write, work: Interruptible, password?: string): Promise<void> {
    this.#typeface?.finish();
    const { choose, source: { objects: { info } } } = this;
    const options = {
      isCompact: true,
      password,
      info: info && choose(info),
      choose,
      revise: dropPhotoTags,
    };
    const saver = new Saver(this.catalog, write, options);
    while (!withinLimits(() => saver.writeSome(SAVING_MS))) await work.checkpoint();
  }
}

/** `page` may lead to objects of any file. Of their pages, none goes along. */
export function writeOnePage(page: Dictionary, settings: Entries = {}): Uint8Array {
  const tree = Dictionary.of({ Type: "/Pages", Kids: [page], Count: 1 });
  page.set({ Type: "/Page", Parent: tree });
  page.isShared = tree.isShared = true;
  const choose = (object: Dictionary): Dictionary | undefined => {
    const isForeign = object !== page && object !== tree;
    return isForeign && WHOLE_FILE_TYPES.includes(object.name("Type") ?? "") ? undefined : object;
  };
  const { write, join } = gatherBytes();
  const catalog = Dictionary.of({ Type: "/Catalog", Pages: tree, ...settings });
  new Saver(catalog, write, { choose }).writeSome();
  return join();
}

/** They may tell where a photo was taken, or hold a small copy of it from before a change. */
function dropPhotoTags(stream: Dictionary): Dictionary {
  const isPicture = stream.name("Subtype") === "/Image";
  return isPicture ? withoutPhotoTags(stream).with({ Metadata: undefined }) : stream;
}

function keepLook(annotation: Dictionary): Dictionary {
  const entries = ["Rect", "AP", "AS", "F"].map((key) => [key, annotation.get(key)]);
  return Dictionary.of({ Subtype: "/Stamp", ...Object.fromEntries(entries) });
}
