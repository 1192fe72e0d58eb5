/** From a network's scores to words. */
import type { Dictionary } from "./dictionary.ts";
import { UNIT } from "./kernel.ts";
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
  /** Of a number: its other spellings, the likeliest first. */
  rivals?: string[];
}

/** A letter, by its place in the alphabet, and its odds at one step. */
type Choice = [letter: number, odds: number];

/** A reading so far, and its odds by whether its last letter may still be going on. */
interface Prefix {
  last: number;
  ended: number;
  open: number;
  /** The steps at which its spaces are. */
  spaces: number[];
}

/** A letter whose logit is this far under the best is not considered. */
const SCORE_RANGE = 5.5;
/** Over a row of dots every letter is about as likely, and trying each took half of such a page's time. */
const MAX_CHOICES = 6;
const BEAM = 12;
/** A word that the dictionary lacks must be this many times as likely for each of its letters. */
const UNKNOWN_COST = 1.6;
/** The same for letters and digits mixed, which is how a misread number or word often looks. */
const MIXED_COST = 3;
const COSTED_LETTERS = 8;
const SPACE = 0;
const SURE_SPACE = 0.99;
/** The networks miss the narrow spaces of justified lines, and make some up in typewriter faces. */
const SPLIT_BIAS = { intoWords: 40, otherwise: 0.5 };
const SPACE_RANGE = 9;
const MAX_RIVALS = 4;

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
    const [letter, odds] = steps[to]?.[0] ?? [SPACE, 1];
    if (letter !== SPACE || odds < SURE_SPACE) continue;
    words.push(...decodeStretch(steps.slice(from, to), from, alphabet, dictionary));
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
    const score = (values[first + letter]! - best) / UNIT;
    if (score < -(letter === SPACE ? SPACE_RANGE : SCORE_RANGE)) continue;
    choices.push([letter, Math.exp(score)]);
    sum += Math.exp(score);
  }
  for (const choice of choices) choice[1] /= sum;
  choices.sort((a, b) => b[1] - a[1]);
  return choices.filter(([letter], rank) => rank < MAX_CHOICES || letter === SPACE);
}

/** The words between two sure spaces: one, as a rule. */
function decodeStretch(
  steps: Choice[][],
  first: number,
  alphabet: string[],
  dictionary: Dictionary,
): DecodedWord[] {
  let best: DecodedWord[] = [];
  let bestScore = 0;
  const readings = listReadings(steps, alphabet);
  for (const [reading, { ended, open, spaces }] of readings) {
    const texts = reading === "" ? [] : reading.trimEnd().split(" ");
    const words = texts.map((text, index) => ({
      text,
      from: first + (spaces[index - 1] ?? 0),
      to: first + (index + 1 < texts.length ? spaces[index]! : steps.length),
      confidence: (ended + open) ** (1 / texts.length),
      isKnown: costOf(text, dictionary) === 1 && /\p{L}{2}/u.test(text),
    }));
    const cost = texts.reduce((product, text) => product * costOf(text, dictionary), 1);
    const score = (ended + open) * splitBias(words, dictionary) / cost;
    if (score <= bestScore) continue;
    bestScore = score;
    best = words;
  }
  if (best.length === 1 && /\d[.,]?\d/.test(best[0]!.text)) {
    best[0]!.rivals = listRivals(best[0]!, readings);
  }
  return best;
}

function listRivals({ text }: DecodedWord, readings: Map<string, Prefix>): string[] {
  return [...readings].sort(byOdds).map(([reading]) => reading.trimEnd())
    .filter((reading) => reading !== text).slice(0, MAX_RIVALS);
}

function splitBias(words: DecodedWord[], dictionary: Dictionary): number {
  if (words.length < 2) return 1;
  const joined = words.map(({ text }) => text).join("");
  const isBetter = words.every(({ isKnown }) => isKnown) && costOf(joined, dictionary) > 1;
  return isBetter ? SPLIT_BIAS.intoWords : SPLIT_BIAS.otherwise;
}

/** 1 for what is made of words and numbers, and more the less it is so. */
function costOf(text: string, dictionary: Dictionary): number {
  let cost = 1;
  for (const [piece] of text.matchAll(/[\p{L}\d]+/gu)) {
    if (/^(\d+|[aeoyéàAI])$/.test(piece) || (piece.length > 1 && dictionary.has(piece))) continue;
    cost *= UNKNOWN_COST ** Math.min(piece.length, COSTED_LETTERS) *
      (/\d/.test(piece) ? MIXED_COST : 1);
  }
  return cost;
}

/** The likeliest spellings, each summed over every way to stretch its letters over the steps. */
function listReadings(steps: Choice[][], alphabet: string[]): Map<string, Prefix> {
  let prefixes = new Map<string, Prefix>([["", { last: SPACE, ended: 1, open: 0, spaces: [] }]]);
  for (const [step, choices] of steps.entries()) {
    const next = new Map<string, Prefix>();
    const prefix = (text: string, last: number, spaces: number[]): Prefix =>
      next.get(text) ?? next.set(text, { last, ended: 0, open: 0, spaces }).get(text)!;
    for (const [text, { last, ended, open, spaces }] of prefixes) {
      for (const [letter, odds] of choices) {
        const longer = text + alphabet[letter];
        if (longer === text || (letter === SPACE && last === SPACE)) {
          prefix(text, last, spaces).ended += (ended + open) * odds;
        } else if (letter === SPACE) {
          prefix(longer, letter, [...spaces, step]).ended += (ended + open) * odds;
        } else if (letter === last) {
          prefix(text, last, spaces).open += open * odds;
          if (ended > 0) prefix(longer, letter, spaces).open += ended * odds;
        } else {
          prefix(longer, letter, spaces).open += (ended + open) * odds;
        }
      }
    }
    prefixes = next.size > BEAM ? new Map([...next].sort(byOdds).slice(0, BEAM)) : next;
  }
  return withoutFinalSpaces(prefixes);
}

function withoutFinalSpaces(prefixes: Map<string, Prefix>): Map<string, Prefix> {
  for (const [text, { ended }] of prefixes) {
    const same = text.endsWith(" ") && prefixes.get(text.trimEnd());
    if (!same) continue;
    same.ended += ended;
    prefixes.delete(text);
  }
  return prefixes;
}

function byOdds([, a]: [string, Prefix], [, b]: [string, Prefix]): number {
  return b.ended + b.open - a.ended - a.open;
}
