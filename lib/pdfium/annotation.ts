import type { Pdfium } from "./library.ts";
import type { Bounds } from "./page_object.ts";

/** PDFium's handles for a page, its document and its form, which is 0 if there is none. */
export interface Handles {
  page: number;
  document: number;
  form: number;
}

type Kind = "link" | "strike" | "field" | "other";

const KINDS: Record<number, Kind> = { 2: "link", 12: "strike", 20: "field" };
/** A check box and a radio button. */
const BOX_TYPES = [2, 3];

/** A note, a link or a form's field on a page. */
export class Annotation {
  readonly kind: Kind;

  constructor(private library: Pdfium, private handle: number, private owners: Handles) {
    this.kind = KINDS[library.api.FPDFAnnot_GetSubtype(handle)] ?? "other";
  }

  get bounds(): Bounds {
    this.library.api.FPDFAnnot_GetRect(this.handle, this.library.scratch);
    return this.#encloseScratch(2);
  }

  get note(): string {
    return this.#readEntry("Contents");
  }

  #readEntry(name: string): string {
    const { library, handle } = this;
    return library.withText(name, (key) => {
      return library.string((...to) => library.api.FPDFAnnot_GetStringValue(handle, key, ...to));
    });
  }

  get field(): { name: string; value: string } {
    const { library, handle, owners: { form } } = this;
    const { api } = library;
    const name = library.string((...to) => api.FPDFAnnot_GetFormFieldName(form, handle, ...to));
    // PDFium takes a box that has no look and no state for a ticked one.
    const isBox = BOX_TYPES.includes(api.FPDFAnnot_GetFormFieldType(form, handle));
    if (isBox && !this.#readEntry("AS")) return { name, value: this.#readEntry("V") };
    const value = library.string((...to) => api.FPDFAnnot_GetFormFieldValue(form, handle, ...to));
    return { name, value };
  }

  /** The address or the file that a link opens. It is empty for a link within the file. */
  get address(): string {
    const { library, handle, owners: { document } } = this;
    const { api } = library;
    const action = api.FPDFLink_GetAction(api.FPDFAnnot_GetLink(handle));
    if (action === 0) return "";
    return library.string((...to) => api.FPDFAction_GetURIPath(document, action, ...to), "utf-8") ||
      library.string((...to) => api.FPDFAction_GetFilePath(action, ...to), "utf-8");
  }

  /** The stretches of text that it marks, one a line. */
  get marked(): Bounds[] {
    const { library, handle } = this;
    const length = library.api.FPDFAnnot_CountAttachmentPoints(handle);
    return Array.from({ length }, (_, index) => {
      library.api.FPDFAnnot_GetAttachmentPoints(handle, index, library.scratch);
      return this.#encloseScratch(4);
    });
  }

  /** The bounds of the points that the last call gave, which may come in any order. */
  #encloseScratch(points: number): Bounds {
    const [xs = [], ys = []] = [0, 1].map((axis) => {
      return Array.from({ length: points }, (_, point) => this.library.float(point * 2 + axis));
    });
    return {
      left: Math.min(...xs),
      right: Math.max(...xs),
      bottom: Math.min(...ys),
      top: Math.max(...ys),
    };
  }
}
