/** Why a document's text is not all that it says. */
import type { Document } from "./document.ts";

export const UNREAD = {
  scanned: "scanned, with no text",
  partlyScanned: "in part: some pages are scanned, with no text",
  waiting: "in whole or in part: their text has not been recognised yet",
} as const;

/** With OCR a scanned page is not a gap: it is recognised, or it waits. */
export function unreadParts({ sections, gaps }: Document, hasOcr: boolean): string[] {
  const reasons = gaps.map((gap) => `in part: ${gap}`);
  const scans = sections.filter(({ isScanned }) => isScanned).length;
  if (scans === 0 || hasOcr) return reasons;
  return [...reasons, scans === sections.length ? UNREAD.scanned : UNREAD.partlyScanned];
}
