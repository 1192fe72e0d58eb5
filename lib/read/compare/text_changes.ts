/** The differences between two texts, by words. */
import { printable } from "../../base/words.ts";
import { type Difference, differences } from "./differences.ts";
import type { Words } from "./words.ts";

/** Words either side of a change. Changes nearer than this are shown as one. */
const CONTEXT_WORDS = 5;

/** `page 2 → page 3: …pay [-950-] {+975+} euros…`, one for each change. */
export function textChanges(first: Words, second: Words, ignoresHyphens: boolean): string[] {
  const isBlind = ignoresHyphens || first.hasSplitWords || second.hasSplitWords;
  const keysOf = ({ texts }: Words): string[] =>
    isBlind ? texts.map((word) => word.replace(/(?<=\p{L})[-‐](?=\p{L})/gu, "")) : texts;
  const groups: Difference[][] = [];
  for (const difference of differences(keysOf(first), keysOf(second))) {
    const previous = groups.at(-1)?.at(-1);
    if (previous && difference.before.start - previous.before.end <= CONTEXT_WORDS) {
      groups.at(-1)!.push(difference);
    } else {
      groups.push([difference]);
    }
  }
  return groups.map((group) => describe(group, first, second));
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
