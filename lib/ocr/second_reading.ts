/**
 * Reads doubtful words again in the other languages. A page may mix them, and each network lacks
 * letters of the others: only the English one has `@`, and it has no `ñ`.
 */
import type { Interruptible } from "../fs/source.ts";
import { batches } from "../jobs/batches.ts";
import { LANGUAGES } from "../text/categories.ts";
import { heightOf, lengthOf, type Line } from "./layout/lines.ts";
import type { Page } from "./orientation.ts";
import { type LineWord, Reader, type ReadLine } from "./reader.ts";

type Spelling = Omit<LineWord, "left" | "right">;

/** The odds under which a word is doubtful, by whether it is in the dictionary. */
const DOUBTFUL = { known: 0.3, unknown: 0.85 };
/** How much is read again: a share of the length of all lines, or outright on a page with few. */
const BUDGET = { share: 0.08, length: 60 };
/** Between two readings, one that is in its dictionary counts this many times. */
const KNOWN_MERIT = 5;
/** Accents that were read with these odds are not given up for a network that cannot see them. */
const CREDIBLE = 0.05;
const DOMAIN = /^(?!www)[^/]+\.(com|org|net|edu|go[bv]|info|es|pt|br|mx|ar|co|cl|pe|eu|io)\W*$/i;

/** Changes the words in place. */
export async function readDoubtfulWords(
  { image, language }: Page,
  lines: ReadLine[],
  work: Interruptible,
): Promise<void> {
  const length = lines.reduce((sum, { line }) => sum + lengthOf(line), 0);
  const doubts = lines
    .flatMap(({ line, words }) =>
      words.filter(isDoubtful).map((word) => ({ word, line: cutTo(word, line) }))
    )
    .filter(({ line }) => line.right > line.left)
    .sort((a, b) => rateReading(a.word) - rateReading(b.word));
  const budget = Math.max(BUDGET.length, length * BUDGET.share);
  const [chosen = []] = batches(doubts, Infinity, budget, ({ line }) => lengthOf(line));
  for (const other of LANGUAGES.filter((one) => one !== language)) {
    if (!chosen.some(({ word }) => isDoubtful(word))) return;
    await work.checkpoint();
    const reader = await Reader.for(other);
    const left = chosen.filter(({ word }) =>
      isDoubtful(word) && (word.confidence < CREDIBLE || reader.canSpell(word.text))
    );
    for (const [index, words] of reader.read(image, left.map(({ line }) => line)).entries()) {
      const { word } = left[index]!;
      const second = asOneWord(words);
      const spellings = word.rivals &&
        [word.text, second.text, ...word.rivals, ...words[0]?.rivals ?? []];
      if (second.text !== "" && rateReading(second) > rateReading(word)) {
        Object.assign(word, second);
      }
      word.rivals = spellings && [...new Set(spellings)].filter((text) => text !== word.text);
    }
  }
}

/** The other networks are quite sure that an `@` is a Q or an O, so a domain is reason enough. */
export async function readAddresses({ image, language }: Page, lines: ReadLine[]): Promise<void> {
  const addressed = lines.filter(({ words }) => words.some(({ text }) => DOMAIN.test(text)));
  if (language === "en" || addressed.length === 0) return;
  const readings = (await Reader.for("en")).read(image, addressed.map(({ line }) => line));
  for (const [index, read] of addressed.entries()) {
    for (const address of readings[index]!.filter(({ text }) => text.includes("@"))) {
      const others = read.words.filter(({ left, right }) =>
        (left + right) / 2 < address.left || (left + right) / 2 > address.right
      );
      read.words = [...others, address].sort((a, b) => a.left - b.left);
    }
  }
}

function isDoubtful({ text, confidence, isKnown }: LineWord): boolean {
  return text.length > 1 && confidence < (isKnown ? DOUBTFUL.known : DOUBTFUL.unknown);
}

/** A network places a space only roughly, so each end moves to the widest gap nearby. */
function cutTo(word: LineWord, line: Line): Line {
  const reach = heightOf(line) * 0.7;
  const gaps = [{ from: -Infinity, to: line.left }];
  let inked = line.left;
  for (const letter of line.letters) {
    gaps.push({ from: inked, to: letter.left });
    inked = Math.max(inked, letter.right);
  }
  gaps.push({ from: line.right, to: Infinity });
  const [before, after] = [word.left, word.right].map((x) =>
    gaps.filter(({ from, to }) => from < x + reach && to > x - reach)
      .reduce((widest, gap) => gap.to - gap.from > widest.to - widest.from ? gap : widest, {
        from: x,
        to: x,
      })
  );
  return {
    ...line,
    left: Math.min(before!.to, word.right),
    right: Math.max(after!.from, word.left),
  };
}

function asOneWord(words: LineWord[]): Spelling {
  return {
    text: words.map(({ text }) => text).join(" "),
    confidence: words.reduce((product, { confidence }) => product * confidence, 1),
    isKnown: words.length === 1 && words[0]!.isKnown,
  };
}

function rateReading({ confidence, isKnown }: Spelling): number {
  return confidence * (isKnown ? KNOWN_MERIT : 1);
}
