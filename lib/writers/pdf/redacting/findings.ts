/** Finds what is to be redacted on a surface: in its text, in its pictures, and in how it looks. */
import { type LetteredWord, readLetteredWords } from "../../../formats/pdf/page_text.ts";
import { type Box, hasMiddleIn } from "../../../layout/box.ts";
import type { Word } from "../../../layout/page_layout.ts";
import { type Matrix, multiply } from "../../../pdfium/page_object.ts";
import { growBox, invert, makeFrame, mapBox } from "../drawing/geometry.ts";
import type { Surface } from "../drawing/surface.ts";
import type { EditablePdf } from "../editable.ts";
import { findOnPage, type Occurrence } from "../finding/on_page.ts";
import { measureDistance, Skeleton } from "../finding/phrase.ts";
import { findTargets, type Target } from "../finding/targets.ts";
import type { Dictionary } from "../objects/values.ts";
import { type PdfTeam, type Sight, withOnlyPage } from "../pixels/jobs.ts";
import { listMasks, measurePicture, showAlone } from "../pixels/pictures.ts";
import { seePage } from "../pixels/sight.ts";
import { keepEnds, type PageEnds } from "./page_ends.ts";
import { isInside, type Survey } from "./survey.ts";

/** The outlines of one short word have more. */
const LETTER_SEGMENTS = 12;
/** In pixels. A smaller picture holds no word. */
const MIN_PICTURE = { side: 7, area: 200 };
/** In points, around a picture that is read by itself. */
const MARGIN = 6;
/** Around a recognised word, as a share of its height. */
const PADDING = { x: 0.2, y: 0.02 };
/** The share of letters in which typed and recognised text may differ, and be the same text. */
const MISREAD_SHARE = 0.4;

export interface Search {
  pdf: EditablePdf;
  targets: Target[];
  /** What recognition may have misread counts too. */
  withNear: boolean;
  team: PdfTeam;
}

export interface Finding {
  target: Target;
  text: string;
  /** In the surface's own coordinates. */
  boxes: Box[];
  /** `hidden` is text in a layer that is off. `seen` is recognised on the surface as a whole. */
  how: "typed" | "hidden" | "seen" | "pictured";
  /** Of one that is `pictured`: the place among the survey's pictures. */
  picture?: number;
}

export interface Findings {
  found: Finding[];
  /** A picture has writing that recognition could not read. */
  hasMissed: boolean;
  /** Where a text may go on from or to another page, by each way of reading this one. */
  ends: PageEnds[];
}

export async function findOnSurface(
  surface: Surface,
  survey: Survey,
  search: Search,
): Promise<Findings> {
  const { pdf, targets, team } = search;
  const { glyphs, pictures, segments } = survey;
  const findings: Findings = { found: [], hasMissed: false, ends: [] };
  if (glyphs.length + pictures.length === 0 && segments < LETTER_SEGMENTS) return findings;
  const file = pdf.isolate(surface);
  const { matrix } = surface.frame();
  const words = glyphs.length > 0 ? await withOnlyPage(file, readLetteredWords) : [];
  const locate = locateTyped(matrix);
  findings.ends.push(keepEnds(words, "typed", locate));
  for (const occurrence of findOnPage(words, targets)) {
    const { target, text } = occurrence;
    const boxes = locate(occurrence);
    const own = glyphs.filter(({ middle }) => isInside(middle, boxes));
    const isHidden = own.filter((glyph) =>
      glyph.isHidden
    ).length >= text.replaceAll(" ", "").length / 2;
    findings.found.push({ target, text, boxes, how: isHidden ? "hidden" : "typed" });
  }
  const isPlainScan = pictures.length === 1 && segments < LETTER_SEGMENTS &&
    glyphs.every((one) => one.isInvisible);
  // A picture is read by itself, since the page may cover or crop a part of it.
  for (const [index, { picture, matrix }] of pictures.entries()) {
    const { found, hasMissed, ends } = await findInPicture(picture, matrix, search);
    findings.found.push(...found.map((one) => ({ ...one, picture: index })));
    findings.hasMissed ||= hasMissed;
    if (isPlainScan) findings.ends.push(...ends);
  }
  // Once what was found is covered, the surface is searched again, and is recognised then.
  if (isPlainScan || findings.found.some(({ how }) => how === "typed")) return findings;
  const sight = await seePage(file, true, team);
  const place = (turns: number): Matrix => surface.frame(turns).matrix;
  findings.ends.push(keepSeenEnds(sight, place));
  for (const finding of findInSight(sight, place, search)) {
    const under = glyphs.filter(({ middle }) => isInside(middle, finding.boxes));
    const isTyped = under.length > 0 && under.every((glyph) => !glyph.isInvisible);
    if (!isTyped || !isSettledByText(finding, words, findings.found, invert(matrix))) {
      findings.found.push(finding);
    }
  }
  return findings;
}

