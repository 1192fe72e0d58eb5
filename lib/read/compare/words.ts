/** A document as its words, with nothing left of how they were laid out in lines and pages. */
import { labelOf, type Section } from "../../content/document.ts";
import { compose } from "../../text/fold.ts";

export class Words {
  readonly texts: string[] = [];
  /** Some word was split at the end of a line, so its hyphen may or may not belong to it. */
  hasSplitWords = false;
  /** Each line's label, and the first of its words. */
  #lines: { start: number; label: string }[] = [];

  add(text: string, label: string): void {
    const words = compose(text).replace(/[\u00ad\u200b\ufeff]/g, "").match(/\S+/g);
    if (!words) return;
    if (/^\p{Ll}/u.test(words[0]) && /\p{L}[-‐]$/u.test(this.texts.at(-1) ?? "")) {
      this.texts.push(`${this.texts.pop()}${words.shift()}`);
      this.hasSplitWords = true;
    }
    if (this.#lines.at(-1)?.label !== label) this.#lines.push({ start: this.texts.length, label });
    for (const word of words) this.texts.push(word);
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

/** How many lines at the top and at the bottom of a page may be a header or a footer. */
const MARGIN_LINES = 2;

/** The lines that stand at the edge of at least half of the pages: headers and footers. */
export function runningLines(sections: Section[]): string[] {
  const pages = sections.filter(({ place }) => place.kind === "page");
  const lines = pages.flatMap((page) => [...new Set(edgeLines(page).values())]);
  return Map.groupBy(lines, (line) => line).entries()
    .filter(([, uses]) => uses.length >= Math.max(2, pages.length / 2))
    .map(([line]) => line).toArray();
}

/** The main text, and apart from it the headers and footers, each of which is given once. */
export function wordsOf(
  sections: Section[],
  running: Set<string>,
  dropsMarkup: boolean,
): { main: Words; margins: Words } {
  const [main, margins] = [new Words(), new Words()];
  const given = new Set<string>();
  for (const section of sections) {
    const { place } = section;
    const isMargin = place.kind === "aside" && /^(header|footer)s?$/.test(place.name);
    const edges = place.kind === "page" ? edgeLines(section) : undefined;
    for (const [index, line] of section.text.split("\n").entries()) {
      const edge = edges?.get(index);
      if (edge === undefined || (edge !== "" && !running.has(edge))) {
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

/** A page's first and last lines, by their index, without the page's number. */
function edgeLines({ text, place }: Section): Map<number, string> {
  const number = place.kind === "page" ? place.number : 0;
  const label = `(?:\\b(?:page|p[aá]gina|p[aá]g\\.?|seite)\\s*)`;
  const numbered = `${number}(?:\\s*(?:/|of|de|von)\\s*\\d+)?`;
  const pageNumber = new RegExp(`${label}${numbered}\\b|^[-–\\s]*${numbered}[-–\\s]*$`, "i");
  const filled = [...text.split("\n").entries()].filter(([, line]) => line.trim() !== "");
  const edges = filled.filter((_, at) => at < MARGIN_LINES || at >= filled.length - MARGIN_LINES);
  const atEitherEnd = new RegExp(`^${number}\\s+|\\s+${number}$`);
  return new Map(edges.map(([index, line]) => {
    const bare = line.trim().replace(pageNumber, "").trim();
    return [index, bare.replace(atEitherEnd, "")];
  }));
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
