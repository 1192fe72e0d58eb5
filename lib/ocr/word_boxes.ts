/** From the lines that were read, in pixels, to the words of a `PageLayout`. */
import { runsOf } from "../base/runs.ts";
import { hasMiddleIn } from "../layout/box.ts";
import { boxOnBaseline, type Word } from "../layout/page_layout.ts";
import { heightOf, type Line } from "./layout/lines.ts";
import type { LineWord, ReadLine } from "./reader.ts";

/** A font's height, for each unit from its baseline to the top of its tall letters. */
const FONT_HEIGHT = 1.5;
/** In heights of the font. What is one line to the eye stays one phrase. */
const MAX_GAP = 0.8;

/** `scale` is points to a pixel. */
export function placeWords({ line, words: read }: ReadLine, scale: number): Word[] {
  const words = fitToInk(joinAddresses(read), line);
  const height = Math.max((line.baseline - line.top) * FONT_HEIGHT, heightOf(line));
  return words.map(({ text, confidence, rivals, left, right }, index) => {
    const next = words[index + 1];
    const end = next ? Math.max(right, next.left - height * MAX_GAP) : right;
    const baseline = line.baseline + line.slope * (left + end) / 2;
    return {
      text,
      box: boxOnBaseline(left * scale, end * scale, baseline * scale, height * scale),
      turns: 0,
      startsLine: index === 0,
      isBroken: !next && /\p{Ll}{2}-$/u.test(text),
      confidence,
      rivals: rivals?.length ? rivals : undefined,
    };
  });
}

/** A comma hangs below its number, and may be read again as a line of one letter. */
export function dropCommas(lines: Word[][]): Word[] {
  const words = lines.flat();
  const isComma = ([first, second]: Word[]): boolean =>
    !second && first!.text.length === 1 &&
    words.some((word) =>
      word !== first && word.text.length > 1 && hasMiddleIn(first!.box, word.box)
    );
  return lines.filter((line) => line.length > 0 && !isComma(line)).flat();
}

/** The networks often put spaces around the @ of an address. */
function joinAddresses(words: LineWord[]): LineWord[] {
  const isAddress = (texts: string[]): boolean => /\w@[\w-]+\.\w/.test(texts.join(""));
  const runs = runsOf(words.entries(), ([index, { text }]) => {
    const [second = "", before = "", , after = ""] = [-2, -1, 0, 1].map((step) =>
      words[index + step]?.text
    );
    if (text.startsWith("@")) return isAddress([before, text, text === "@" ? after : ""]);
    return before.endsWith("@") && isAddress([before === "@" ? second : "", before, text]);
  });
  return runs.map((run) =>
    run.map(([, word]) => word).reduce((word, next) => ({
      ...word,
      text: word.text + next.text,
      right: next.right,
      confidence: word.confidence * next.confidence,
    }))
  );
}

/** A network tells only where it was surest of each letter, so a word takes the marks around that. */
function fitToInk(words: LineWord[], line: Line): LineWord[] {
  return words.map((word, index) => {
    const [before, after] = [words[index - 1], words[index + 1]];
    const from = before ? (before.right + word.left) / 2 : -Infinity;
    const to = after ? (word.right + after.left) / 2 : Infinity;
    const marks = line.letters.filter(({ left, right }) =>
      left + right > from * 2 && left + right <= to * 2
    );
    const left = Math.max(from, Math.min(word.left, ...marks.map((mark) => mark.left)));
    const right = Math.min(to, Math.max(word.right, ...marks.map((mark) => mark.right)));
    return { ...word, left, right };
  });
}
