/** What a result shows of its best passage. */
import { labelOf, type Section } from "../../content/document.ts";
import type { StoredPassage } from "../database/read.ts";
import type { PassageScorer, Sentence } from "./passage_score.ts";

/** A shorter sentence is shown with what is around it. */
const EXCERPT_CHARS = 280;
/** A short first line that is not all there is. */
const TITLE = /^\s*.{1,120}\n(?=\s*\S)/;

export interface Excerpt {
  /** `page 12`, `Gastos!B7` or `line 40`. */
  place: string;
  text: string;
}

/**
 * The sentence to show of a document's best passages. Its name and its title tell what it is, so the
 * one that has the rest of the question comes first. With nothing else to show, it is the start.
 */
export function chooseSentence(
  passages: StoredPassage[],
  name: string,
  scorer: PassageScorer,
): { passage: StoredPassage; sentence: Sentence } | undefined {
  const opening = passages.find(({ section, line }) => section === 0 && line === 0);
  const title = TITLE.exec(opening?.text ?? "")?.[0] ?? "";
  const [best] = passages.map((passage) => {
    const start = passage === opening ? title.length : 0;
    return { passage, sentence: scorer.findBestSentence(passage.text, start, `${name}\n${title}`) };
  }).sort((a, b) => b.sentence.worth - a.sentence.worth);
  if (!opening || title === "" || best!.sentence.worth > 0) return best;
  return { passage: opening, sentence: { worth: 0, start: 0, end: title.length } };
}

export function makeExcerpt(
  { text, line }: StoredPassage,
  section: Section,
  { start, end }: Sentence,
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
