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
  /** What its name and the rest of its text add to the score of its best passage. */
  bonus: number;
  score: number;
}

/** `passages` are the ids of its most promising ones. */
export type Shortlisted = Match & { passages: number[] };

export function byScore(a: Match, b: Match): number {
  return b.score - a.score || b.document.modified - a.document.modified ||
    byCodeUnit(a.document.path, b.document.path);
}

/** The `size` best documents, and the number that have any of the words. */
export function shortlist(
  collection: Collection,
  terms: Term[],
  size: number,
): { matches: Shortlisted[]; total: number } {
  const scores = passageScores(collection, terms);
  const nameScores = scoreNames(terms);
  const best = new Top<Match>(size, byScore);
  let total = 0;
  for (const document of collection.documents) {
    const slot = bestSlot(document, scores);
    const score = slot < 0 ? 0 : scores[slot]!;
    const bonus = (nameScores.get(document) ?? 0) + elsewhere(document, slot, terms);
    if (score + bonus === 0) continue;
    total++;
    best.add({ document, bonus, score: score + bonus });
  }
  const matches = best.items.map((match) => {
    return { ...match, passages: promisingPassages(match.document, scores) };
  });
  return { matches, total };
}

/** By slot, the worth of the question's words in each passage. */
function passageScores({ slots }: Collection, terms: Term[]): Float32Array {
  const scores = new Float32Array(slots);
  for (const { weights, rarity } of terms) {
    for (let slot = 0; slot < weights.length; slot++) scores[slot]! += weights[slot]! * rarity;
  }
  return scores;
}

function scoreNames(terms: Term[]): Map<Candidate, number> {
  const scores = new Map<Candidate, number>();
  for (const { names, nameRarity } of terms) {
    for (const [document, weight] of names) {
      scores.set(document, (scores.get(document) ?? 0) + weight * nameRarity * NAME_WEIGHT);
    }
  }
  return scores;
}

/** -1 for a document with no text. */
function bestSlot({ slot: first, passages }: Candidate, scores: Float32Array): number {
  let best = passages > 0 ? first : -1;
  for (let slot = first + 1; slot < first + passages; slot++) {
    if (scores[slot]! > scores[best]!) best = slot;
  }
  return best;
}

/** The worth of the words in a document's other passages. */
function elsewhere({ slot: first, passages }: Candidate, best: number, terms: Term[]): number {
  if (passages < 2) return 0;
  let worth = 0;
  for (const { weights, rarity } of terms) {
    let others = 0;
    for (let slot = first; slot < first + passages; slot++) {
      if (slot !== best && weights[slot]! > 0) others++;
    }
    // As in BM25: a long document must have a word more often for it to count as much.
    const presence = others / (others + Math.sqrt(passages) / 2);
    worth += ELSEWHERE_WEIGHT * rarity * presence * (weights[best]! > 0 ? 0.5 : 1);
  }
  return worth;
}

/** A document that matches only by its name shows its start. */
function promisingPassages({ first, slot, passages }: Candidate, scores: Float32Array): number[] {
  return Array.from({ length: passages }, (_, number) => number)
    .filter((number) => number === 0 || scores[slot + number]! > 0)
    .sort((a, b) => scores[slot + b]! - scores[slot + a]!)
    .slice(0, PASSAGES_READ)
    .map((number) => first + number);
}
