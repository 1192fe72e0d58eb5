import { Buffer } from "node:buffer";
import { memorySource, type Source } from "../fs/source.ts";
import { Keyring } from "../jobs/keyring.ts";
import { MAX_PDF_MS, MAX_SCAN_MS } from "../parsing/limits.ts";
import { corrupt, locked, needsPassword, truncated } from "../parsing/problem.ts";
import { Attachment } from "./attachment.ts";
import { isCutShort } from "./cut_short.ts";
import { Pdfium } from "./library.ts";
import { Page } from "./page.ts";
import { listSpellings } from "./password.ts";

/** A larger file is read as it is needed, so that one page of a long scan costs only its own. */
const WHOLE_BYTES = 8_000_000;
const ERRORS = { password: 4, unknownLock: 5 };
const REMOVE_SECURITY = 3;
const MAIN_PERMISSIONS = 0b111100;
const XFA_FULL = 2;
/** The version of an FPDF_FORMFILLINFO, then room for its callbacks, all of them absent. */
const FORM_INFO = [1, ...Array<number>(127).fill(0)];

/** An open PDF. Pages are numbered from 1. */
export class PdfFile {
  readonly pages: number;
  #document: number;
  /** 0 if it has no form. */
  #form = 0;
  #data = 0;
  #callback = 0;
  #formInfo = 0;

  static async open(file: Source | Uint8Array, keyring?: Keyring): Promise<PdfFile> {
    const source = file instanceof Uint8Array ? memorySource("", file) : file;
    return PdfFile.openIn(await Pdfium.for(source.size), source, keyring);
  }

  static openIn(library: Pdfium, source: Source, keyring: Keyring = new Keyring()): PdfFile {
    const attempts = ["", ...keyring.passwords].flatMap((password) =>
      Array.from(listSpellings(password), (spelling) => ({ password, spelling }))
    );
    for (const { password, spelling } of attempts) {
      const pdf = library.step(() => new PdfFile(library, source, password, spelling));
      if (pdf.pages > 0 && password) keyring.markUsed();
      if (pdf.pages > 0) return pdf;
      const error = pdf.#document === 0 && library.api.FPDF_GetLastError();
      pdf[Symbol.dispose]();
      if (error === ERRORS.unknownLock) throw locked();
      if (error !== ERRORS.password) throw isCutShort(source) ? truncated() : corrupt();
    }
    throw needsPassword(keyring);
  }

