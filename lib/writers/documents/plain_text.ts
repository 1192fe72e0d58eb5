/** Text as blocks, line for line. Nothing in it is markup. */
import { withLineFeeds } from "../../text/lines.ts";
import { type Block, paragraph } from "./blocks.ts";

/** A gap that lines things up, which only letters of one width keep in line. */
const COLUMN_GAP = /\S( {3,}|\t)\s*\S|^( {2,}|\t)\s*\S/m;

export function layOutText(text: string): Block[] {
  const hasColumns = COLUMN_GAP.test(text);
  return withLineFeeds(text).split("\f").flatMap((page, index): Block[] => [
    ...index > 0 ? [{ kind: "page break" } as const] : [],
    ...hasColumns
      ? splitParagraphs(page).map((text) => ({ kind: "code", text } as const))
      : layOutProse(page),
  ]);
}

export function layOutProse(text: string): Block[] {
  return splitParagraphs(text).map((lines) => paragraph(lines));
}

function splitParagraphs(text: string): string[] {
  const tidy = text.split("\n").map((line) => line.trimEnd()).join("\n").trimEnd();
  return tidy.replace(/^\n+/, "").split("\n\n").filter(Boolean);
}
