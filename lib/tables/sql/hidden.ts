/** Keeps hidden columns out of a result, unless the query asks for them by name. */
import type { NamedColumn } from "../loading/stored_table.ts";
import { folded } from "../vocabulary.ts";
import type { Outline } from "./outline.ts";

/** Whether a query can see a column: `*` does not name it. */
export function isWithinSight({ name, isHidden }: NamedColumn, names: Set<string>): boolean {
  return !isHidden || names.has(folded(name));
}

/**
 * The hidden columns that are not to be in the result. One that is named only in a condition or in
 * a formula is within sight, and so `*` would bring it along.
 */
export function findUnasked(columns: NamedColumn[], { selects, hasStar }: Outline): NamedColumn[] {
  if (!hasStar) return [];
  const items = selects.flatMap(({ items }) => items);
  const asked = items.map(({ value, alias }) => {
    const own = value.length === 1 ? value[0]!.key : undefined;
    return alias && alias !== own ? undefined : alias ?? own;
  });
  return columns.filter(({ name, isHidden }) => isHidden && !asked.includes(folded(name)));
}

/** The places in a result's header that are left. SQLite numbers a repeated name as `name:1`. */
export function placesLeft(header: string[], unasked: NamedColumn[]): number[] {
  const keys = unasked.map(({ name }) => folded(name));
  const isUnasked = (name: string): boolean =>
    keys.includes(folded(name)) || keys.includes(folded(name).replace(/:\d+$/, ""));
  return [...header.keys()].filter((place) => !isUnasked(header[place]!));
}
