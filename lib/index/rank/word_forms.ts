/** Which words are forms of one another in English, Spanish or Portuguese, and which are slips. */
import { stemmer as english } from "@orama/stemmers/english";
import { stemmer as portuguese } from "@orama/stemmers/portuguese";
import { stemmer as spanish } from "@orama/stemmers/spanish";
import { foldForIndex } from "../words.ts";

const ALPHABET = Array.from("abcdefghijklmnopqrstuvwxyz");
const MIN_STEM = 3;
/** Two words that begin with this many of the same letters are most often related. */
const ROOT_LETTERS = 5;
const LONG_WORD = 7;

/** How much a word counts for the one that was typed. */
export const WEIGHTS = { same: 1, form: 0.8, root: 0.4, slip: 0.7 };

type Respelling = [ending: RegExp, respelled: string];

/** The stemmers know endings by their accents, and do not know plurals that change a letter. */
const SPANISH_ENDINGS: Respelling[] = [
  [/([aeiou])ces$/, "$1z"],
  [/ion$/, "ión"],
  [/(log|[aei]r)ia([sn]?)$/, "$1ía$2"],
  [/([aei]r)a([sn]?)$/, "$1á$2"],
  [/io$/, "ió"],
  [/ian$/, "ían"],
];
const PORTUGUESE_ENDINGS: Respelling[] = [
  [/(?<=.)(oes|aes|aos)$/, "ao"],
  [/(?<=..[aeou])is$/, "l"],
  [/ns$/, "m"],
  [/cao$/, "ção"],
  [/ao$/, "ão"],
  [/encia(s?)$/, "ência$1"],
  [/avel$/, "ável"],
  [/ivel$/, "ível"],
];

const STEMMERS: [(word: string) => string, Respelling[]][] = [
  [english, []],
  [spanish, SPANISH_ENDINGS],
  [portuguese, PORTUGUESE_ENDINGS],
];

/** Where the words of the documents are looked up. */
export type Vocabulary = (prefixes: string[]) => string[];

/** The words of the vocabulary that may stand for a typed one, with their weights. */
export function listForms(word: string, vocabulary: Vocabulary): Map<string, number> {
  const forms = new Map([[word, WEIGHTS.same]]);
  if (!isInflected(word)) return forms;
  const stems = findStems(word);
  const root = word.length >= ROOT_LETTERS ? word.slice(0, ROOT_LETTERS) : undefined;
  for (const other of vocabulary([prefixOf(word, stems)])) {
    if (other === word || !isInflected(other)) continue;
    if (sharesStem(stems, other)) forms.set(other, WEIGHTS.form);
    else if (root && other.startsWith(root)) forms.set(other, WEIGHTS.root);
  }
  return forms;
}

/** The words of the vocabulary that one slip of the hand, and perhaps a plural, would give. */
export function findSlips(word: string, vocabulary: Vocabulary): string[] {
  if (word.length < ROOT_LETTERS || !isInflected(word)) return [];
  // A short word with another first letter is another word: `senha` is no slip for `tenha`.
  const edits = oneEditFrom(word).filter((edit) => word.length >= LONG_WORD || edit[0] === word[0]);
  const meant = new Set(edits.map(singular));
  const prefixes = new Set([...meant].map((other) => other.slice(0, ROOT_LETTERS)));
  return vocabulary([...prefixes]).filter((other) => meant.has(singular(other)));
}

function isInflected(word: string): boolean {
  return word.length >= MIN_STEM && /^[a-z]+$/.test(word);
}

function singular(word: string): string {
  return word.replace(/(?<=.{4})e?s?$/, "");
}

/** One stem for each language. */
function findStems(word: string): string[] {
  return STEMMERS.map(([stemmer, endings]) => {
    const respelled = endings.reduce((form, [ending, other]) => form.replace(ending, other), word);
    const stem = foldForIndex(stemmer(respelled));
    return stem.length >= MIN_STEM ? stem : word;
  });
}

function sharesStem(stems: string[], other: string): boolean {
  return findStems(other).some((stem, language) => stem === stems[language]);
}

/** What every form begins with. The last letter of a stem may differ: `luz`, `luces`. */
function prefixOf(word: string, stems: string[]): string {
  const shortest = Math.min(...stems.map((stem) => stem.replace(/(ao|[ilmz])$/, "").length));
  return word.slice(0, Math.max(2, Math.min(shortest, ROOT_LETTERS)));
}

function oneEditFrom(word: string): string[] {
  return Array.from({ length: word.length + 1 }, (_, at) => {
    const before = word.slice(0, at);
    const rest = word.slice(at + 1);
    const letter = word.charAt(at);
    return [
      before + rest,
      before + rest.charAt(0) + letter + rest.slice(1),
      ...ALPHABET.flatMap((other) => [before + other + rest, before + other + letter + rest]),
    ];
  }).flat();
}
