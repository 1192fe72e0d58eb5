/** A new PDF while its pages are put together. */
import type { Write } from "../write.ts";
import { Attachments } from "./attachments.ts";
import { Outline } from "./bookmarks.ts";
import { Copier } from "./copier.ts";
import type { Excerpt } from "./excerpt.ts";
import { Form } from "./form.ts";
import { Layers } from "./layers.ts";
import { Dictionary, type Entries, type Slot } from "./objects/values.ts";
import { ObjectWriter } from "./objects/writer.ts";
import { ResourceTracer } from "./resources.ts";

/** What holds for any pages of a file, so long as no other file's are joined to them. */
const OF_ONE_FILE = ["Lang", "OutputIntents"];
/** What describes all the pages of a file, in their order. */
const OF_INTACT_FILE = [
  "AF",
  "Collection",
  "MarkInfo",
  "NeedsRendering",
  "PageLabels",
  "PageLayout",
  "PageMode",
  "StructTreeRoot",
  "ViewerPreferences",
];
/** What ties a page to the others of its file. */
const TIES = { Parent: undefined, B: undefined, DPart: undefined, SeparationInfo: undefined };
const LETTER = [0, 0, 612, 792];

/** Where a page goes in the new file, from 0, and its clockwise quarter turns. */
export interface Placing {
  place: number;
  turns: number;
}

export class Assembly {
  readonly writer: ObjectWriter;
  #tree: Slot;
  #pages: Slot[];
  #outline = new Outline();
  #attachments = new Attachments();
  #form = new Form();
  #layers = new Layers();
  #settings: Entries = {};
  #scripts?: Entries[string];

  constructor(pages: number, write: Write) {
    this.writer = new ObjectWriter(write);
    this.#tree = this.writer.reserve();
    this.#pages = Array.from({ length: pages }, () => this.writer.reserve());
  }

  /** `page` may refer only to what is in the new file. */
  addPage(page: Dictionary, { place, turns }: Placing): void {
    const degrees = (page.number("Rotate") ?? 0) + turns * 90;
    const Rotate = (degrees % 360 + 360) % 360;
    const entries = { Type: "/Page", Parent: this.#tree, Rotate };
    this.writer.fill(this.#pages[place]!, page.with(entries));
  }

  /** `placings` are for the excerpt's pages, in order. `name` is its file's. */
  addExcerpt(excerpt: Excerpt, placings: Placing[], name: string): void {
    const copier = new Copier(excerpt, this.writer);
    const slots = placings.map(({ place }) => this.#pages[place]!);
    const pages = excerpt.pages.map((source, index) => {
      copier.redirect(source.stored, slots[index]!);
      const annotations = excerpt.annotationsOn(source);
      const Annots = annotations.length > 0
        ? annotations.map((one) => copier.admit(one))
        : undefined;
      const MediaBox = source.complete.get("MediaBox") ?? LETTER;
      const Resources = source.complete.get("Resources") ?? new Dictionary();
      return { page: source.complete.with({ ...TIES, Annots, MediaBox, Resources }), annotations };
    });
    const tracer = new ResourceTracer({
      onResources: (owner, Resources) => copier.edit(owner, { Resources }),
    }, excerpt.isWhole);
    for (const { page, annotations } of pages) tracer.tracePage(page, annotations);
    this.#form.add(excerpt, copier);
    this.#outline.add(excerpt, copier, name, slots[0]!);
    this.#attachments.add(excerpt, copier);
    this.#takeSettings(excerpt, copier);
    for (const [index, { page }] of pages.entries()) {
      this.addPage(copier.copyEntries(page), placings[index]!);
      copier.flush();
    }
    this.#layers.add(excerpt.pdf, copier);
  }

  end(): void {
    const { writer } = this;
    const tree = { Type: "/Pages", Kids: this.#pages, Count: this.#pages.length };
    const names = Dictionary.of({
      EmbeddedFiles: this.#attachments.build(),
      JavaScript: this.#scripts,
    });
    writer.end(Dictionary.of({
      Type: "/Catalog",
      Pages: writer.fill(this.#tree, Dictionary.of(tree)),
      Outlines: this.#outline.write(writer),
      AcroForm: this.#form.build(),
      OCProperties: this.#layers.build(),
      Names: names.entries.size > 0 ? names : undefined,
      ...this.#settings,
    }));
  }

  #takeSettings({ pdf: { catalog }, isAlone, isIntact }: Excerpt, copier: Copier): void {
    const keys = [...isAlone ? OF_ONE_FILE : [], ...isIntact ? OF_INTACT_FILE : []];
    for (const key of keys) this.#settings[key] = copier.copy(catalog.get(key)) ?? undefined;
    if (!isIntact) return;
    this.#scripts = copier.copy(catalog.dictionary("Names")?.get("JavaScript")) ?? undefined;
  }
}
