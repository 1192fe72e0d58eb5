import type { Origin } from "../../content/locate.ts";
import type { Placing } from "../../writers/pdf/assembly.ts";
import { identifyInput } from "./open.ts";
import type { Pages } from "./pages.ts";

/** All that a new PDF takes from one file. */
export interface Part {
  location: Origin;
  numbers: number[];
  placings: Placing[];
}

/**
 * Inputs that name one file are one part, so that links and fields hold across what is put between
 * them. A page that is named again starts a second copy of its file.
 */
export function gatherParts(inputs: Pages[]): Part[] {
  const parts: Part[] = [];
  const latest = new Map<string, Part>();
  let place = 0;
  for (const { location, numbers, turns } of inputs) {
    const key = identifyInput(location);
    const taken = new Set(latest.get(key)?.numbers);
    if (taken.size === 0 || numbers.some((number) => taken.has(number))) {
      parts.push({ location, numbers: [], placings: [] });
      latest.set(key, parts.at(-1)!);
    }
    const part = latest.get(key)!;
    part.numbers.push(...numbers);
    part.placings.push(...numbers.map(() => ({ place: place++, turns })));
  }
  return parts;
}