  /** `password` is empty if it opens without one. */
  private constructor(
    private library: Pdfium,
    source: Source,
    readonly password: string,
    spelling: string,
  ) {
    const { api } = library;
    const isLarge = source.size > WHOLE_BYTES;
    this.#document = library.withText(spelling, (text) => {
      return isLarge ? this.#loadOnDemand(source, text) : this.#loadWhole(source, text);
    });
    this.pages = this.#document && api.FPDF_GetPageCount(this.#document);
    if (this.pages === 0 || api.FPDF_GetFormType(this.#document) === 0) return;
    this.#formInfo = library.allocateStruct(...FORM_INFO);
    this.#form = api.FPDFDOC_InitFormFillEnvironment(this.#document, this.#formInfo);
  }

  #loadWhole(source: Source, password: number): number {
    const { library } = this;
    const bytes = source.read(0, source.size);
    this.#data = library.allocate(bytes.length);
    library.heap.set(bytes, this.#data);
    return library.api.FPDF_LoadMemDocument(this.#data, bytes.length, password);
  }

  #loadOnDemand(source: Source, password: number): number {
    const { library } = this;
    this.#callback = library.addCallback((_, position, buffer, size) => {
      const block = source.read(position, size);
      library.heap.set(block, buffer);
      return Number(block.length === size);
    });
    // An FPDF_FILEACCESS: the length, the function that reads, and an argument for it.
    this.#data = library.allocateStruct(source.size, this.#callback, 0);
    return library.api.FPDF_LoadCustomDocument(this.#data, password);
  }

  /** Whether its index of objects was of no use, so that they had to be looked for. */
  get wasRepaired(): boolean {
    return !this.library.api.FPDF_DocumentHasValidCrossReferenceTable(this.#document);
  }

  /** Whether it asks viewers not to print it, copy from it or change it. */
  get isRestricted(): boolean {
    const allowed = this.library.api.FPDF_GetDocUserPermissions(this.#document);
    return (allowed & MAIN_PERMISSIONS) !== MAIN_PERMISSIONS;
  }

  /** Those that were made, and not the places for one. Nothing checks that they hold. */
  countSignatures(): number {
    const { api } = this.library;
    const length = this.#form && api.FPDF_GetSignatureCount(this.#document);
    const places = Array.from(
      { length },
      (_, at) => api.FPDF_GetSignatureObject(this.#document, at),
    );
    return places.filter((place) => api.FPDFSignatureObj_GetContents(place, 0, 0) > 0).length;
  }

  /** It may have no field. */
  get hasForm(): boolean {
    return this.#form !== 0;
  }

  /** Whether its form exists only as XFA data, behind pages that stand in for it. */
  get isXfaOnly(): boolean {
    return this.library.api.FPDF_GetFormType(this.#document) === XFA_FULL;
  }

  /** The files in its own list of them, then those that are pinned to a page. */
  attachments(): Attachment[] {
    const { library } = this;
    const findHandles = (): number[] => {
      const length = library.api.FPDFDoc_GetAttachmentCount(this.#document);
      const listed = Array.from(
        { length },
        (_, index) => library.api.FPDFDoc_GetAttachment(this.#document, index),
      );
      const pinned = Array.from({ length: this.pages }, (_, index) => this.#findPinned(index));
      return [...new Set([...listed, ...pinned.flat()])].filter((handle) => handle !== 0);
    };
    return library.step(
      () => findHandles().map((handle) => new Attachment(library, handle)),
      MAX_PDF_MS,
    );
  }

  /** It does not load the page, which would parse all that is on it. */
  #findPinned(page: number): number[] {
    const { api } = this.library;
    return Array.from(
      { length: api.EPDFPage_GetAnnotCountRaw(this.#document, page) },
      (_, index) => {
        const annotation = api.EPDFPage_GetAnnotRaw(this.#document, page, index);
        const file = api.FPDFAnnot_GetFileAttachment(annotation);
        api.FPDFPage_CloseAnnot(annotation);
        return file;
      },
    );
  }

  /** Lends `use` a page. Gives nothing if the page is damaged. */
  withPage<T>(number: number, use: (page: Page) => T, milliseconds?: number): T | undefined {
    const { library } = this;
    return library.step(() => {
      const handle = library.api.FPDF_LoadPage(this.#document, number - 1);
      if (handle === 0) return undefined;
      const result = use(
        new Page(library, { page: handle, document: this.#document, form: this.#form }),
      );
      library.api.FPDF_ClosePage(handle);
      return result;
    }, milliseconds);
  }

  /** A page's size as it is shown, in points. It does not load the page. */
  measure(number: number): { width: number; height: number } {
    const { library } = this;
    library.step(() =>
      library.api.FPDF_GetPageSizeByIndexF(this.#document, number - 1, library.scratch)
    );
    return { width: library.float(0), height: library.float(1) };
  }

  /** A page as pixels, with its longer side `side` long. */
  draw(number: number, side: number): ImageData {
    const drawWhole = (page: Page): ImageData =>
      page.draw(side / Math.max(page.width, page.height));
    const image = this.withPage(number, drawWhole, MAX_SCAN_MS);
    if (!image) throw corrupt();
    return image;
  }

  /** The file as PDFium understands it: repaired, unlocked, and with the same object numbers. */
  rewrite(): Uint8Array {
    const { library } = this;
    const blocks: Uint8Array[] = [];
    const write = library.addCallback((_, data, size) => {
      blocks.push(library.heap.slice(data, data + size));
      return 1;
    });
    // An FPDF_FILEWRITE: its version, and the function that writes.
    const writer = library.allocateStruct(1, write);
    const save = (): number => library.api.FPDF_SaveAsCopy(this.#document, writer, REMOVE_SECURITY);
    const isDone = library.step(save, MAX_PDF_MS);
    library.api.free(writer);
    library.removeCallback(write);
    if (!isDone) throw corrupt();
    return Buffer.concat(blocks);
  }

  [Symbol.dispose](): void {
    const { library } = this;
    if (!library.isInUse) return;
    library.step(() => {
      if (this.#form) library.api.FPDFDOC_ExitFormFillEnvironment(this.#form);
      if (this.#document) library.api.FPDF_CloseDocument(this.#document);
      library.api.free(this.#formInfo);
      library.api.free(this.#data);
      if (this.#callback) library.removeCallback(this.#callback);
    });
  }
}
