import { findFreeLabel } from "../../text/free_name.ts";

/** Keeps apart the names that several inputs bring: `total`, then `total_2`. */
export class FreeNames {
  #taken = new Set<string>();

  /** The new name of each. One that is free stays as it is, and equal ones stay equal. */
  claimAll(names: string[]): Map<string, string> {
    const own = new Set(names);
    const claimed = new Map<string, string>();
    for (const name of own) {
      const free = findFreeLabel(
        name,
        (one) => this.#taken.has(one) || (one !== name && own.has(one)),
      );
      this.#taken.add(free);
      claimed.set(name, free);
    }
    return claimed;
  }
}
