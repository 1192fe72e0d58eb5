/** The differences between two texts, by words. */
import { count, printable } from "../../base/words.ts";
import { type Difference, differences, type Range } from "./differences.ts";
import type { Words } from "./words.ts";

/** Words either side of a change. Changes nearer than this are shown as one. */
const CONTEXT_WORDS = 5;

/** Which of the space between words carries meaning. In `code` a line break does too. */
export type Spacing = "none" | "indentation" | "columns" | "code";

export interface Sensitivity {
  ignoresHyphens: boolean;
  spacing: Spacing;
}

/** `page 2 → page 3: …pay [-950-] {+975+} euros…`, one for each change. */
export function textChanges(
  first: Words,
  second: Words,
  { ignoresHyphens, spacing }: Sensitivity,
): string[] {
  const keysOf = ({ texts }: Words): string[] =>
    ignoresHyphens ? texts.map((word) => word.replace(/(?<=\p{L})[-‐](?=\p{L})/gu, "")) : texts;
  const groups: Difference[][] = [];
  const found = differences(keysOf(first), keysOf(second));
  for (const difference of found) {
    const previous = groups.at(-1)?.at(-1);
    if (previous && difference.before.start - previous.before.end <= CONTEXT_WORDS) {
      groups.at(-1)!.push(difference);
    } else {
      groups.push([difference]);
    }
  }
  const respaced = spacing === "none" ? [] : findRespaced(first, second, found, spacing);
  return [
    ...groups.map((group) => ({
      at: group[0]!.before.start,
      text: describe(group, first, second),
    })),
    ...respaced,
  ].sort((a, b) => a.at - b.at).map(({ text }) => text);
}

/** The words that are in both texts with other space before them. */
function findRespaced(
  first: Words,
  second: Words,
  found: Difference[],
  spacing: Spacing,
): { at: number; text: string }[] {
  const changes: { at: number; text: string }[] = [];
  const atEnd = ({ texts: { length } }: Words): Range => ({ start: length, end: length });
  let [at, atSecond] = [0, 0];
  for (const { before, after } of [...found, { before: atEnd(first), after: atEnd(second) }]) {
    for (const start = at; at < before.start; at++, atSecond++) {
      const [old, now] = [first.spaces[at]!, second.spaces[atSecond]!];
      // After a changed word, other space is part of that change.
      const followsChange = at === start && at + atSecond > 0 &&
        !(old[0] === "\n" && now[0] === "\n");
      if (old === now || followsChange || !matters(old, now, spacing)) continue;
      const places = new Set([first.placeOf(at), second.placeOf(atSecond)]);
      const words = first.texts.slice(at, at + CONTEXT_WORDS).join(" ");
      const change = `[-${describeSpace(old)}-] {+${describeSpace(now)}+} before ${words}`;
      changes.push({ at, text: printable(`${[...places].join(" → ")}: ${change}`) });
    }
    [at, atSecond] = [before.end, after.end];
  }
  return changes;
}

function matters(old: string, now: string, spacing: Spacing): boolean {
  const lineStarts = [old, now].filter((space) => space[0] === "\n").length;
  if (lineStarts === 2) return true;
  if (lineStarts === 1) return spacing === "code";
  // A wide gap puts a figure in its column.
  return spacing === "code" || (spacing === "columns" && /\t|\s{3}/.test(`${old}.${now}`));
}

/** `an indentation of 4 spaces`, `1 tab`. */
function describeSpace(space: string): string {
  const width = space.replace("\n", "");
  const tabs = width.split("\t").length - 1;
  const amounts = [
    tabs > 0 && count(tabs, "tab"),
    width.length > tabs && count(width.length - tabs, "space"),
  ];
  const amount = amounts.filter(Boolean).join(" and ");
  if (space[0] !== "\n") return amount;
  return amount ? `a new line with an indentation of ${amount}` : "a new line with no indentation";
}

function describe(group: Difference[], first: Words, second: Words): string {
  const between = ({ texts }: Words, start: number, end: number): string =>
    texts.slice(start, end).join(" ");
  const { before: opening, after: openingAfter } = group[0]!;
  let at = Math.max(0, opening.start - CONTEXT_WORDS);
  const pieces = [at > 0 ? "…" : ""];
  for (const { before, after } of group) {
    const [removed, added] = [
      between(first, before.start, before.end),
      between(second, after.start, after.end),
    ];
    pieces.push(
      between(first, at, before.start),
      removed && `[-${removed}-]`,
      added && `{+${added}+}`,
    );
    at = before.end;
  }
  const end = at + CONTEXT_WORDS;
  pieces.push(between(first, at, end), end < first.texts.length ? "…" : "");
  const places = new Set([first.placeOf(opening.start), second.placeOf(openingAfter.start)]);
  return printable(`${[...places].join(" → ")}: ${pieces.filter(Boolean).join(" ")}`);
}
