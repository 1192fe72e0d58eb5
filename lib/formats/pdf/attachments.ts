/** The files that a PDF carries: its own list of them, and those pinned to a page. */
import { Buffer } from "node:buffer";
import type { Source } from "../../fs/source.ts";
import type { Child } from "../parts.ts";
import type { Attachment } from "./pdfium/attachment.ts";
import type { PdfFile } from "./pdfium/file.ts";

const BLOCK_BYTES = 1_000_000;

export function* attachmentsOf(pdf: PdfFile, source: Source): Generator<Child> {
  yield* pdf.attachments().map(asChild);
  // An embedded file is a stream, whose mark cannot be compressed. This spares loading every page.
  if (!hasMark(source)) return;
  for (let number = 1; number <= pdf.pages; number++) {
    const pinned = pdf.withPage(number, (page) => page.mapAnnotations((one) => one.attachment));
    yield* pinned?.filter((one) => one !== undefined).map(asChild) ?? [];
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

function asChild(attachment: Attachment): Child {
  const name = attachment.name.split(/[\\/]/).at(-1) || "attachment";
  return { kind: "child", name, open: () => attachment.read() };
}
