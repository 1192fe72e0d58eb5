/** From a network's scores to words. */
import type { Dictionary } from "./dictionary.ts";
import type { Scores } from "./network.ts";

export interface DecodedWord {
  text: string;
  /** Its steps, from the middle of the space before it to that of the space after. */
  from: number;
  to: number;
  /** The odds that it is spelled so, from 0 to 1. */
  confidence: number;
  /** It is in the dictionary. */
  isKnown: boolean;
}

/** A letter, by its place in the alphabet, and its odds at one step. */
type Choice = [letter: number, odds: number];

/** A reading of a word so far, and its odds by whether its last letter may still be going on. */
interface Prefix {
  last: number;
  ended: number;
  open: number;
}

/** A letter whose score is this far under the best is not considered. */
const SCORE_RANGE = 5.5;
const BEAM = 12;
/** A word in the dictionary beats a reading that is up to this many times as likely. */
const KNOWN_BONUS = 12;
const SPACE = 0;

export function decodeLine(
  scores: Scores,
  alphabet: string[],
  dictionary: Dictionary,
): DecodedWord[] {
  const steps = Array.from(
    { length: scores.steps },
    (_, step) => choicesAt(scores, step, alphabet.length),
  );
  const words: DecodedWord[] = [];
  let from = 0;
  for (let to = 0; to <= steps.length; to++) {
    if (to < steps.length && steps[to]![0]![0] !== SPACE) continue;
    const word = decodeWord(steps.slice(from, to), alphabet, dictionary);
    if (word.text !== "") words.push({ ...word, from, to });
    from = to + 1;
  }
  return words;
}

/** The likely letters at a step, best first. */
function choicesAt({ values, stride }: Scores, step: number, letters: number): Choice[] {
  const first = step * stride;
  let best = -Infinity;
  for (let letter = 0; letter < letters; letter++) best = Math.max(best, values[first + letter]!);
  const choices: Choice[] = [];
  let sum = 0;
  for (let letter = 0; letter < letters; letter++) {
    const score = values[first + letter]! - best;
    if (score < -SCORE_RANGE) continue;
    choices.push([letter, Math.exp(score)]);
    sum += Math.exp(score);
  }
  for (const choice of choices) choice[1] /= sum;
  return choices.sort((a, b) => b[1] - a[1]);
}

function decodeWord(
  steps: Choice[][],
  alphabet: string[],
  dictionary: Dictionary,
): Omit<DecodedWord, "from" | "to"> {
  let best = { text: "", confidence: 0, isKnown: false };
  let bestScore = 0;
  for (const [text, { ended, open }] of readingsOf(steps, alphabet)) {
    const isKnown = isInDictionary(text, dictionary);
    const score = (ended + open) * (isKnown ? KNOWN_BONUS : 1);
    if (score <= bestScore) continue;
    bestScore = score;
    best = { text, confidence: ended + open, isKnown };
  }
  return best;
}

/** Numbers and single letters are in the dictionary by chance, and must not be favoured. */
function isInDictionary(text: string, dictionary: Dictionary): boolean {
  const word = /^[^\p{L}\d]*(\p{L}{2,})[^\p{L}\d]*$/u.exec(text)?.[1];
  return word !== undefined && dictionary.has(word);
}

/** The likeliest spellings, each summed over every way to stretch its letters over the steps. */
function readingsOf(steps: Choice[][], alphabet: string[]): Map<string, Prefix> {
  let prefixes = new Map([["", { last: -1, ended: 1, open: 0 }]]);
  for (const choices of steps) {
    const next = new Map<string, Prefix>();
    const prefix = (text: string, last: number): Prefix =>
      next.get(text) ?? next.set(text, { last, ended: 0, open: 0 }).get(text)!;
    for (const [text, { last, ended, open }] of prefixes) {
      for (const [letter, odds] of choices) {
        if (letter === SPACE || alphabet[letter] === "") {
          prefix(text, last).ended += (ended + open) * odds;
        } else if (letter === last) {
          prefix(text, last).open += open * odds;
          if (ended > 0) prefix(text + alphabet[letter], letter).open += ended * odds;
        } else {
          prefix(text + alphabet[letter], letter).open += (ended + open) * odds;
        }
      }
    }
    prefixes = next.size > BEAM ? new Map([...next].sort(byOdds).slice(0, BEAM)) : next;
  }
  return prefixes;
}

function byOdds([, a]: [string, Prefix], [, b]: [string, Prefix]): number {
  return b.ended + b.open - a.ended - a.open;
}
