/** The one way to number a name that is taken. */
import { findEnding, MAX_NAME_BYTES, nameBytes, splitName } from "./file_names.ts";

/** Numbers files' names: `a (1).txt`. It remembers where it stopped, so many alike take no longer. */
export class Numberer {
  #next = new Map<string, number>();

  constructor(private first = 1) {}

  /** Free names for companions in `folder`, which share `stem` and so share any number. */
  findFree(
    folder: string,
    names: string[],
    isTaken: (name: string) => boolean,
    stem = splitName(names[0]!)[0],
  ): string[] {
    const key = [folder, ...names].join("\0");
    let free = names;
    while (free.some(isTaken)) {
      const number = this.#next.get(key) ?? this.first;
      this.#next.set(key, number + 1);
      free = markNames(names.map((name) => withWholeStem(name, stem)), stem.length, ` (${number})`);
    }
    return free;
  }
}

function withWholeStem(name: string, stem: string): string {
  const ending = findEnding(name, stem);
  return name.length - ending.length < stem.length ? stem + ending : name;
}

/** Puts a mark after the names' stem, which gives way if a name would be too long. */
export function markNames(names: string[], stemLength: number, mark: string): string[] {
  const fits = (name: string): boolean => name.isWellFormed() && nameBytes(name) <= MAX_NAME_BYTES;
  for (let kept = Math.min(stemLength, MAX_NAME_BYTES);; kept--) {
    const marked = names.map((name) => name.slice(0, kept) + mark + name.slice(stemLength));
    if (kept === 0 || marked.every(fits)) return marked;
  }
}

/** `total`, then `total_2`: for a column, a sheet or a form's field. */
export function findFreeLabel(label: string, isTaken: (label: string) => boolean): string {
  let free = label;
  for (let number = 2; isTaken(free); number++) free = `${label}_${number}`;
  return free;
}
