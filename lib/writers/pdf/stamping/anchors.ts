/** Finds the words that a stamp is to go near. */
import { UserError } from "../../../base/errors.ts";
import { count, quote } from "../../../base/words.ts";
import { readLetteredWords, readPage } from "../../../formats/pdf/page_text.ts";
import type { Box } from "../../../layout/box.ts";
import type { Word } from "../../../layout/page_layout.ts";
import type { Surface } from "../drawing/surface.ts";
import type { EditablePdf } from "../editable.ts";
import { findOnPage, type Occurrence } from "../finding/on_page.ts";
import { makePhraseTarget, type Target } from "../finding/targets.ts";
import { type PdfTeam, withOnlyPage } from "../pixels/jobs.ts";
import { seePage } from "../pixels/sight.ts";

const PLACES_NAMED = 8;

export interface Anchor {
  page: Surface;
  /** The clockwise quarter turns that put the words upright. `box` is in the frame after them. */
  turns: number;
  box: Box;
  /** They end in a colon, so what they ask for follows them. */
  isLabel: boolean;
  /** The more like what was asked for, the higher. */
  likeness: number;
}

/** One in all or, if the pages were `named`, one on each that has the words. */
export async function findAnchors(
  pdf: EditablePdf,
  near: string,
  { pages, areNamed }: { pages: Surface[]; areNamed: boolean },
  team: PdfTeam,
): Promise<Anchor[]> {
  const target = makePhraseTarget(near);
  const progress = (done: number): string => `Looked at ${done} of ${count(pages.length, "page")}`;
  const byPage = await team.map(pages, progress, (page) => findOn(pdf, page, target, team));
  const groups = (areNamed ? byPage : [byPage.flat()]).filter((found) => found.length > 0);
  if (groups.length === 0) {
    throw new UserError(`${quote(near)} is not on ${areNamed ? "those pages" : "any page"}`);
  }
  return groups.map((found) => {
    const best = Math.max(...found.map(({ likeness }) => likeness));
    const likeliest = found.filter(({ likeness }) => likeness === best);
    if (likeliest.length === 1) return likeliest[0]!;
    const places = likeliest.slice(0, PLACES_NAMED).map(({ page, box }) => {
      return `page ${page.number} at "${Math.round(box.right)},${Math.round(box.top)}"`;
    });
    throw new UserError(
      `${quote(near)} is in ${likeliest.length} places, which end on ${
        places.join(", ")
      }. Give more of its words, or pages, or a point`,
    );
  });
}

async function findOn(
  pdf: EditablePdf,
  page: Surface,
  target: Target,
  team: PdfTeam,
): Promise<Anchor[]> {
  const readTyped = (turns: number): Promise<Word[]> =>
    withOnlyPage(pdf.isolate(page, { turns }), readLetteredWords);
  const place = (words: Word[], turns: number, withNear = false): Anchor[] =>
    findOnPage(words, [target], withNear).filter(({ words }) => words[0]!.turns === 0)
      .map((found) => ({ page, turns, ...describeAnchor(found, words) }));
  const words = await readTyped(0);
  const [first] = findOnPage(words, [target]);
  const turns = (4 - (first?.words[0]?.turns ?? 0)) % 4;
  if (first) return place(turns === 0 ? words : await readTyped(turns), turns);
  const file = pdf.isolate(page, { withLayers: true });
  if (!(await withOnlyPage(file, readPage)).picture) return [];
  const sight = await seePage(file, false, team);
  const exact = place(sight.words, sight.turns);
  return exact.length > 0 ? exact : place(sight.words, sight.turns, true);
}

function describeAnchor(
  { target, text, boxes, words }: Occurrence,
  all: Word[],
): Omit<Anchor, "page" | "turns"> {
  const last = words.at(-1)!;
  const next = all[all.indexOf(last) + 1];
  const colon = next && !next.startsLine && next.text.startsWith(":") ? next : undefined;
  const printed = [...words, ...colon ? [colon] : []].map((word) => word.text).join(" ").replace(
    " :",
    ":",
  );
  const box = { ...boxes.at(-1)! };
  // Signs that close the words are a part of them, but not a line of dots or underscores.
  if (!/[_.…]{3}/.test(last.text)) box.right = Math.max(box.right, last.box.right);
  else if (printed.includes(":")) box.right += (box.bottom - box.top) / 4;
  if (colon?.text === ":") box.right = colon.box.right;
  const asked = target.name.trim();
  const hasSigns = printed.toLowerCase().includes(asked.toLowerCase());
  const isLabel = printed.includes(":");
  // A label stands by itself, where the same word in a sentence does not.
  const isAlone = isLabel || (words[0]!.startsLine && (next?.startsLine ?? true));
  const likeness = Number(hasSigns) * 4 + Number(isAlone) * 2 + Number(asked.includes(text));
  return { box, isLabel, likeness };
}
