/** Draws a PDF's pictures and pages anew. */
import { readLetteredWords } from "../../../formats/pdf/page_text.ts";
import type { Box } from "../../../layout/box.ts";
import { overlap, spellBox, spellNumbers } from "../drawing/geometry.ts";
import type { Surface } from "../drawing/surface.ts";
import { addTextLayer } from "../drawing/text_layer.ts";
import { type EditablePdf, writeOnePage } from "../editable.ts";
import { makeStream } from "../objects/streams.ts";
import { Dictionary } from "../objects/values.ts";
import { withinLimits } from "../source_pdf.ts";
import { asPicture } from "./embed.ts";
import { type PdfTeam, withOnlyPage } from "./jobs.ts";

const PHOTO_FILTERS = ["/DCTDecode", "/JPXDecode"];
/** For a picture that is compressed a second time, and is still to be read. */
export const REDRAWN_QUALITY = 85;

export interface Size {
  width: number;
  height: number;
}

export function measurePicture(picture: Dictionary): Size {
  return { width: picture.number("Width") ?? 0, height: picture.number("Height") ?? 0 };
}

export function isPhoto(picture: Dictionary): boolean {
  return picture.list("Filter").some((filter) => PHOTO_FILTERS.includes(String(filter)));
}

/** The pictures that say where it is see-through. */
export function listMasks(picture: Dictionary): [key: string, mask: Dictionary][] {
  return ["SMask", "Mask"].flatMap((key): [string, Dictionary][] => {
    const mask = picture.dictionary(key);
    return mask?.isStream ? [[key, mask]] : [];
  });
}

/** A PDF of one page that a picture fills, without its masks. `over` is drawn in its unit square. */
export function showAlone(
  picture: Dictionary,
  { width, height }: Size,
  { over = "", margin = 0, isMirrored = false } = {},
): Uint8Array {
  const Picture = picture.with({ OC: undefined });
  for (const [key] of listMasks(picture)) Picture.set({ [key]: undefined });
  const placing = isMirrored ? [width, 0, 0, -height, 0, height] : [width, 0, 0, height, 0, 0];
  return withinLimits(() =>
    writeOnePage(Dictionary.of({
      MediaBox: [-margin, -margin, width + margin, height + margin],
      Resources: Dictionary.of({ XObject: Dictionary.of({ Picture }) }),
      Contents: makeStream(`${spellNumbers(...placing)} cm /Picture Do ${over}`),
    }))
  );
}

/** The commands that fill boxes with a shade of grey. */
export function fillBoxes(boxes: Box[], shade = 0): string {
  return `${shade} g ${boxes.map((box) => `${spellBox(box)} f`).join(" ")}`;
}

/**
 * Makes all that a surface shows one picture, under a layer of the words that it had as text.
 * Those that touch the `omitted` boxes are left out.
 */
export async function turnIntoPicture(
  pdf: EditablePdf,
  surface: Surface,
  team: PdfTeam,
  { omitted = [], wordsFrom }: { omitted?: Box[]; wordsFrom?: Uint8Array } = {},
): Promise<void> {
  const file = pdf.isolate(surface, { withLayers: true });
  const words = await withOnlyPage(wordsFrom ?? file, readLetteredWords);
  const pixels = await team.run("drawAsPixels", { file, quality: REDRAWN_QUALITY });
  const { width, height, matrix } = surface.frame();
  const placing = `${spellNumbers(...matrix)} cm ${
    spellNumbers(width, 0, 0, -height, 0, height)
  } cm`;
  const XObject = Dictionary.of({ Picture: asPicture(pixels) });
  surface.redraw(`q ${placing} /Picture Do Q`, Dictionary.of({ XObject }));
  surface.owner.set({ Thumb: undefined, PieceInfo: undefined });
  const kept = words.filter(({ box }) => !omitted.some((one) => overlap(one, box)));
  if (kept.length > 0) addTextLayer(surface, kept, await pdf.loadTypeface());
}
