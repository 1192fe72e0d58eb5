/** The differences between where two documents' links lead. */
import { printable } from "../../base/words.ts";
import type { Hyperlink } from "../../formats/parts.ts";
import { differences } from "./differences.ts";

export interface PlacedLink extends Hyperlink {
  /** `page 2`, or nothing in a document's body. */
  label: string;
}

/** `page 2, link "pay here": [-https://a-] {+https://b+}`, one for each change. */
export function findLinkChanges(first: PlacedLink[], second: PlacedLink[]): string[] {
  const [old, now] = [withoutRepeats(first), withoutRepeats(second)];
  return differences(old.map(normalise), now.map(normalise)).map(({ before, after }) => {
    const [removed, added] = [
      old.slice(before.start, before.end),
      now.slice(after.start, after.end),
    ];
    const { label, text } = added[0] ?? removed[0]!;
    const subject = [label, text ? `link "${text.trim()}"` : "link"].filter(Boolean).join(", ");
    const targets = [
      removed.map(({ target }) => `[-${target}-]`),
      added.map(({ target }) => `{+${target}+}`),
    ];
    return printable(`${subject}: ${targets.flat().join(" ")}`);
  });
}

/** A link that is wrapped, or partly bold, is stored as several. */
function withoutRepeats(links: PlacedLink[]): PlacedLink[] {
  return links.filter(({ target }, index) => target !== links[index - 1]?.target);
}

function normalise({ target }: Hyperlink): string {
  return URL.parse(target)?.href ?? target;
}
