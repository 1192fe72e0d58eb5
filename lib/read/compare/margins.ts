/** The headers, footers and page numbers of a document in pages. */
import type { Section } from "../../content/document.ts";

/** How many lines at the top and at the bottom of a page may be a header or a footer. */
const MARGIN_LINES = 2;
/** Stands for the page's own number in a running line. */
const NUMBER = "\0";
const LABEL = String.raw`\b(?:page|p[aá]gina|p[aá]g\.?|seite)\s*`;
const OF = String.raw`\s*(?:/|of|de|von)\s*`;

/**
 * The running lines of two versions. One that counts through the pages must do so in each version
 * that has pages enough to show it: otherwise its numbers may be values.
 */
export function findRunningLines(
  versions: { sections: Section[]; pageCount: number }[],
): Set<string> {
  const found = versions.filter(({ sections }) => listPages(sections).length > 1)
    .map(({ sections, pageCount }) => findRepeated(listPages(sections), pageCount));
  return new Set(
    found.flat().filter((form) =>
      !form.includes(NUMBER) || found.every((all) => all.includes(form))
    ),
  );
}

export function listPages(sections: Section[]): Section[] {
  return sections.filter(({ place }) => place.kind === "page");
}

/** The lines that stand at the edge of at least half of a document's pages, and two. */
function findRepeated(pages: Section[], pageCount: number): string[] {
  const forms = pages.flatMap((
    page,
  ) => [...new Set([...listEdgeLines(page, pageCount).values()].flat())]);
  return Map.groupBy(forms, (form) => form).entries()
    .filter(([, uses]) => uses.length >= Math.max(2, pages.length / 2))
    .map(([form]) => form).toArray();
}

/**
 * A page's headers and footers by the index of their lines, without the page's number. A number is
 * that only where a label says so, or where the same line counts through the other pages.
 */
export function findMargins(
  page: Section,
  pageCount: number,
  running: Set<string>,
): Map<number, string> {
  const margins = new Map<number, string>();
  const counted = new Set<string>();
  for (const [index, forms] of [...listEdgeLines(page, pageCount)].reverse()) {
    const form = forms[0] === "" ? "" : forms.find((form) => running.has(form));
    if (form === undefined || counted.has(form)) continue;
    // A page is numbered once, so a second such number is a value.
    if (form.includes(NUMBER)) counted.add(form);
    margins.set(index, form.replace(NUMBER, "").replace(/^[-–\s]+$/, "").trim());
  }
  return margins;
}

/** A page's first and last lines. Each is given as it is, then with each number that may be the page's left open. */
function listEdgeLines({ text, place }: Section, pageCount: number): Map<number, string[]> {
  if (place.kind !== "page") return new Map();
  const numbered = `${place.number}(?:${OF}${pageCount})?`;
  const labelled = new RegExp(`${LABEL}${numbered}(?![.,/]?\\d)`, "i");
  const bare = new RegExp(`(?<!\\S)${numbered}(?!\\S)|(?<=^[-–])${numbered}(?=[-–]$)`, "gi");
  const filled = [...text.split("\n").entries()].filter(([, line]) => line.trim() !== "");
  return new Map(filled.flatMap(([index, written], at) => {
    if (at >= MARGIN_LINES && at < filled.length - MARGIN_LINES) return [];
    const line = written.replace(labelled, "").replace(/\s+/g, " ").trim();
    // What follows a label is its value.
    const isValue = /:\s*$/.test(filled[at - 1]?.[1] ?? "") && /^\d+$/.test(line);
    const open = isValue ? [] : Array.from(line.matchAll(bare), ({ index, 0: number }) => {
      return line.slice(0, index) + NUMBER + line.slice(index + number.length);
    });
    return [[index, [line, ...open]]];
  }));
}

/** `header or footer: "Draft" is on 3 of 3 pages → 2 of 3`, where other pages lack it than did. */
export function findMarginChanges(versions: Map<number, string>[][]): string[] {
  const [old, now] = versions.map((pages) => {
    const lines = pages.flatMap((margins) => [...new Set(margins.values())]);
    return { pages: pages.length, uses: Map.groupBy(lines, (line) => line) };
  });
  return [...old!.uses].flatMap(([line, { length: before }]) => {
    const after = now!.uses.get(line)?.length;
    if (after === undefined || old!.pages - before === now!.pages - after) return [];
    const what = line === "" ? "the page's number" : `"${line}"`;
    return [
      `header or footer: ${what} is on [-${before} of ${old!.pages}-] {+${after} of ${
        now!.pages
      }+} pages`,
    ];
  });
}
