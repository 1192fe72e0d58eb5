/** The files that a PDF carries: its own list of them, and those pinned to a page. */
import { Buffer } from "node:buffer";
import type { Source } from "../../fs/source.ts";
import type { Child } from "../parts.ts";
import { corrupt } from "../problem.ts";
import type { PdfFile } from "./pdf_file.ts";

const FILE_ANNOTATION = 17;
const BLOCK_BYTES = 1_000_000;

export function* attachmentsOf(pdf: PdfFile, source: Source): Generator<Child> {
  const { library, document } = pdf;
  const listed = library.step(() => library.call("Doc_GetAttachmentCount", document));
  for (let index = 0; index < listed; index++) {
    yield library.step(() => childFor(pdf, library.call("Doc_GetAttachment", document, index)));
  }
  // An embedded file is a stream, whose mark cannot be compressed. This spares loading every page.
  if (!hasMark(source)) return;
  for (let number = 1; number <= pdf.pages; number++) {
    const pinned = pdf.withPage(
      number,
      (page) =>
        pdf.mapAnnotations(page, (annotation, subtype) => {
          const attachment = subtype === FILE_ANNOTATION &&
            library.call("Annot_GetFileAttachment", annotation);
          return attachment ? [childFor(pdf, attachment)] : [];
        }),
    );
    yield* pinned?.flat() ?? [];
  }
}

function hasMark(source: Source): boolean {
  for (let position = 0; position < source.size; position += BLOCK_BYTES) {
    // With enough over for a mark that lies across two blocks.
    const { buffer, byteOffset, length } = source.read(position, BLOCK_BYTES + 16);
    const block = Buffer.from(buffer, byteOffset, length);
    if (block.includes("/EmbeddedFile") || block.includes("/FileAttachment")) return true;
  }
  return false;
}

function childFor({ library }: PdfFile, attachment: number): Child {
  const name = library.string((...buffer) =>
    library.call("Attachment_GetName", attachment, ...buffer)
  );
  const readInto = (buffer: number, size: number): number =>
    library.withBlock(4, (length) => {
      if (!library.call("Attachment_GetFile", attachment, buffer, size, length)) return -1;
      return library.view.getUint32(length, true);
    });
  const open = (): Uint8Array => {
    const size = library.step(() => readInto(0, 0));
    if (size < 0) throw corrupt();
    return library.step(() =>
      library.withBlock(size + 1, (buffer) => {
        const end = buffer + readInto(buffer, size);
        return library.heap.slice(buffer, end);
      })
    );
  };
  return { kind: "child", name: name.split(/[\\/]/).at(-1) || "attachment", open };
}
