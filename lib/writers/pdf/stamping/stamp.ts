/** Puts a text or a picture on pages. */
import { UserError } from "../../../base/errors.ts";
import { quote } from "../../../base/words.ts";
import { pagesIn } from "../../../formats/page_range.ts";
import type { Box } from "../../../layout/box.ts";
import { multiply } from "../../../pdfium/page_object.ts";
import { invert, mapBox, overlap, readBox } from "../drawing/geometry.ts";
import type { Surface } from "../drawing/surface.ts";
import type { EditablePdf } from "../editable.ts";
import type { Mark } from "../mark.ts";
import { type PdfTeam, withOnlyPage } from "../pixels/jobs.ts";
import { withinLimits } from "../source_pdf.ts";
import { type Anchor, findAnchors } from "./anchors.ts";
import { type Artwork, listPictures, listTexts } from "./artwork.ts";
import { Room, ROOM_SCALE } from "./free_room.ts";
import { isPoint, MARGIN, placeAt } from "./places.ts";

/** In points. A text near some words takes their size, within these. */
const TEXT_SIZE = { least: 8, usual: 11, most: 36 };

/** It has a text or a picture, and is either `near` some words or `at` a place. */
export interface Stamp {
  text?: string;
  picture?: Uint8Array;
  near?: string;
  at?: string;
  pages?: string;
  /** In points: a picture's, or that at which a text wraps. */
  width?: number;
}

export async function addStamp(pdf: EditablePdf, stamp: Stamp, team: PdfTeam): Promise<Mark[]> {
  const { text = "", picture, near, at, width } = stamp;
  const pages = choosePages(pdf, stamp);
  const pictures = picture && await listPictures(picture, width);
  const typeface = await pdf.loadTypeface();
  const listArtwork = (page: Surface, size: number, room: number): Artwork[] => {
    const filled = text.normalize().replace(/\r\n?/g, "\n").replaceAll("\t", " ")
      .replaceAll("{page}", `${page.number}`).replaceAll("{pages}", `${pdf.pages.length}`);
    return pictures ?? listTexts(filled, size, width ?? room, typeface);
  };
  const marks: Mark[] = [];
  for (const page of at ? pages : []) {
    await team.job.checkpoint();
    const frame = page.frame();
    const start = isPoint(at!) ? placeAt(at!, { width: 0, height: 0 }, frame).left : MARGIN;
    const [artwork] = listArtwork(
      page,
      TEXT_SIZE.usual,
      Math.max(frame.width - start - MARGIN / 2, MARGIN * 3),
    );
    marks.push(draw(artwork!, page, placeAt(at!, artwork!, frame)));
  }
  const areNamed = stamp.pages !== undefined;
  for (const anchor of near ? await findAnchors(pdf, near, { pages, areNamed }, team) : []) {
    const { page, turns, box } = anchor;
    const size = Math.min(Math.max((box.bottom - box.top) * 0.92, TEXT_SIZE.least), TEXT_SIZE.most);
    const room = Math.max(page.frame(turns).width - box.right - MARGIN, MARGIN * 5);
    const found = await findRoom(pdf, anchor, listArtwork(page, size, room));
    if (!found) {
      const point = `"${Math.round(box.right)},${Math.round(box.top)}"`;
      throw new UserError(
        `there is no free room near ${
          quote(near!)
        }, which ends at ${point} on page ${page.number}. Give a smaller width, or a point`,
      );
    }
    marks.push(draw(found.artwork, page, found.box, turns));
  }
  return marks;
}

function choosePages({ pages: all }: EditablePdf, { pages, at }: Stamp): Surface[] {
  if (pages === undefined && at && isPoint(at) && all.length > 1) {
    throw new UserError(
      `it has ${all.length} pages, so a stamp at a point needs pages: "1", "last" or "1-"`,
    );
  }
  const range = (pages ?? "1-").replace(/^all$/i, "1-").replace(/last/gi, `${all.length}`);
  return pagesIn(range, all.length).map((number) => all[number - 1]!);
}

/** A smaller stamp on the natural side is better than a large one on another. */
async function findRoom(
  pdf: EditablePdf,
  { page, turns, box: words, isLabel }: Anchor,
  sizes: Artwork[],
): Promise<{ artwork: Artwork; box: Box } | undefined> {
  const file = pdf.isolate(page, { withLayers: true, withAnnotations: true, turns });
  const room = new Room(await withOnlyPage(file, (one) => one.draw(ROOM_SCALE)));
  for (const some of [sizes.slice(0, 3), sizes.slice(3)]) {
    for (const side of room.listSides(words, isLabel)) {
      for (const artwork of some) {
        const box = room.find(side, words, artwork, artwork.firstLine);
        if (box) return { artwork, box };
      }
    }
  }
  return undefined;
}

function draw(artwork: Artwork, page: Surface, box: Box, turns = 0): Mark {
  const frame = page.frame(turns);
  withinLimits(() => page.drawOver(artwork.draw(page, box), frame));
  withinLimits(() => clearBackgrounds(page, mapBox(frame.matrix, box)));
  const asShown = multiply(frame.matrix, invert(page.frame().matrix));
  return { kind: "stamp", page: page.number!, box: mapBox(asShown, box) };
}

/** Fields lie over a page, so an empty one that has a colour would hide a stamp. */
function clearBackgrounds({ owner }: Surface, stamp: Box): void {
  for (const widget of owner.dictionaries("Annots")) {
    const field = widget.has("T") ? widget : widget.dictionary("Parent");
    const settings = widget.dictionary("MK");
    const isEmpty = /Tx|Sig/.test(field?.name("FT") ?? "") && !field!.text("V");
    const isOver = overlap(readBox(widget.numbers("Rect")), stamp);
    if (isEmpty && isOver && settings?.has("BG")) {
      widget.set({ MK: settings.with({ BG: undefined }), AP: undefined });
    }
  }
}
