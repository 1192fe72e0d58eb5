/** Takes what was found out of a surface's text and pictures, and marks the place in black. */
import { type Box } from "../../../layout/box.ts";
import { growBox, invert, mapBox, overlap, UNIT_SQUARE } from "../drawing/geometry.ts";
import type { Surface } from "../drawing/surface.ts";
import { walkSurface } from "../drawing/walk.ts";
import type { Dictionary } from "../objects/values.ts";
import { asPicture } from "../pixels/embed.ts";
import { type PdfTeam, withOnlyPage } from "../pixels/jobs.ts";
import {
  fillBoxes,
  isPhoto,
  listMasks,
  measurePicture,
  REDRAWN_QUALITY,
  showAlone,
  turnIntoPicture,
} from "../pixels/pictures.ts";
import { withinLimits } from "../source_pdf.ts";
import type { Finding, Search } from "./findings.ts";
import { isInside, type Survey } from "./survey.ts";

/** In points. An accent or a slanted letter reaches beyond its box. */
const BLEED = 0.6;
/** In shades of grey: the most that a blank area varies by. */
const PLAIN_RANGE = 60;
const LOOK_PIXELS = 2000;

/**
 * Says whether the surface had to become a picture: when letters are left that are no text, or if
 * `mustRedraw`.
 */
export async function coverFindings(
  surface: Surface,
  survey: Survey,
  found: Finding[],
  search: Search,
  mustRedraw: boolean,
): Promise<boolean> {
  const { pdf, team } = search;
  const listBoxes = (...hows: Finding["how"][]): Box[] =>
    found.filter(({ how }) => hows.includes(how)).flatMap(({ boxes }) => boxes);
  const shown = listBoxes("typed", "seen");
  const painted = shown.map((box) => growBox(box, BLEED));
  const blanked: (Dictionary | undefined)[] = [];
  for (const [index, { picture, matrix }] of survey.pictures.entries()) {
    const own = found.filter((one) => one.picture === index).flatMap(({ boxes }) => boxes);
    const boxes = [...painted, ...own].map((box) => mapBox(invert(matrix), box)).filter((box) =>
      overlap(box, UNIT_SQUARE)
    );
    blanked.push(boxes.length > 0 ? await blankPicture(picture, boxes, team) : undefined);
  }
  const hidden = listBoxes("hidden");
  const isRemoved = survey.glyphs.map(({ middle, isHidden, isInvisible }, index) => {
    // Text over a picture is something else, such as a correction. Text that cannot be seen is its own.
    const isOfPicture = ({ picture, boxes }: Finding): boolean =>
      picture !== undefined && (isInvisible || index < survey.pictures[picture]!.glyphsUnder) &&
      isInside(middle, boxes);
    return isInside(middle, shown) || (isHidden && isInside(middle, hidden)) ||
      found.some(isOfPicture);
  });
  let [glyph, picture] = [0, 0];
  withinLimits(() =>
    walkSurface(surface, { onGlyph: () => isRemoved[glyph++], onPicture: () => blanked[picture++] })
  );
  const toFrame = (box: Box): Box => mapBox(invert(surface.frame().matrix), box);
  const needsRedrawing = mustRedraw ||
    await hasInkIn(listBoxes("seen").map(toFrame), surface, search);
  if (painted.length > 0) withinLimits(() => surface.drawOver(fillBoxes(painted)));
  const omitted = found.flatMap(({ boxes }) => boxes).map((box) => growBox(toFrame(box), -1));
  if (needsRedrawing) await turnIntoPicture(pdf, surface, team, { omitted });
  return needsRedrawing;
}

/** A new picture that is black in some boxes of its unit square. */
export async function blankPicture(
  picture: Dictionary,
  boxes: Box[],
  team: PdfTeam,
  shade = 0,
): Promise<Dictionary> {
  const size = measurePicture(picture);
  const snap = (edge: number, pixels: number, round: (x: number) => number): number =>
    round(edge * pixels) / pixels;
  const snapped = boxes.map(({ left, top, right, bottom }) => ({
    left: snap(left, size.width, Math.floor),
    top: snap(top, size.height, Math.floor),
    right: snap(right, size.width, Math.ceil),
    bottom: snap(bottom, size.height, Math.ceil),
  }));
  const isStencil = picture.get("ImageMask") === true;
  const file = showAlone(picture, size, { over: fillBoxes(snapped, shade) });
  const quality = isPhoto(picture) && shade === 0 ? REDRAWN_QUALITY : undefined;
  const isBilevel = isStencil ||
    picture.number("BitsPerComponent") === 1 && picture.name("ColorSpace") === "/DeviceGray";
  const blanked = asPicture(await team.run("drawAsPixels", { file, scale: 1, quality, isBilevel }));
  if (isStencil) blanked.set({ ImageMask: true, ColorSpace: undefined });
  for (const [key, mask] of listMasks(picture)) {
    // A soft mask is opaque where it is white, and a stencil where it is black.
    blanked.set({ [key]: await blankPicture(mask, boxes, team, key === "SMask" ? 1 : 0) });
  }
  return blanked.set({ OC: picture.get("OC"), StructParent: picture.get("StructParent") });
}

/** `boxes` are in the surface's frame. */
async function hasInkIn(boxes: Box[], surface: Surface, { pdf }: Search): Promise<boolean> {
  if (boxes.length === 0) return false;
  const frame = surface.frame();
  const scale = LOOK_PIXELS / Math.max(frame.width, frame.height);
  const { width, height, data } = await withOnlyPage(
    pdf.isolate(surface),
    (page) => page.draw(scale),
  );
  return boxes.map((box) => growBox(box, -1)).some(({ left, top, right, bottom }) => {
    let [darkest, lightest] = [255, 0];
    for (let y = Math.max(0, Math.ceil(top * scale)); y < Math.min(height, bottom * scale); y++) {
      for (let x = Math.max(0, Math.ceil(left * scale)); x < Math.min(width, right * scale); x++) {
        const at = (y * width + x) * 4;
        const shade = (data[at]! + data[at + 1]! + data[at + 2]!) / 3;
        [darkest, lightest] = [Math.min(darkest, shade), Math.max(lightest, shade)];
      }
    }
    return lightest - darkest > PLAIN_RANGE;
  });
}
