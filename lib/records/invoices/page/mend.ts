/** Puts right the words of a line that a till has run together, or recognition has misread. */
import { distance } from "fastest-levenshtein";
import { folded } from "../../../tables/vocabulary.ts";
import { cutWord, type PaperLine } from "../../paper/lines.ts";
import { type PaperWord, readPrinted } from "../../paper/tokens.ts";

const LABELS = `total subtotal amount cash change rounding rounded inclusive including excluding
  invoice receipt tendered payment discount quantity document simplified date factura fecha importe
  efectivo cambio entregado imponible dinheiro troco valor desconto`.split(/\s+/);
const AMOUNT = /^-?\p{Sc}?\d{1,3}(?:[.,]?\d{3})*[.,]\d\d\p{Sc}?$/u;
const DAY = /^\d{1,4}([-/.])\d\d?\1\d{2,4}$/;
/** A word that was read with these odds is as it is printed. */
const SURE = 0.9;
/** Only so many of a number's other spellings are likely enough to stand for it. */
const LIKELY_RIVALS = 2;

export function mendLine(line: PaperLine): PaperLine {
  const { isRecognised } = line.page;
  if (!isRecognised && !/:\S/.test(line.text)) return line;
  const words = line.words.flatMap((word) => {
    const text = isRecognised ? dropFrame(word.text) : word.text;
    return cutWord({ ...word, text }, /^[\p{L}.#º°/-]*:(?!\/)|.+/gu);
  });
  return line.with(isRecognised ? words.map((word) => ({ ...word, text: respell(word) })) : words);
}

function dropFrame(text: string): string {
  return text.replace(/(?<=.)\|$|^\|(?=.)|(?<=^\p{Lu}{2,3})_(?=\d+[.,]\d\d$)/u, "").replace(
    /^R[S5]\$/,
    "R$$",
  );
}

function respell({ text, confidence = 1, rivals = [] }: PaperWord): string {
  if (confidence > SURE || isWellFormed(text)) return text;
  if (/\d.*\d/.test(text)) return rivals.slice(0, LIKELY_RIVALS).find(isWellFormed) ?? text;
  const letters = folded(text).replace(/^\W+|[.:,;]+$/g, "");
  if (letters.length < 4) return text;
  const label = LABELS.find((label) => {
    const slips = label.length > 7 ? 2 : 1;
    // A plural is no slip, and nor is a short word of its own, such as rate.
    const isOwn = letters.startsWith(label) || (label.length === 4 && letters[0] !== label[0]);
    return !isOwn && distance(label, letters) <= slips;
  });
  return label && letters !== "charge" ? label.toUpperCase() : text;
}

function isWellFormed(text: string): boolean {
  return AMOUNT.test(text) || (DAY.test(text) && readPrinted(text) !== undefined);
}
