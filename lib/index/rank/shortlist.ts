/** The first ranking, from which passages and names have each word. It reads no text. */
import { Top } from "../../base/top.ts";
import { byCodeUnit } from "../../text/fold.ts";
import type { Candidate, Collection } from "./collection.ts";
import type { Term } from "./terms.ts";

/** How many of a document's best passages are worth reading. */
const PASSAGES_READ = 3;
/** What a word is worth in a name, and elsewhere in the document, against in the passage itself. */
const NAME_WEIGHT = 1.5;
const ELSEWHERE_WEIGHT = 0.4;

export interface Match {
  document: Candidate;
  /** The ids of its most promising passages. */
  passages: number[];
  /** What its name and the rest of its text add to the score of its best passage. */
  bonus: number;
  score: number;
}

/** How one text matches, whichever of its copies is shown. */
interface TextMatch {
  /** By passage, the worth of the words in it. */
  scores: Map<number, number>;
  /** For each term, how many passages have it. */
  counts: number[];
}

export function byScore(a: Match, b: Match): number {
  return b.score - a.score || b.document.modified - a.document.modified ||
    byCodeUnit(a.document.path, b.document.path);
}

/** The `size` best documents, and the number that have any of the words. */
export function shortlist(
  collection: Collection,
  terms: Term[],
  size: number,
): { matches: Match[]; total: number } {
  const texts = textMatches(collection, terms);
  const best = new Top(size, byScore);
  let total = 0;
  for (const document of collection.documents) {
    const text = document.passages > 0 ? texts.get(document.first) : undefined;
    const nameScore = nameScoreOf(document, terms);
    if (!text && nameScore === 0) continue;
    total++;
    const match = text ? matchOf(document, text, terms) : nameMatchOf(document);
    match.bonus += nameScore;
    match.score += match.bonus;
    best.add(match);
  }
  return { matches: best.items, total };
}

/** By the id of each text's first passage. */
function textMatches(collection: Collection, terms: Term[]): Map<number, TextMatch> {
  const texts = new Map<number, TextMatch>();
  for (const [index, { passages, rarity }] of terms.entries()) {
    for (const [id, weight] of passages) {
      const { first } = collection.ownerOf(id)!;
      let text = texts.get(first);
      if (!text) {
        text = { scores: new Map(), counts: new Array(terms.length).fill(0) };
        texts.set(first, text);
      }
      text.scores.set(id, (text.scores.get(id) ?? 0) + weight * rarity);
      text.counts[index]!++;
    }
  }
  return texts;
}

function nameScoreOf(document: Candidate, terms: Term[]): number {
  let score = 0;
  for (const { names, nameRarity } of terms) score += (names.get(document) ?? 0) * nameRarity;
  return score * NAME_WEIGHT;
}

function nameMatchOf(document: Candidate): Match {
  return { document, passages: document.passages > 0 ? [document.first] : [], bonus: 0, score: 0 };
}

function matchOf(document: Candidate, { scores, counts }: TextMatch, terms: Term[]): Match {
  const ids = [...scores.keys()].sort((a, b) => scores.get(b)! - scores.get(a)! || a - b);
  const best = ids[0]!;
  let bonus = 0;
  for (const [index, { passages, rarity }] of terms.entries()) {
    const elsewhere = counts[index]! - (passages.has(best) ? 1 : 0);
    // As in BM25: a long document must have a word more often for it to count as much.
    const presence = elsewhere / (elsewhere + Math.sqrt(document.passages) / 2);
    bonus += ELSEWHERE_WEIGHT * rarity * presence * (passages.has(best) ? 0.5 : 1);
  }
  return { document, passages: ids.slice(0, PASSAGES_READ), bonus, score: scores.get(best)! };
}
