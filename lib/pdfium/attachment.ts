import { corrupt } from "../parsing/problem.ts";
import type { Pdfium } from "./library.ts";

/** A file that a PDF carries. It can be read for as long as the PDF is open. */
export class Attachment {
  readonly name: string;

  constructor(private library: Pdfium, private handle: number) {
    this.name = library.string((...buffer) =>
      library.api.FPDFAttachment_GetName(handle, ...buffer)
    );
  }

  read(): Uint8Array {
    const { library } = this;
    const size = library.step(() => this.#readInto(0, 0));
    if (size === undefined) throw corrupt();
    return library.step(() =>
      library.withBlock(size + 1, (buffer) => {
        this.#readInto(buffer, size);
        return library.heap.slice(buffer, buffer + size);
      })
    );
  }

  /** Gives the file's size, unless it is damaged. */
  #readInto(buffer: number, size: number): number | undefined {
    const { library } = this;
    const isRead = library.api.FPDFAttachment_GetFile(this.handle, buffer, size, library.scratch);
    return isRead ? library.integer(0) : undefined;
  }
}
