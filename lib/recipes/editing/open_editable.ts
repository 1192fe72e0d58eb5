/** A PDF, or a picture as a PDF, so that every edit works on both. */
import { UserError } from "../../base/errors.ts";
import { formatSize } from "../../base/words.ts";
import type { Input } from "../../formats/input.ts";
import { memorySource } from "../../fs/source.ts";
import { MAX_PAGES } from "../../parsing/limits.ts";
import { corrupt, tooLarge } from "../../parsing/problem.ts";
import { isPdf, pictureKind } from "../../parsing/signatures.ts";
import { extensionOf } from "../../text/categories.ts";
import { Assembly } from "../../writers/pdf/assembly.ts";
import { EditablePdf } from "../../writers/pdf/editable.ts";
import { gatherBytes } from "../../writers/pdf/save.ts";
import { MAX_JOINED_BYTES } from "../support/open_pdf.ts";
import { hasPagedName } from "../support/paged_file.ts";

export interface Opened {
  pdf: EditablePdf;
  /** Of a picture: how many pixels its longer side has. */
  side?: number;
}

/** A large PDF is read as it is needed, so the input must stay open. */
export async function openEditable(input: Input): Promise<Opened> {
  if (pictureKind(input.head)) return await openPicture(await input.bytes());
  if (!isPdf(input.head, extensionOf(input.name))) {
    throw hasPagedName(input.name) ? corrupt() : new UserError("it is neither a PDF nor a picture");
  }
  const source = await input.source();
  if (source.size > MAX_JOINED_BYTES) throw tooLarge(formatSize(MAX_JOINED_BYTES));
  return { pdf: await EditablePdf.open(source, input.keyring) };
}

async function openPicture(bytes: Uint8Array): Promise<Opened> {
  const { pageSizes } = await import("../../image/pixels.ts");
  const { makePicturePage } = await import("../../writers/pdf/picture_page.ts");
  const sizes = await pageSizes(bytes, pictureKind(bytes) === "TIFF" ? MAX_PAGES : 1);
  const { write, join } = gatherBytes();
  const assembly = new Assembly(sizes.length, write);
  for (const place of sizes.keys()) {
    assembly.addPage(await makePicturePage(bytes, { page: place + 1 }, assembly.writer), {
      place,
      turns: 0,
    });
  }
  assembly.end();
  const pdf = await EditablePdf.open(memorySource("", join()));
  return { pdf, side: Math.max(sizes[0]!.width, sizes[0]!.height) };
}
