/** Some pages of a PDF, and what belongs to them. */
import type { Dictionary } from "./objects/values.ts";
import type { Destination, SourcePage, SourcePdf } from "./source_pdf.ts";

export class Excerpt {
  readonly pages: SourcePage[];
  /** It has every page, so what belongs to the file as a whole goes along. */
  readonly isWhole: boolean;
  /** It is whole, in its own order, and all that the new file holds. */
  readonly isIntact: boolean;
  #kept: Set<Dictionary>;

  /** `numbers` are from 1, and distinct. `isAlone` tells that nothing is joined to it. */
  constructor(readonly pdf: SourcePdf, numbers: number[], readonly isAlone: boolean) {
    this.pages = numbers.map((number) => pdf.pages[number - 1]!);
    this.isWhole = numbers.length === pdf.pages.length;
    this.isIntact = isAlone && this.isWhole && numbers.every((number, at) => number === at + 1);
    this.#kept = new Set(this.pages.map(({ stored }) => stored));
  }

  /** Where a link, a bookmark or an action leads, if that is on one of these pages. */
  findDestination(owner: Dictionary): Destination | undefined {
    const destination = this.pdf.findDestination(owner);
    return destination && this.#kept.has(destination[0]) ? destination : undefined;
  }

  /** A page's notes, fields and links, less the links to pages that are left out. */
  annotationsOn({ stored }: SourcePage): Dictionary[] {
    return stored.dictionaries("Annots").filter((annotation) => {
      if (this.isWhole || annotation.name("Subtype") !== "/Link") return true;
      const destination = this.pdf.findDestination(annotation);
      return !destination || this.#kept.has(destination[0]);
    });
  }

  annotations(): Dictionary[] {
    return this.pages.flatMap((page) => this.annotationsOn(page));
  }
}
