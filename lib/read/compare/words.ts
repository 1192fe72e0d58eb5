/** A document as its words, with nothing left of how they were laid out in lines and pages. */
import { labelOf, type Section } from "../../content/document.ts";
import { compose } from "../../text/fold.ts";

export class Words {
  readonly texts: string[] = [];
  /** What comes before each word: a space or, after a line feed, the indentation of its line. */
  readonly spaces: string[] = [];
  /** Some word was split at the end of a line, so its hyphen may or may not belong to it. */
  hasSplitWords = false;
  /** Each line's label, and the first of its words. */
  #lines: { start: number; label: string }[] = [];

  add(text: string, label: string): void {
    const pieces = compose(text).replace(/[\u00ad\u200b\ufeff]/g, "").split(/(\S+)/);
    if (pieces.length === 1) return;
    const isSplit = /^\p{Ll}/u.test(pieces[1]!) && /\p{L}[-‐]$/u.test(this.texts.at(-1) ?? "");
    if (isSplit) {
      this.texts.push(`${this.texts.pop()}${pieces[1]}`);
      this.hasSplitWords = true;
    }
    if (this.#lines.at(-1)?.label !== label) this.#lines.push({ start: this.texts.length, label });
    for (let at = isSplit ? 3 : 1; at < pieces.length; at += 2) {
      this.texts.push(pieces[at]!);
      this.spaces.push(at === 1 ? `\n${pieces[0]}` : pieces[at - 1]!);
    }
  }

  /** `page 3` or `line 12`, for a word or for the end. */
  placeOf(index: number): string {
    let [low, high] = [0, this.#lines.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#lines[middle]!.start <= index) low = middle;
      else high = middle - 1;
    }
    return this.#lines[low]?.label ?? "the start";
  }
}

/**
 * The main text, and apart from it the headers and footers, each of which is given once. `running`
 * has those of each page, by line.
 */
export function splitWords(
  sections: Section[],
  running: Map<Section, Map<number, string>>,
  dropsMarkup: boolean,
): { main: Words; margins: Words } {
  const [main, margins] = [new Words(), new Words()];
  const given = new Set<string>();
  for (const section of sections) {
    const { place } = section;
    const isMargin = place.kind === "aside" && /^(header|footer)/.test(place.name);
    for (const [index, line] of section.text.split("\n").entries()) {
      const edge = running.get(section)?.get(index);
      if (edge === undefined) {
        const label = labelOf(section, index + 1) ?? `line ${index + 1}`;
        (isMargin ? margins : main).add(dropsMarkup ? withoutMarkup(line) : line, label);
      } else if (!given.has(edge)) {
        given.add(edge);
        margins.add(edge, "header or footer");
      }
    }
  }
  return { main, margins };
}

/** Word files are read as Markdown, whose signs another format's text does not have. */
function withoutMarkup(line: string): string {
  if (/^[\s|:-]+$/.test(line)) return "";
  return line.replace(
    /^\s*(#+|[-*•>])\s|\*\*|(?<!\w)\*(?=\S)|(?<=\S)\*(?!\w)|(?<!\\)\|/g,
    (sign) => sign === "|" ? " " : "",
  )
    .replace(/\\(?=[^\w\s])/g, "");
}
