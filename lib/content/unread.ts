/** Why a document's text is not all that it says. */
import type { Document } from "./document.ts";

export const UNREAD = {
  scanned: "scanned, with no text",
  partlyScanned: "in part: some pages are scanned, with no text",
  figures: "in part: with --no-ocr, the pictures in them are not read",
  waiting: "in whole or in part: their text has not been recognised yet",
} as const;

const SOME_LINES = "some lines of";
const PLACES_NAMED = 10;
const LIKELY_CAUSES = "(another alphabet, handwriting or a poor picture)";

/** With OCR a scanned page is not a gap: it is recognised, or it waits. */
export function unreadParts({ sections, gaps }: Document, hasOcr: boolean): string[] {
  const hasText = sections.some(({ text }) => text !== "");
  const reasons = gaps.map((gap) => hasText ? `in part: ${gap}` : gap);
  if (hasOcr) return reasons;
  const scans = sections.filter(({ isScanned }) => isScanned).length;
  if (scans > 0) reasons.push(scans === sections.length ? UNREAD.scanned : UNREAD.partlyScanned);
  else if (sections.some(({ hasFigure }) => hasFigure)) reasons.push(UNREAD.figures);
  return reasons;
}

/** The gaps for the places of which recognition missed all the writing, or some. A picture has no label. */
export function describeUnrecognised({ all, some }: Record<"all" | "some", string[]>): string[] {
  return [
    ...all.length > 0 ? [`${listPlaces(all)} could not be read ${LIKELY_CAUSES}`] : [],
    ...some.length > 0
      ? [`${SOME_LINES} ${listPlaces(some)} could not be read ${LIKELY_CAUSES}`]
      : [],
  ];
}

/** Whether a reason is only that recognition lost lines of a page that it otherwise read. */
export function isLostLines(reason: string): boolean {
  return reason.startsWith(`in part: ${SOME_LINES} `);
}

function listPlaces(labels: string[]): string {
  const named = labels.slice(0, PLACES_NAMED).map((label) => label || "the picture's text").join(
    ", ",
  );
  return labels.length > PLACES_NAMED ? `${named} and ${labels.length - PLACES_NAMED} more` : named;
}