/** `matrix` takes its unit square to where it is drawn. Writing may be in its masks too. */
export async function findInPicture(
  picture: Dictionary,
  matrix: Matrix,
  search: Search,
): Promise<Findings> {
  const [a, b, c, d] = matrix;
  const [width, height] = [Math.hypot(a, b), Math.hypot(c, d)];
  const isMirrored = a * d - b * c < 0;
  const toUnit: Matrix = isMirrored
    ? [1 / width, 0, 0, -1 / height, 0, 1]
    : [1 / width, 0, 0, 1 / height, 0, 0];
  const place = (turns: number): Matrix => {
    const frame = makeFrame([-MARGIN, -MARGIN, width + MARGIN, height + MARGIN], turns);
    return multiply(multiply(frame.matrix, toUnit), matrix);
  };
  const findings: Findings = { found: [], hasMissed: false, ends: [] };
  for (const one of [picture, ...listMasks(picture).map(([, mask]) => mask)]) {
    if (!mayHoldWord(one) || a * d === b * c) continue;
    const sight = await seePage(
      showAlone(one, { width, height }, { margin: MARGIN, isMirrored }),
      true,
      search.team,
    );
    findings.found.push(
      ...findInSight(sight, place, search).map((one) => ({ ...one, how: "pictured" as const })),
    );
    findings.hasMissed ||= sight.hasMissed;
    findings.ends.push(keepSeenEnds(sight, place));
  }
  return findings;
}

function mayHoldWord(picture: Dictionary): boolean {
  const { width, height } = measurePicture(picture);
  return Math.min(width, height) >= MIN_PICTURE.side && width * height >= MIN_PICTURE.area;
}

function findInSight(
  sight: Sight,
  place: (turns: number) => Matrix,
  { targets, withNear }: Search,
): Finding[] {
  return [sight, ...sight.sideways ? [sight.sideways] : []].flatMap(({ words, turns, slope }) => {
    const locate = locateSeen(place(turns), slope);
    return findOnPage(words, targets, withNear).map((one): Finding => {
      return { target: one.target, text: one.text, boxes: locate(one), how: "seen" };
    });
  });
}

function keepSeenEnds({ words, turns, slope }: Sight, place: (turns: number) => Matrix): PageEnds {
  return keepEnds(words, "seen", locateSeen(place(turns), slope));
}

function locateTyped(matrix: Matrix): (found: Occurrence) => Box[] {
  return ({ boxes }) => boxes.map((box) => mapBox(matrix, box));
}

/** Where its letters end is not known, so a recognised word is covered whole. */
function locateSeen(matrix: Matrix, slope: number): (found: Occurrence) => Box[] {
  return ({ words }) => words.map((word) => mapBox(matrix, padWord(word, slope)));
}

function padWord({ box }: Word, slope: number): Box {
  const height = box.bottom - box.top;
  const sinking = Math.abs(slope) * (box.right - box.left) / 2;
  return growBox(box, height * PADDING.x, height * PADDING.y + sinking);
}

/**
 * Typed text that reads as it looks knows better than recognition: it has been found already, or it
 * is some other word. A font may also claim other letters than those that it draws.
 */
function isSettledByText(
  { target, text, boxes }: Finding,
  words: LetteredWord[],
  found: Finding[],
  toFrame: Matrix,
): boolean {
  const typed = found.filter((one) => one.how !== "pictured" && one.target === target).flatMap((
    { boxes },
  ) => boxes);
  if (typed.some((one) => boxes.some((box) => hasMiddleIn(box, one) || hasMiddleIn(one, box)))) {
    return true;
  }
  const areas = boxes.map((box) => mapBox(toFrame, box));
  const under = new Set(
    areas.flatMap((area) =>
      words.filter(({ letters }) => letters.some((one) => hasMiddleIn(one, area)))
    ),
  );
  const written = Array.from(under, (word) => word.text).join(" ");
  if (findTargets(written, [target]).length > 0) return false;
  const [whole, part] = [written, text].map((one) => new Skeleton(one).letters) as [string, string];
  return measureDistance(whole, part) - Math.max(0, whole.length - part.length) <=
    part.length * MISREAD_SHARE;
}
