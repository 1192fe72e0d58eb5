/** What a result shows of its best passage. */
import { labelOf, type Section } from "../../content/document.ts";
import type { StoredPassage } from "../store/read.ts";
import type { PassageScorer, Scored } from "./passage_score.ts";

/** A shorter sentence is shown with what is around it. */
const EXCERPT_CHARS = 280;

export interface Excerpt {
  /** `page 12`, `Gastos!B7` or `line 40`. */
  place: string;
  text: string;
}

export function excerptOf(
  { text, line }: StoredPassage,
  section: Section,
  { start, end }: Scored,
  scorer: PassageScorer,
): Excerpt {
  const worths = text.slice(start, end).split("\n").map((line) => scorer.coverageOf(line));
  const linesBefore = text.slice(0, start).split("\n").length - 1;
  const number = line + linesBefore + worths.indexOf(Math.max(...worths)) + 1;
  const room = Math.max(0, EXCERPT_CHARS - (end - start));
  const from = wordStart(text, Math.max(0, start - Math.round(room / 3)), start);
  const to = wordEnd(text, Math.min(text.length, end + room - (start - from)), end);
  const shown = text.slice(from, to).trim().replaceAll("\n", section.cells ? " | " : " ")
    .replace(/\s+/g, " ");
  return {
    place: labelOf(section, number) ?? `line ${number}`,
    text: `${from > 0 ? "…" : ""}${shown}${to < text.length ? "…" : ""}`.toWellFormed(),
  };
}

function wordStart(text: string, from: number, latest: number): number {
  const space = text.slice(from, latest).search(/\s/);
  return from === 0 || space < 0 ? from : from + space;
}

function wordEnd(text: string, to: number, earliest: number): number {
  const space = text.slice(earliest, to).search(/\s\S*$/);
  return to === text.length || space < 0 ? to : earliest + space;
}
